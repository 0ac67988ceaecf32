// Loaded with `node --import` where a skill may reach only listed hosts. By default, fetch ignores HTTP_PROXY.
import http from 'node:http';
import https from 'node:https';

const proxy = process.env.HTTP_PROXY as string;
const { setGlobalProxyFromEnv } = http as { setGlobalProxyFromEnv?: (env: NodeJS.ProcessEnv) => void };

if (setGlobalProxyFromEnv) {
  const agents = [http.globalAgent, https.globalAgent] as const;
  setGlobalProxyFromEnv({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy });
  // A client that reads the variable itself would otherwise ask the proxy for the proxy.
  [http.globalAgent, https.globalAgent] = agents;
} else {
  // From Node 26, fetch no longer takes this library's dispatcher.
  const { ProxyAgent, setGlobalDispatcher } = require('undici') as typeof import('undici');
  setGlobalDispatcher(new ProxyAgent(proxy));
}
