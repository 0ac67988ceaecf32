import { createCommand } from '../lsp';
import { run } from '../run';

void run({ lsp: () => Promise.resolve({ createCommand }) });
