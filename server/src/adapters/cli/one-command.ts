// `check` and `lsp` are each also built as one file, which starts sooner than the chunks of the whole program.
import type { Command } from 'commander';
import { localeFromEnvironment, useLocale } from '../../base/locale';
import { runProgram } from './program';

// At load, since the other threads of a check need the locale too, and run no command.
useLocale(localeFromEnvironment(process.env));

export function mainOf(createCommand: () => Command): () => Promise<void> {
  return () => runProgram([createCommand()]);
}
