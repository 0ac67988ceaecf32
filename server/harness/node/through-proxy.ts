// Loaded with `node --import` where a skill may reach only listed hosts. Node 20's fetch ignores HTTP_PROXY.
import { ProxyAgent, setGlobalDispatcher } from 'undici';

setGlobalDispatcher(new ProxyAgent(process.env.HTTP_PROXY as string));
