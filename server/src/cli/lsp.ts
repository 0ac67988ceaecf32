import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { createConnection, ProposedFeatures } from 'vscode-languageserver/node';
import { serveLanguage } from '../lsp/server';
import { tuneForReading } from './engine';

export function createCommand(): Command {
  // The connection reads these options from the arguments itself.
  return new Command('lsp')
    .description(t('start the language server, for any editor'))
    .option('--stdio', t('talk on standard input and output (the default)'))
    .addOption(new Option('--node-ipc').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(({ nodeIpc }: { nodeIpc?: boolean }) => {
      tuneForReading();
      serveLanguage(
        nodeIpc
          ? createConnection(ProposedFeatures.all)
          : createConnection(ProposedFeatures.all, process.stdin, process.stdout),
      );
    });
}
