import { createCommand } from '../check';
import { run } from '../run';

await run({ check: () => Promise.resolve({ createCommand }) });
