// Module hooks for TypeScript and stubs. The compiler and the parser load only for a file that needs them.
import { readFileSync, statSync } from 'node:fs';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { FunctionStub } from '../../src/execution/messages';
import { isTypeScript, withoutTypes } from './typescript';

const HARNESS = new URL('.', import.meta.url).href;
const MODULE_SYNTAX = /^[^\S\r\n]*(import\s*[{*'"]|import\s+\w|export\s*[{*]|export\s+\w)/m;
const COMMONJS_SYNTAX = /\bmodule\.exports\b|\bexports\.\w+\s*=|\brequire\(/;
const COMMONJS_NAMES = /\b(__filename|__dirname)\b|\brequire[.(]/;

let stubs: FunctionStub[] = [];

export const initialize: InitializeHook<FunctionStub[]> = (data) => void (stubs = data);

export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL = '' } = context;
  return next(
    isOwn(parentURL) && /^\.\.?(\/|$)/.test(specifier) ? completed(specifier, parentURL) : specifier,
    context,
  );
};

export const load: LoadHook = async (url, context, next) => {
  const path = isOwn(url) ? fileURLToPath(url) : '';
  if (!/\.([cm]?[jt]s|json)$/.test(path) || context.importAttributes?.type) return next(url, context);
  const source = readFileSync(path, 'utf8').replace(/^\ufeff/, '');
  if (path.endsWith('.json'))
    return { format: 'module', source: `export default JSON.parse(${JSON.stringify(source)})`, shortCircuit: true };

  const hasTypes = isTypeScript(path);
  let code = hasTypes ? withoutTypes(source, path) : source;
  const isCommonJs = /\.c[jt]s$/.test(path) || (!/\.m[jt]s$/.test(path) && !(await isModule(code, hasTypes)));
  // Given a source, Node would run it with only an imitation of `require`. The loader removes these types again.
  if (isCommonJs) return hasTypes ? { format: 'commonjs', shortCircuit: true } : next(url, context);
  if (stubs.length > 0) code = (await import('./rewrite')).withStubs(code, path, stubs);
  if (path.endsWith('.ts') && COMMONJS_NAMES.test(code))
    code = (await import('./rewrite')).withCommonJsNames(code, path);
  return { format: 'module', source: code, shortCircuit: true };
};

function isOwn(url: string): boolean {
  return url.startsWith('file:') && !url.includes('/node_modules/') && !url.startsWith(HARNESS);
}

async function isModule(code: string, byDefault: boolean): Promise<boolean> {
  if (!COMMONJS_SYNTAX.test(code)) return byDefault || MODULE_SYNTAX.test(code);
  return MODULE_SYNTAX.test(code) && (await import('./rewrite')).isEsModule(code);
}

/** TypeScript lets `./util` and `./util.js` both name util.ts. */
function completed(specifier: string, parentURL: string): string {
  const endings = ['.ts', '.js', '/index.ts', '/index.js'];
  const candidates = [specifier, specifier.replace(/js$/, 'ts'), ...endings.map((ending) => specifier + ending)];
  const isFile = (each: string): boolean => {
    try {
      return statSync(new URL(each, parentURL)).isFile();
    } catch {
      return false;
    }
  };
  return candidates.find(isFile) ?? specifier;
}
