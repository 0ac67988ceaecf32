import { createCommand } from '../lsp';
import { run } from '../run';

await run({ lsp: () => Promise.resolve({ createCommand }) });
