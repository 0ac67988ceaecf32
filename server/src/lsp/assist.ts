import type { ServerCapabilities } from 'vscode-languageserver';
import type { Session } from './session';

export const ASSIST_CAPABILITIES: ServerCapabilities = {};

export function registerAssist(_session: Session): void {}
