import { createCommand } from '../check';
import { run } from '../run';

void run({ check: () => Promise.resolve({ createCommand }) });
