import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { serveLanguage } from '../lsp/server';

export function createCommand(): Command {
  return new Command('lsp')
    .description(t('start the language server, for any editor'))
    .option('--stdio', t('talk on standard input and output (the default)'))
    // The connection reads this from the arguments itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(() => serveLanguage(process.stdin, process.stdout));
}
