import Module from 'node:module';

/**
 * Node 26 warns of `register` on the skill's standard error. Its successor, `registerHooks`, would change what
 * `require` finds, and would go before a skill's own hooks.
 */
export function registerHooks(file: string, data?: unknown): void {
  const wasQuiet = Reflect.get(process, 'noDeprecation') === true;
  Reflect.set(process, 'noDeprecation', true);
  Module.register(new URL(file, import.meta.url), { data });
  if (!wasQuiet) Reflect.deleteProperty(process, 'noDeprecation');
}
