// `check` is also built as one file, which starts sooner than the chunks of the whole program.
import { createCommand } from './check';
import { runProgram } from './program';

export const main = (): Promise<void> => runProgram([createCommand()]);
export { helpWithCheck } from './check-threads';
