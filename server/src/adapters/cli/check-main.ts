import { createCommand } from './check';
import { mainOf } from './one-command';

export const main = mainOf(createCommand);
export { helpWithCheck } from './check-threads';
