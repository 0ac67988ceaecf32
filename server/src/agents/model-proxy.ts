import { t } from '@vscode/l10n';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, fetch, ProxyAgent } from 'undici';
import { post, type Post } from '../protocol/http';

/** Servers print 0.0.0.0 as their address, and a request to it stays on this machine too. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The way to an endpoint: through the editor if there is one, or else through the proxy that the environment names. */
export function routeTo(url: URL, throughEditor?: Post): Post {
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
