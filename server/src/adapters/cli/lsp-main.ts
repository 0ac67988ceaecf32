// `lsp` is also built as one file of its own, which starts sooner than the chunks of the whole program.
import { localeFromEnvironment, useLocale } from '../../base/locale';
import { createCommand } from './lsp';
import { runProgram } from './program';

useLocale(localeFromEnvironment(process.env));

export const main = (): Promise<void> => runProgram([createCommand()]);
