import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import type { Endpoint } from '../../agents/model-connection';
import type { LanguageModel } from '../../agents/model-endpoint';
import type { EmbeddingsSource } from '../../descriptions/ranking/embeddings';
import { upTo, wholeNumber } from './shared';

interface Options {
  model?: string;
  embeddings?: string;
  baseUrl?: string;
  modelTimeout?: number;
  maxInputTokens?: number;
}

const MOST_REPEATS = 100;
const LONGEST_TIMEOUT_SECONDS = 300;
const MOST_TOKENS = 10_000_000;
const NEED_A_MODEL = ['baseUrl', 'repeats', 'historyTokens', 'modelTimeout', 'maxInputTokens'];

export function addModelOptions(command: Command): Command {
  command
    .option('--model <name>', t('judge triggers with this model; its key, if it needs one, is in SKILLWRIGHT_API_KEY'))
    .option('--repeats <count>', t('ask the model each question this often, for a trigger rate'), upTo(MOST_REPEATS))
    .option('--history-tokens <count>', t('put a conversation of this length before each question'), wholeNumber);
  return addEndpointOptions(command);
}

/** Those that go with `--model`. */
export function addEndpointOptions(command: Command): Command {
  return command
    .addOption(baseUrlOption())
    .option(
      '--max-input-tokens <count>',
      t('the longest request that the model takes; 32000 otherwise'),
      upTo(MOST_TOKENS),
    )
    .option(
      '--model-timeout <seconds>',
      t('how long to wait for a reply; 120 otherwise'),
      upTo(LONGEST_TIMEOUT_SECONDS),
    );
}

export function embeddingsOption(): Option {
  return new Option(
    '--embeddings <model>',
    t('also rank by this embeddings model; its key, if it needs one, is in SKILLWRIGHT_API_KEY'),
  );
}

export function baseUrlOption(): Option {
  return new Option('--base-url <url>', t("the model's OpenAI-compatible endpoint")).env('SKILLWRIGHT_BASE_URL');
}

/** Undefined unless the author named a model. */
export async function modelFrom(command: Command): Promise<LanguageModel | undefined> {
  const { model, embeddings } = command.opts<Options>();
  if (!model) {
    const isGiven = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
    if (model === '' || (!embeddings && NEED_A_MODEL.some(isGiven)))
      command.error(t('Name the model to ask with --model.'));
    return undefined;
  }
  const { openAiCompatibleModel } = await import('../../agents/model-endpoint');
  return connect(command, model, openAiCompatibleModel);
}

/** Undefined unless the author named an embeddings model. */
export async function embeddingsFrom(command: Command): Promise<EmbeddingsSource | undefined> {
  const { model, embeddings } = command.opts<Options>();
  if (!embeddings) {
    if (embeddings === '' || (!model && command.getOptionValueSource('baseUrl') === 'cli'))
      command.error(t('Name the embeddings model with --embeddings.'));
    return undefined;
  }
  const { cachingSource } = await import('../../agents/embeddings-cache');
  const { openAiCompatibleEmbeddings } = await import('../../agents/embeddings-endpoint');
  return cachingSource(connect(command, embeddings, openAiCompatibleEmbeddings));
}

function connect<Client>(command: Command, model: string, create: (endpoint: Endpoint) => Client): Client {
  const { baseUrl, modelTimeout, maxInputTokens } = command.opts<Options>();
  if (!baseUrl) command.error(t("Give the model's endpoint with --base-url or SKILLWRIGHT_BASE_URL."));
  const endpoint = { model, baseUrl, maxInputTokens, timeoutMs: modelTimeout && modelTimeout * 1000 };
  try {
    return create({ ...endpoint, apiKey: process.env.SKILLWRIGHT_API_KEY });
  } catch (error) {
    command.error((error as Error).message);
  }
}
