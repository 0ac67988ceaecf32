import { PassThrough, type Readable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { t } from '@vscode/l10n';
import { version } from '../../../../package.json';
import { fromExactJson, isValues, mayHoldLongNumber, toJson, type Values } from '../../base/values';
import type { Install } from '../../execution/environments/environments';
import { readConfig } from '../../library/config';
import { candidatesOf, instructionsFor } from '../../library/overview';
import { Catalog } from '../../serving/catalog';
import { Dispatcher } from '../../serving/dispatcher';
import { Tasks } from '../../serving/tasks';
import { objectionTo } from './confirmation';
import { McpSession } from './session';
import { TOOLS } from './tools';

/** For answers to requests that came just before the input closed. Clients wait about two seconds for the exit. */
const GRACE_MS = 1_000;

export interface ServeOptions {
  paths: string[];
  /** Where calls run. */
  folder: string;
  python?: string;
  install?: Install;
  allowSideEffects: boolean;
  taskAfterSeconds: number;
  warn(message: string): void;
}

/** Serves on standard input and output until the client leaves, and then ends every process. */
export async function serve(options: ServeOptions): Promise<void> {
  const catalog = new Catalog(options.paths, options.warn);
  const skills = candidatesOf(await catalog.offered());
  if (skills.length === 0) options.warn(t('There is no skill to serve in {0} yet.', options.paths.join(', ')));
  const { limits } = skills[0]?.config ?? readConfig(undefined);
  const server = new Server(
    { name: 'skillwright', version },
    { capabilities: { tools: {} }, instructions: instructionsFor(skills, limits.overview_tokens) },
  );
  const dispatcher = new Dispatcher({
    ...options,
    objectionTo: (confirmation) => objectionTo(confirmation, server, options.allowSideEffects),
  });
  const tasks = new Tasks(options.taskAfterSeconds * 1000);
  const session = new McpSession(catalog, dispatcher, tasks);

  const unanswered = new Set<Promise<unknown>>();
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const pending = session.answer(params.name, params.arguments ?? {}, {
      signal,
      caller: server.getClientVersion()?.name,
    });
    unanswered.add(pending);
    const answer = await pending.finally(() => unanswered.delete(pending));
    return { content: [{ type: 'text', text: toJson(answer) }], isError: answer.success === false };
  });
  server.onerror = (error) => options.warn(error.message);

  const clientLeft = new Promise<void>((resolve) => {
    server.onclose = resolve;
    process.stdin.once('close', resolve).once('end', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
  });
  // Each answer that waits for the pipe to drain adds a listener.
  process.stdout.setMaxListeners(0);
  // The transport would hang up on an oversized message, where the session refuses only that call.
  await server.connect(
    new StdioServerTransport(keepingLongNumbers(process.stdin), process.stdout, { maxBufferSize: Infinity }),
  );
  await clientLeft;

  const grace = new AbortController();
  await setImmediate();
  await Promise.race([Promise.allSettled(unanswered), setTimeout(GRACE_MS, undefined, grace)]);
  grace.abort();
  await tasks.cancelAll();
  // Lets the last answers be written.
  await setImmediate();
  await server.close();
  await dispatcher.dispose();
  catalog.close();
  process.stdin.destroy();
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
