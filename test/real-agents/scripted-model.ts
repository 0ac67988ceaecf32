import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export type ToolCall = { tool: string; input: object };
/** An answer, a call of a tool, or an HTTP error. */
export type Reply = string | ToolCall | { status: number };

export interface ModelRequest {
  url: string;
  headers: Record<string, unknown>;
  /** JSON text. */
  body: string;
  /** How many tool calls the conversation has had, so that a script needs no state when runs go side by side. */
  step: number;
  /** False for an agent's errands, such as a title for the session. */
  hasTools: boolean;
}

/** Every reply counts this many tokens. */
export const TOKENS = 110;
const [INPUT, OUTPUT] = [100, 10];
const ERRORS = {
  401: ['authentication_error', 'Invalid API key.'],
  429: ['rate_limit_error', 'Rate limit reached.'],
};

/** Speaks the streaming APIs of Anthropic, Gemini and OpenAI (chat and responses) on loopback. */
export async function scriptedModel(script: (request: ModelRequest) => Reply | Promise<Reply>, { delayMs = 0 } = {}) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { url = '', headers } = incoming;
    const body = await text(incoming).catch(() => '');
    const api = APIS.find(([path]) => path.test(url))?.[1];
    if (!api || !body) return void response.writeHead(404).end();
    const step =
      body.match(/"type":"(tool_result|function_call_output)"|"role":"tool"|"functionResponse":/g)?.length ?? 0;
    const request = { url, headers, body, step, hasTools: /"tools":\[\{/.test(body) };
    const id = `call_${requests.push(request)}`;
    const [reply] = await Promise.all([script(request), sleep(delayMs)]);
    if (typeof reply === 'object' && 'status' in reply) {
      const [type, message] = ERRORS[reply.status] ?? ['api_error', 'Something broke.'];
      response.writeHead(reply.status, {
        'content-type': 'application/json',
        'retry-after': '0',
        'retry-after-ms': '1',
      });
      return void response.end(JSON.stringify({ type: 'error', error: { type, message, code: reply.status } }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api(id, typeof reply === 'string' || request.hasTools ? reply : 'Fine.'))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end(api === chat ? 'data: [DONE]\n\n' : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** Gives these replies in turn, one for each tool call so far, and then repeats the last. */
export function inTurn(...replies: Reply[]) {
  return ({ step, hasTools }: ModelRequest): Reply => (hasTools ? replies[step] : undefined) ?? replies.at(-1);
}

type Api = (id: string, reply: string | ToolCall) => Record<string, unknown>[];

const messages: Api = (id, reply) => {
  const [content_block, delta, stop_reason] =
    typeof reply === 'string'
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply }, 'end_turn']
      : [
          { type: 'tool_use', id, name: reply.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
          'tool_use',
        ];
  const usage = { input_tokens: INPUT, output_tokens: 0 };
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: OUTPUT } },
    { type: 'message_stop' },
  ];
};

const chat: Api = (id, reply) => {
  const common = { id, object: 'chat.completion.chunk', model: 'scripted' };
  const call = (each: ToolCall) => ({ name: each.tool, arguments: JSON.stringify(each.input) });
  const [delta, finish_reason] =
    typeof reply === 'string'
      ? [{ content: reply }, 'stop']
      : [{ tool_calls: [{ index: 0, id, type: 'function', function: call(reply) }] }, 'tool_calls'];
  const usage = { prompt_tokens: INPUT, completion_tokens: OUTPUT, total_tokens: TOKENS };
  return [
    { ...common, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { ...common, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ];
};

const responses: Api = (id, reply) => {
  const message = { type: 'message', id, role: 'assistant', content: [] };
  const done = (item: object) => ({ type: 'response.output_item.done', item });
  const usage = { input_tokens: INPUT, output_tokens: OUTPUT, total_tokens: TOKENS };
  return [
    { type: 'response.created', response: { id } },
    ...(typeof reply === 'string'
      ? [
          { type: 'response.output_item.added', item: message },
          { type: 'response.output_text.delta', delta: reply },
          done({ ...message, content: [{ type: 'output_text', text: reply }] }),
        ]
      : [done({ type: 'function_call', call_id: id, name: reply.tool, arguments: JSON.stringify(reply.input) })]),
    { type: 'response.completed', response: { id, usage } },
  ];
};

const gemini: Api = (_, reply) => {
  const part = typeof reply === 'string' ? { text: reply } : { functionCall: { name: reply.tool, args: reply.input } };
  const usageMetadata = { promptTokenCount: INPUT, candidatesTokenCount: OUTPUT, totalTokenCount: TOKENS };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata }];
};

const APIS: [path: RegExp, api: Api][] = [
  [/\/messages(\?|$)/, messages],
  [/\/chat\/completions/, chat],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
];
