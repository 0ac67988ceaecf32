import { setFlagsFromString } from 'node:v8';
import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { serveLanguage } from '../lsp/server';

/** The server runs all day beside the editor. With 1,200 skills, V8's defaults would hold 60 MB more. */
const SMALL_HEAP = '--semi-space-growth-factor=1 --heap-growing-percent=10';

export function createCommand(): Command {
  return new Command('lsp')
    .description(t('start the language server, for any editor'))
    .option('--stdio', t('talk on standard input and output (the default)'))
    // The connection reads this from the arguments itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(() => {
      setFlagsFromString(SMALL_HEAP);
      serveLanguage(process.stdin, process.stdout);
    });
}
