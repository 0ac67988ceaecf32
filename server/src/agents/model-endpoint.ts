import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import type { Post } from '../protocol/http';
import type { ChatMessage, ChatRequest, ChatResponse, TokenUsage } from '../protocol/routing';
import { routeTo } from './model-proxy';
import { finishedText, readCompletion, ServerError, type Completion } from './model-reply';
import { detectingTruncation } from './model-truncation';

export interface LanguageModel {
  name: string;
  /** Tells apart two servers that give their models one name. */
  baseUrl?: string;
  /** The longest request that it takes, where that is known. */
  maxInputTokens?: number;
  /** Rejects, with a message for the author, where there is no whole reply. */
  chat(request: ChatRequest, signal?: AbortSignal): Promise<ChatResponse>;
}

/** A reply that is of no use has still been paid for. */
export type ChatError = Error & { usage?: TokenUsage };

export interface Endpoint {
  model: string;
  /** Such as `http://localhost:11434/v1`. It must come from the user, never from a workspace's files. */
  baseUrl: string;
  apiKey?: string;
  /** For one request, its whole reply included. */
  timeoutMs?: number;
  maxInputTokens?: number;
  /** The editor applies its proxy and certificates only to requests from its own process. */
  throughEditor?: Post;
}

const DEFAULT_TIMEOUT_MS = 120_000;
const REQUESTS_AT_ONCE = 4;
const RETRIES = 2;
/** The wait doubles from a second, so these outlast a limit per minute. */
const RATE_LIMIT_RETRIES = 6;
const LONGEST_WAIT_SECONDS = 60;
/** Requests in a row that time out or stay rate-limited. Each takes minutes, and the rest would too. */
const MOST_STALLS = 3;
const RESET_CODES = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const LONGEST_DETAIL = 300;
/** Local servers take any word as a key, and that word may well be in a skill's name. */
const SHORTEST_REAL_KEY = 10;

class Timeout extends Error {}
class Reset extends Error {}

/** A model behind the Chat Completions API, for one run. Nothing is sent until `chat` is called. */
export function openAiCompatibleModel(endpoint: Endpoint): LanguageModel {
  const url = completionsUrl(endpoint.baseUrl);
  const apiKey = endpoint.apiKey?.trim();
  if (/[^!-~]/.test(apiKey ?? ''))
    throw new Error(t('The key holds a space or a character that no key has. Copy it again.'));
  const connection = new Connection(url, { ...endpoint, apiKey });
  const complete = detectingTruncation(connection.complete.bind(connection));
  const limit = pLimit(REQUESTS_AT_ONCE);
  const hideKey = (text: string): string =>
    apiKey && apiKey.length >= SHORTEST_REAL_KEY ? text.replaceAll(apiKey, '***') : text;

  return {
    name: endpoint.model,
    baseUrl: endpoint.baseUrl,
    maxInputTokens: endpoint.maxInputTokens,
    async chat({ messages }, signal) {
      let completion: Completion | undefined;
      try {
        completion = await limit(() => complete(messages, signal));
        return { text: hideKey(finishedText(completion)), usage: completion.usage };
      } catch (error) {
        const message = hideKey(explain(error as Error, url.host)).slice(0, LONGEST_DETAIL);
        throw Object.assign(new Error(message), { usage: completion?.usage }) satisfies ChatError;
      }
    },
  };
}

/** Sends requests, tries again where that can help, and stops sending once nothing can. */
class Connection {
  private readonly post: Post;
  private streams = false;
  private stalls = 0;
  private stoppedBy?: unknown;

  constructor(
    private readonly url: URL,
    private readonly endpoint: Endpoint,
  ) {
    this.post = routeTo(url, endpoint.throughEditor);
  }

  async complete(messages: ChatMessage[], signal?: AbortSignal, maxTokens?: number): Promise<Completion> {
    for (let retries = 0; !this.stoppedBy; retries++) {
      const { streams } = this;
      try {
        const completion = await this.send(messages, signal, maxTokens);
        this.stalls = 0;
        return completion;
      } catch (error) {
        if (!streams && asksForStream(error)) this.streams = true;
        else if (retries < retriesFor(error)) await sleep(secondsToWait(error, retries) * 1000, undefined, { signal });
        else {
          if (isAboutAccount(error) || (isStall(error) && ++this.stalls >= MOST_STALLS)) this.stoppedBy ??= error;
          throw error;
        }
      }
    }
    throw this.stoppedBy;
  }

  private async send(messages: ChatMessage[], signal?: AbortSignal, maxTokens?: number): Promise<Completion> {
    signal?.throwIfAborted();
    const { model, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS } = this.endpoint;
    const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    const body = JSON.stringify({
      model,
      messages: messages.map(({ role, text }) => ({ role, content: text })),
      max_tokens: maxTokens,
      ...(this.streams && { stream: true, stream_options: { include_usage: true } }),
    });
    const outcome = await this.post({ url: this.url.href, headers, body, timeoutMs }, signal);
    if (outcome.kind === 'reply') return readCompletion(outcome);
    if (outcome.kind === 'timeout') throw new Timeout(t('The model did not reply within {0} s.', timeoutMs / 1000));
    const message = t('{0} cannot be reached: {1}', this.url.host, outcome.message);
    throw RESET_CODES.includes(outcome.code ?? '') ? new Reset(message) : new Error(message);
  }
}

function completionsUrl(baseUrl: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.searchParams.has('api-version'))
    throw new Error(
      t('For Azure, give the endpoint as {0}, and the deployment as the model.', `${url.origin}/openai/v1`),
    );
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    throw new Error(t('The endpoint must be a plain http or https address, such as http://localhost:11434/v1.'));
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '/chat/completions');
  return url;
}

function statusOf(error: unknown): number {
  return error instanceof ServerError ? error.status : 0;
}

/** DashScope serves its open reasoning models only as a stream. Others refuse a stream, so none is asked for at first. */
function asksForStream(error: unknown): boolean {
  return statusOf(error) === 400 && /(?<![a-z])stream|流式/i.test((error as Error).message);
}

/** A wrong key, or no credit. Status 403 can be about one request's text. */
function isAboutAccount(error: unknown): boolean {
  return error instanceof ServerError && ([401, 402].includes(error.status) || error.code === 'insufficient_quota');
}

function isStall(error: unknown): boolean {
  return error instanceof Timeout || statusOf(error) === 429;
}

function retriesFor(error: unknown): number {
  if (statusOf(error) === 429) return isAboutAccount(error) ? 0 : RATE_LIMIT_RETRIES;
  return statusOf(error) >= 500 || error instanceof Reset ? RETRIES : 0;
}

function secondsToWait(error: unknown, retries: number): number {
  const asked = error instanceof ServerError ? Number.parseFloat(error.retryAfter ?? '') : NaN;
  return Math.min(asked >= 0 ? asked : 2 ** retries, LONGEST_WAIT_SECONDS);
}

function explain(error: Error, host: string): string {
  const status = statusOf(error);
  if (status === 429) return t('The rate limit or quota at {0} is reached: {1}', host, error.message);
  if (status === 401 || status === 403) return t('{0} did not accept the key: {1}', host, error.message);
  return status ? t('{0} answered with an error: {1}', host, error.message) : error.message;
}
