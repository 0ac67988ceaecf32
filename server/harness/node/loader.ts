import { realpathSync } from 'node:fs';
import Module from 'node:module';
import { fromJson } from '../../src/base/values';
import { HOOKS_VARIABLE, STUB_FUNCTION, type FunctionStub } from '../../src/execution/messages';
import { stub } from './context';
import { registerHooks } from './register-hooks';

interface CommonJsModule {
  _compile(source: string, path: string, ...rest: unknown[]): unknown;
}

/** Prepares this process to load a skill's code. */
export async function installLoader(): Promise<void> {
  const written = fromJson(process.env[HOOKS_VARIABLE] ?? '[]') as FunctionStub[];
  const stubs = written.map((each) => ({ ...each, path: realpathSync(each.path) }));
  // A process that the skill starts has no channel on which to report a stub's call.
  delete process.env[HOOKS_VARIABLE];
  registerHooks('hooks.mjs', stubs);
  if (stubs.length === 0) return;

  Reflect.set(globalThis, STUB_FUNCTION, (index: number, isAsync: boolean) => {
    const { key, value } = stubs[index] as FunctionStub;
    return isAsync ? async (...args: unknown[]) => stub(key, value)(...args) : stub(key, value);
  });
  const { withStubs } = await import('./rewrite');
  // `require` does not pass through module hooks.
  const prototype = Module.prototype as unknown as CommonJsModule;
  const compile = prototype._compile;
  prototype._compile = function (source, path, ...rest) {
    return compile.call(this, withStubs(source, path, stubs), path, ...rest);
  };
}
