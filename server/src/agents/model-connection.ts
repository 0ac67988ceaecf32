import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, fetch, ProxyAgent } from 'undici';
import { post, type HttpReply, type Post } from '../protocol/http';
import { ServerError } from './model-reply';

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
export const REQUESTS_AT_ONCE = 4;
const RETRIES = 2;
/** The wait doubles from a second, so these outlast a limit per minute. */
const RATE_LIMIT_RETRIES = 6;
const LONGEST_WAIT_SECONDS = 60;
/** Requests in a row that time out or stay rate-limited. Each takes minutes, and the rest would too. */
const MOST_STALLS = 3;
const RESET_CODES = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const LONGEST_DETAIL = 300;
/** A shorter key is not masked: local servers take any word as one, and it may well be in a skill's name. */
const SHORTEST_REAL_KEY = 10;

class Timeout extends Error {}
class Reset extends Error {}

/** Sends requests, tries again where that can help, and stops sending once nothing can. */
export class ModelConnection {
  private readonly url: URL;
  private readonly apiKey?: string;
  private readonly post: Post;
  private stalls = 0;
  private stoppedBy?: unknown;

  constructor(
    private readonly endpoint: Endpoint,
    path: '/chat/completions' | '/embeddings',
  ) {
    this.url = urlOf(endpoint.baseUrl, path);
    this.apiKey = endpoint.apiKey?.trim();
    if (/[^!-~]/.test(this.apiKey ?? ''))
      throw new Error(t('The key holds a space or a character that no key has. Copy it again.'));
    this.post = routeTo(this.url, endpoint.throughEditor);
  }

  /** `read` throws the server's error, if the reply is one. */
  async send<Result>(body: object, read: (reply: HttpReply) => Result, signal?: AbortSignal): Promise<Result> {
    for (let retries = 0; !this.stoppedBy; retries++) {
      try {
        const result = read(await this.sendOnce(body, signal));
        this.stalls = 0;
        return result;
      } catch (error) {
        if (retries >= retriesFor(error)) {
          if (isAboutAccount(error) || (isStall(error) && ++this.stalls >= MOST_STALLS)) this.stoppedBy ??= error;
          throw error;
        }
        await sleep(secondsToWait(error, retries) * 1000, undefined, { signal });
      }
    }
    throw this.stoppedBy;
  }

  /** A message for the author. */
  explain(error: Error): string {
    return this.hideKey(describe(error, this.url.host)).slice(0, LONGEST_DETAIL);
  }

  hideKey(text: string): string {
    return this.apiKey && this.apiKey.length >= SHORTEST_REAL_KEY ? text.replaceAll(this.apiKey, '***') : text;
  }

  private async sendOnce(body: object, signal?: AbortSignal): Promise<HttpReply> {
    signal?.throwIfAborted();
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.endpoint;
    const headers = {
      'content-type': 'application/json',
      ...(this.apiKey && { authorization: `Bearer ${this.apiKey}` }),
    };
    const outcome = await this.post({ url: this.url.href, headers, body: JSON.stringify(body), timeoutMs }, signal);
    if (outcome.kind === 'reply') return outcome;
    if (outcome.kind === 'timeout') throw new Timeout(t('The model did not reply within {0} s.', timeoutMs / 1000));
    const message = t('{0} cannot be reached: {1}', this.url.host, outcome.message);
    throw RESET_CODES.includes(outcome.code ?? '') ? new Reset(message) : new Error(message);
  }
}

function urlOf(baseUrl: string, path: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.searchParams.has('api-version'))
    throw new Error(
      t('For Azure, give the endpoint as {0}, and the deployment as the model.', `${url.origin}/openai/v1`),
    );
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    throw new Error(t('The endpoint must be a plain http or https address, such as http://localhost:11434/v1.'));
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/embeddings)?\/*$/, path);
  return url;
}

export function statusOf(error: unknown): number {
  return error instanceof ServerError ? error.status : 0;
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
  const header = (error instanceof ServerError && error.retryAfter) || '';
  // It gives seconds or a date.
  const asked = /^\d/.test(header) ? Number.parseFloat(header) : (Date.parse(header) - Date.now()) / 1000;
  return Math.min(asked >= 0 ? asked : 2 ** retries, LONGEST_WAIT_SECONDS);
}

function describe(error: Error, host: string): string {
  const status = statusOf(error);
  if (status === 429) return t('The rate limit or quota at {0} is reached: {1}', host, error.message);
  if (status === 401 || status === 403) return t('{0} did not accept the key: {1}', host, error.message);
  return status ? t('{0} answered with an error: {1}', host, error.message) : error.message;
}

/** Servers print 0.0.0.0 as their address, and a request to it stays on this machine too. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The way to an endpoint: through the editor if there is one, or else through the proxy that the environment names. */
function routeTo(url: URL, throughEditor?: Post): Post {
  const isLoopback = LOOPBACK.test(url.hostname);
  // The editor exempts only the usual loopback names from its proxy, but https needs its certificates.
  if (throughEditor && (!isLoopback || url.protocol === 'https:')) return throughEditor;

  const uri = isLoopback ? undefined : proxyFor(url);
  // Many proxies allow a tunnel only for https.
  const dispatcher = uri ? new ProxyAgent({ uri, proxyTunnel: false }) : new Agent();
  const send = (address: string, init: object): unknown => fetch(address, { ...init, dispatcher });
  return async (request, signal) => {
    const outcome = await post(request, signal, send as typeof globalThis.fetch);
    if (outcome.kind !== 'unreachable' || !uri) return outcome;
    return { ...outcome, message: t('{0} (through the proxy {1})', outcome.message, new URL(uri).host) };
  };
}

function proxyFor(url: URL): string | undefined {
  // Two things are read as curl reads them, which the library does not do: a domain in NO_PROXY covers the hosts
  // under it, and `proxy:3128` means http.
  const domains = url.host.split(/\.(?=\w)/).map((_, start, labels) => labels.slice(start).join('.'));
  if (domains.some((domain) => !getProxyForUrl(`${url.protocol}//${domain}`))) return undefined;
  const found = getProxyForUrl(url.href);
  const proxy = Object.values(process.env).includes(found) ? found : found.replace(/^https:/, 'http:');
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return proxy;
  throw new Error(
    t(
      'The proxy for {0} is not an http or https address. Set HTTPS_PROXY to one, or list the host in NO_PROXY.',
      url.host,
    ),
  );
}
