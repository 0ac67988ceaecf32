import { PassThrough, type Readable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Server,
  type ClientCapabilities,
  type Implementation,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { t } from '@vscode/l10n';
import { version } from '../../../../package.json';
import { withFallback } from '../../agents/embeddings-cache';
import { fromExactJson, isValues, mayHoldLongNumber, toJson, type Values } from '../../base/values';
import type { EmbeddingsSource } from '../../descriptions/ranking/embeddings';
import { readConfig } from '../../library/config';
import { candidatesOf, instructionsFor } from '../../library/overview';
import { Catalog } from '../../serving/catalog';
import { Dispatcher, type DispatchOptions } from '../../serving/dispatcher';
import { failure } from '../../serving/envelope';
import { Tasks } from '../../serving/tasks';
import { Confirmations, objectionTo } from './confirmation';
import { McpSession } from './session';
import { TOOLS } from './tools';

/** For answers to requests that came just before the input closed. Clients wait about two seconds for the exit. */
const GRACE_MS = 1_000;

interface ServeOptions extends DispatchOptions {
  paths: string[];
  allowSideEffects: boolean;
  taskAfterSeconds: number;
  embeddings?: EmbeddingsSource;
}

/** Serves on standard input and output until the client leaves, and then ends every process. */
export async function serve(options: ServeOptions): Promise<void> {
  const catalog = new Catalog(options.paths, options.warn);
  const skills = candidatesOf(await catalog.offered());
  if (skills.length === 0) options.warn(t('There is no skill to serve in {0} yet.', options.paths.join(', ')));
  const { limits } = skills[0]?.config ?? readConfig(undefined);
  const instructions = instructionsFor(skills, limits.overview_tokens);
  const dispatcher = new Dispatcher(options);
  const tasks = new Tasks(options.taskAfterSeconds * 1000);
  const embeddings = options.embeddings && withFallback(options.embeddings, options.warn);
  const session = new McpSession(catalog, dispatcher, tasks, embeddings);
  const confirmations = new Confirmations();
  const unanswered = new Set<Promise<unknown>>();
  const onerror = (error: Error): void => options.warn(error.message);

  const createServer = (): Server => {
    const server = new Server({ name: 'skillwright', version }, { capabilities: { tools: {} }, instructions });
    server.setRequestHandler('tools/list', () => ({ tools: TOOLS }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { caller, canAsk } = clientOf(server, mcpReq);
      const pending = confirmations.round(mcpReq, (ask, signal) =>
        session.answer(params.name, params.arguments ?? {}, {
          signal,
          caller,
          objectionTo: (confirmation) => objectionTo(confirmation, canAsk ? ask : undefined, options.allowSideEffects),
        }),
      );
      unanswered.add(pending);
      const round = await pending.finally(() => unanswered.delete(pending));
      if (round && 'question' in round) return round.question;
      const answer = round?.answer ?? failure('That question to the user is no longer open.');
      return { content: [{ type: 'text', text: toJson(answer) }], isError: answer.success === false };
    });
    return Object.assign(server, { onerror });
  };

  // Each answer that waits for the pipe to drain adds a listener.
  process.stdout.setMaxListeners(0);
  // The transport would hang up on an oversized message, where the session refuses only that call.
  const transport = new StdioServerTransport(keepingLongNumbers(process.stdin), process.stdout, {
    maxBufferSize: Infinity,
  });
  const connection = serveStdio(createServer, { transport, onerror });
  await new Promise<void>((resolve) => {
    process.stdout.once('error', resolve);
    process.stdin.once('close', resolve).once('end', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
  });

  const grace = new AbortController();
  await setImmediate();
  await Promise.race([Promise.allSettled(unanswered), setTimeout(GRACE_MS, undefined, grace)]);
  grace.abort();
  await tasks.cancelAll();
  // Lets the last answers be written.
  await setImmediate();
  await connection.close();
  await dispatcher.dispose();
  catalog.close();
  process.stdin.destroy();
}

/** Since revision 2026-07-28 a client describes itself in each request. Before, it did so once. */
function clientOf(server: Server, { envelope = {} }: ServerContext['mcpReq']): { caller?: string; canAsk: boolean } {
  const told = envelope as {
    [CLIENT_INFO_META_KEY]?: Implementation;
    [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
  };
  const { elicitation } = told[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return {
    caller: (told[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name,
    // A client that names no mode has forms.
    canAsk: Boolean(elicitation && (elicitation.form || !elicitation.url)),
  };
}

/**
 * The SDK reads messages with JSON.parse, which would silently turn a long number into another one. So parameters that may
 * hold one are handed to it as JSON text, which `run_skill` accepts as well.
 */
function keepingLongNumbers(input: Readable): Readable {
  const output = new PassThrough();
  let unfinished = '';
  // Not readline, which in newer Node also breaks at U+2028, a character that JSON leaves unescaped.
  input.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) output.write(`${mayHoldLongNumber(line) ? withParametersAsText(line) : line}\n`);
  });
  return output;
}

function withParametersAsText(line: string): string {
  try {
    const message = fromExactJson(line) as { params?: { arguments?: Values } };
    const given = message.params?.arguments;
    if (isValues(given?.parameters)) given.parameters = toJson(given.parameters);
    return toJson(message);
  } catch {
    // The SDK reports a line that is not a message.
    return line;
  }
}
