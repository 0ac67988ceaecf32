// Loaded with `node --import` where a skill may reach only listed hosts. By default, fetch ignores HTTP_PROXY.
import http from 'node:http';
import https from 'node:https';
import { ProxyAgent, setGlobalDispatcher } from 'undici';

const proxy = process.env.HTTP_PROXY as string;
const { setGlobalProxyFromEnv } = http as { setGlobalProxyFromEnv?: (env: NodeJS.ProcessEnv) => void };

// Node 26's fetch does not take the library's dispatcher, and Node 20 has no way of its own.
if (setGlobalProxyFromEnv) {
  const agents = [http.globalAgent, https.globalAgent] as const;
  setGlobalProxyFromEnv({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy });
  // A client that reads the variable itself would otherwise ask the proxy for the proxy.
  [http.globalAgent, https.globalAgent] = agents;
} else setGlobalDispatcher(new ProxyAgent(proxy));
