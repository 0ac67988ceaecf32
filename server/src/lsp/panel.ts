import type { Session } from './session';

export function registerPanelRequests(_session: Session): void {}
