import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import pLimit from 'p-limit';
import type { ChatRequest, ChatResponse } from '../protocol/routing';

export interface LanguageModel {
  name: string;
  /** The longest request that it takes, where that is known. */
  maxInputTokens?: number;
  /** Rejects, with a message for the author, where there is no whole reply. */
  chat(request: ChatRequest, signal?: AbortSignal): Promise<ChatResponse>;
}

export interface Endpoint {
  model: string;
  /** Such as `http://localhost:11434/v1`. It must come from the user, never from a workspace's files. */
  baseUrl: string;
  apiKey?: string;
  /** For one request, its whole reply included. */
  timeoutMs?: number;
  maxInputTokens?: number;
}

const DEFAULT_TIMEOUT_MS = 120_000;
const REQUESTS_AT_ONCE = 4;
const RETRIES = 2;
const FIRST_RETRY_MS = 1_000;
const LONGEST_WAIT_MS = 30_000;
const LONGEST_DETAIL = 300;
/** Local servers take any word as a key, and that word may well be in a skill's name. */
const SHORTEST_REAL_KEY = 10;

/** A model behind the Chat Completions API. Nothing is sent until `chat` is called. */
export function openAiCompatibleModel(endpoint: Endpoint): LanguageModel {
  const { model, maxInputTokens, timeoutMs = DEFAULT_TIMEOUT_MS } = endpoint;
  const apiKey = endpoint.apiKey?.trim();
  const client = createClient(endpoint.baseUrl, apiKey, timeoutMs);
  const limit = pLimit(REQUESTS_AT_ONCE);
  const hideKey = (text: string): string =>
    apiKey && apiKey.length >= SHORTEST_REAL_KEY ? text.replaceAll(apiKey, '***') : text;

  const send = async ({ messages }: ChatRequest, signal?: AbortSignal): Promise<ChatResponse> => {
    // The SDK's own timeout ends once the headers have come.
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const completion = await client.chat.completions.create(
        { model, messages: messages.map(({ role, text }) => ({ role, content: text })) },
        { signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]) },
      );
      return readCompletion(completion);
    } catch (error) {
      throw deadline.aborted ? new Error(t('The model did not reply within {0} s.', timeoutMs / 1000)) : error;
    }
  };

  return {
    name: model,
    maxInputTokens,
    async chat(request, signal) {
      try {
        const response = await limit(() => withRetries(() => send(request, signal), signal));
        return { ...response, text: hideKey(response.text) };
      } catch (error) {
        throw new Error(hideKey(explain(error as Error, new URL(endpoint.baseUrl).host)).slice(0, LONGEST_DETAIL));
      }
    },
  };
}

function createClient(baseUrl: string, apiKey: string | undefined, timeoutMs: number): OpenAI {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    throw new Error(t('The endpoint must be a plain http or https address, such as http://localhost:11434/v1.'));
  if (/[^!-~]/.test(apiKey ?? ''))
    throw new Error(t('The key holds a space or a character that no key has. Copy it again.'));
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return new OpenAI({
    baseURL: url.href.replace(/\/chat\/completions\/?$/, ''),
    apiKey: 'set by fetch below',
    maxRetries: 0,
    timeout: timeoutMs * 2,
    logLevel: 'off',
    // The SDK adds keys, ids and headers from OPENAI_* variables, which are not meant for this endpoint. A redirect
    // would take the author's text to an address that they did not choose.
    fetch: (address, request) => fetch(address, { ...request, headers, redirect: 'manual' }),
  });
}

/** Servers that call themselves compatible send all sorts of things, so no field is taken on trust. */
function readCompletion(completion: Partial<OpenAI.ChatCompletion> | null): ChatResponse {
  const choice = completion?.choices?.[0];
  const text = choice?.message?.content;
  if (choice?.finish_reason === 'length') throw new Error(t("The model's reply was cut off at its length limit."));
  if (choice?.finish_reason === 'content_filter' || choice?.message?.refusal)
    throw new Error(t('The model refused to reply.'));
  if (typeof text !== 'string') throw new Error(notACompletion());
  const { prompt_tokens: input, completion_tokens: output } = completion?.usage ?? {};
  return { text, usage: typeof input === 'number' && typeof output === 'number' ? { input, output } : undefined };
}

/** The SDK's own retries wait for as long as a server asks, and cannot be cancelled meanwhile. */
async function withRetries(send: () => Promise<ChatResponse>, signal?: AbortSignal): Promise<ChatResponse> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      const isPassing = error instanceof APIError && (error.status === 429 || error.status >= 500);
      if (!isPassing || attempt > RETRIES) throw error;
      const askedSeconds = Number.parseFloat(error.headers?.get('retry-after') ?? '');
      const wait = askedSeconds >= 0 ? askedSeconds * 1000 : FIRST_RETRY_MS * attempt;
      await sleep(Math.min(wait, LONGEST_WAIT_MS), undefined, { signal });
    }
  }
}

function explain(error: Error, host: string): string {
  if (error instanceof APIConnectionError) return t('{0} cannot be reached: {1}', host, rootCause(error).message);
  if (error instanceof SyntaxError) return notACompletion();
  if (!(error instanceof APIError) || !error.status) return error.message;
  if (error.status === 429) return t('The rate limit or quota at {0} is reached: {1}', host, error.message);
  if (error.status === 401 || error.status === 403) return t('{0} did not accept the key: {1}', host, error.message);
  return t('{0} answered with an error: {1}', host, error.message);
}

function notACompletion(): string {
  return t('The reply is not a chat completion with text. Check the address of the endpoint, which often ends in /v1.');
}

function rootCause(error: Error): Error {
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}
