import Module, { type InitializeHook, type LoadHook, type ResolveHook } from 'node:module';

/** They never wait, and so suit both of Node's ways to run them. */
interface Hooks<Data> {
  initialize?: InitializeHook<Data>;
  resolve?: ResolveHook;
  load?: LoadHook;
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
/** Hooks in the same thread start in half the time. Earlier releases have them too, but then break `require`. */
const RUNS_HOOKS_IN_THREAD = major >= 26 || (major === 24 && minor >= 12);

/** Node 26 warns of hooks in a thread of their own, on the skill's standard error. */
export async function registerHooks<Data>(file: string, data?: Data): Promise<void> {
  const url = new URL(file, import.meta.url);
  if (!RUNS_HOOKS_IN_THREAD) return Module.register(url, { data });
  const { initialize, resolve, load } = (await import(url.href)) as Hooks<Data | undefined>;
  await initialize?.(data);
  (Module as unknown as { registerHooks(hooks: Hooks<Data>): void }).registerHooks({ resolve, load });
}
