// The only way out of a sandbox whose security file lists hosts: an HTTP proxy in our own process.
import { once } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createHttpProxyServer } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import { canonicalizeHost, resolveParentProxy } from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';

const MOST_REPORTED = 10;

export interface HostFilter {
  /** A socket's path where the sandbox has a network of its own, or else a port on loopback. */
  address: string | number;
  /** As `host:port`. */
  refused: Set<string>;
  close(): void;
}

/** A host must be on every list: there is one for each skill in the chain of calls. */
export function isListed(host: string, port: number, lists: readonly string[][]): boolean {
  const name = canonicalizeHost(host);
  return Boolean(name && lists.every((list) => list.some((each) => matchesDomainPatternWithPort(name, port, each))));
}

export async function startHostFilter(lists: readonly string[][], folder: string): Promise<HostFilter> {
  const refused = new Set<string>();
  const sockets = new Set<Socket>();
  const server = createHttpProxyServer({
    parentProxy: resolveParentProxy(),
    filter(port, host) {
      const isAllowed = isListed(host, port, lists);
      if (!isAllowed && refused.size < MOST_REPORTED) refused.add(`${host}:${port}`);
      return isAllowed;
    },
  });
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const path = process.platform === 'linux' ? `${folder}/proxy` : undefined;
  await once(server.listen(path ? { path } : { host: '127.0.0.1', port: 0 }).unref(), 'listening');
  return {
    address: path ?? (server.address() as AddressInfo).port,
    refused,
    close() {
      server.close();
      // Tunnels are no longer the server's to close.
      for (const socket of sockets) socket.destroy();
    },
  };
}
