import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { disk } from '../../library/files/disk';
import { absolute } from '../../protocol/paths';
import { addEndpointOptions, embeddingsFrom, embeddingsOption, modelFrom } from './model';
import { installFrom, installOption } from './run-options';
import { existingPaths, say, wholeNumber } from './shared';

/** Longer than a skill's default timeout, and shorter than the minute after which clients give up. */
const TASK_AFTER_SECONDS = 40;

interface Options {
  workspace: string;
  python?: string;
  install?: true;
  allowSideEffects?: true;
  taskAfter: number;
}

export function createCommand(): Command {
  const serving = new Command('serve').option(
    '--model <name>',
    t('answer the callbacks that are bound to $model with this model; its key is in SKILLWRIGHT_API_KEY'),
  );
  return addEndpointOptions(serving.addOption(embeddingsOption()))
    .addOption(installOption())
    .description(t('serve skills to an agent, as an MCP server on standard input and output'))
    .argument('[paths...]', t('skills, or folders that hold them'))
    .option('--workspace <folder>', t('the folder in which calls run'), '.')
    .option('--python <path>', t('the Python interpreter to use'))
    .option('--allow-side-effects', t('run skills with side effects for a client that cannot ask you first'))
    .option('--task-after <seconds>', t('when a running call becomes a task to poll'), wholeNumber, TASK_AFTER_SECONDS)
    .action(async (paths: string[], options: Options, command: Command) => {
      const folder = absolute(options.workspace);
      if (disk.kindOf(folder) !== 'folder') command.error(t('There is no folder {0}.', options.workspace));
      const served = paths.length > 0 ? existingPaths(command, paths) : [folder];
      const model = await modelFrom(command);
      const { serve } = await import('../mcp/serve');
      await serve({
        paths: served,
        folder,
        python: options.python,
        install: installFrom(options),
        askModel: async (messages, signal) => {
          if (!model) throw new Error('No model is named. Ask the user to start this server with --model.');
          return (await model.chat({ messages }, signal)).text;
        },
        allowSideEffects: options.allowSideEffects === true,
        taskAfterSeconds: options.taskAfter,
        embeddings: await embeddingsFrom(command),
        warn: warnWithoutRepeating(),
      });
    });
}

/** Standard output belongs to the protocol. */
function warnWithoutRepeating(): (message: string) => void {
  let last: string | undefined;
  return (message) => {
    if (message !== last) say(message);
    last = message;
  };
}
