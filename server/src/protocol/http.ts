// A request to a model's endpoint, as plain data, so that the runner can have the editor send it.

export interface HttpRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** For the whole reply. */
  timeoutMs: number;
}

export interface HttpReply {
  kind: 'reply';
  status: number;
  body: string;
  retryAfter?: string;
}

export type HttpOutcome = HttpReply | { kind: 'timeout' } | { kind: 'unreachable'; message: string; code?: string };

/** Rejects only when it is cancelled. */
export type Post = (request: HttpRequest, signal?: AbortSignal) => Promise<HttpOutcome>;

export async function post(request: HttpRequest, signal?: AbortSignal, send = fetch): Promise<HttpOutcome> {
  const { url, headers, body, timeoutMs } = request;
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const response = await send(url, {
      method: 'POST',
      headers,
      body,
      // A redirect would take the author's text to an address that they did not choose.
      redirect: 'manual',
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
    });
    const retryAfter = response.headers.get('retry-after') ?? undefined;
    return { kind: 'reply', status: response.status, body: await response.text(), retryAfter };
  } catch (error) {
    signal?.throwIfAborted();
    if (deadline.aborted) return { kind: 'timeout' };
    const { message, code } = rootCause(error as Error);
    return { kind: 'unreachable', message, code };
  }
}

function rootCause(error: Error): NodeJS.ErrnoException {
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}
