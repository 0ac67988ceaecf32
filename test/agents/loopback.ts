import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received {
  url?: string;
  headers: IncomingHttpHeaders;
  body: {
    model: string;
    input: string[];
    messages: { role: string; content: string }[];
    stream?: boolean;
    max_tokens?: number;
  };
}

/** A server on this machine that speaks the Chat Completions API. */
export async function loopback(answer: (response: ServerResponse, request: Received, count: number) => void) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const received = { url: request.url, headers: request.headers, body: (await json(request)) as Received['body'] };
    answer(response, received, requests.push(received));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise<void>((done) => server.close(() => done()).closeAllConnections());
  onTestFinished(close);
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, close, server };
}

export function send(response: ServerResponse, status: number, body: unknown, headers: object = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

export function completion(content: unknown, finishReason = 'stop') {
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1,
    model: 'small',
    choices: [{ index: 0, message: { role: 'assistant', content, refusal: null }, finish_reason: finishReason }],
    usage: { prompt_tokens: 12, completion_tokens: 3, total_tokens: 15 },
  };
}

/** An embeddings model for which a text is about refunds, about parcels, or about neither. It answers out of order. */
export function sendEmbeddings(response: ServerResponse, { body }: Received) {
  send(response, 200, { data: body.input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() });
}

export function vectorOf(text: string) {
  return /refund|code zero/i.test(text) ? [2, 0, 0] : /parcel/i.test(text) ? [0, 2, 0] : [0, 0, 2];
}

/** Server-sent events, as a streamed completion comes. */
export function sendStream(response: ServerResponse, chunks: object[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    `: waiting\n\n${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\r\n\r\n`).join('')}data: [DONE]\n\n`,
  );
}

export function failure(message: string) {
  return { error: { message, type: 'invalid_request_error', param: null, code: null } };
}
