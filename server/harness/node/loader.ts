import { realpathSync } from 'node:fs';
import Module from 'node:module';
import { fromJson } from '../../src/base/values';
import { HOOKS_VARIABLE, STUB_FUNCTION, type FunctionStub } from '../../src/execution/messages';
import { stub } from './context';
import { registerHooks } from './register-hooks';
import { isTypeScript, withoutTypes } from './typescript';

interface CommonJsModule {
  _compile(source: string, path: string, format?: unknown): unknown;
}

/** Prepares this process to load a skill's code. */
export async function installLoader(): Promise<void> {
  const written = fromJson(process.env[HOOKS_VARIABLE] ?? '[]') as FunctionStub[];
  const stubs = written.map((each) => ({ ...each, path: realpathSync(each.path) }));
  // A process that the skill starts has no channel on which to report a stub's call.
  delete process.env[HOOKS_VARIABLE];
  registerHooks('hooks.mjs', stubs);
  const withStubs = stubs.length > 0 ? await installStubs(stubs) : undefined;

  // `require` does not pass through module hooks.
  const prototype = Module.prototype as unknown as CommonJsModule;
  const compile = prototype._compile;
  prototype._compile = function (source, path, format) {
    const hasTypes = isTypeScript(path);
    // From then on, `require('./util')` finds util.ts.
    if (hasTypes) require.extensions['.ts'] ??= require.extensions['.js'];
    const code = hasTypes ? withoutTypes(source, path) : source;
    return compile.call(this, withStubs?.(code, path) ?? code, path, hasTypes ? undefined : format);
  };
}

/** Gives the function that puts these stubs into a module's source. */
async function installStubs(stubs: FunctionStub[]): Promise<(source: string, path: string) => string> {
  Reflect.set(globalThis, STUB_FUNCTION, (index: number, isAsync: boolean) => {
    const { key, value } = stubs[index] as FunctionStub;
    return isAsync ? async (...args: unknown[]) => stub(key, value)(...args) : stub(key, value);
  });
  const { withStubs } = await import('./rewrite');
  return (source, path) => withStubs(source, path, stubs);
}
