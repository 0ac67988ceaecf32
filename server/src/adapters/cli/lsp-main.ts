import { createCommand } from './lsp';
import { mainOf } from './one-command';

export const main = mainOf(createCommand);
