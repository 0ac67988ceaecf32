// Module hooks: TypeScript, stubs, and a fresh copy of the skill's own modules for every call.
import { readFileSync, statSync } from 'node:fs';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { FunctionStub } from '../../src/runner/messages';
import { withCommonJsNames } from './commonjs-names';
import { withStubs } from './stub-source';

const HARNESS = new URL('.', import.meta.url).href;
const TYPESCRIPT = /\.[cm]?ts$/;
const MODULE_SYNTAX = /^\s*(import\s*[{*'"]|import\s+\w|export\s*[{*]|export\s+\w)/m;
const COMMONJS_SYNTAX = /\bmodule\.exports\b|\bexports\.\w+\s*=|\brequire\(/;

let stubs: FunctionStub[] = [];
let callQuery = '';

export const initialize: InitializeHook<FunctionStub[]> = (data) => void (stubs = data);

export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL = '' } = context;
  callQuery = /\?call=\d+$/.exec(specifier)?.[0] ?? callQuery;
  if (!isOwn(parentURL)) return next(specifier, context);
  const resolved = await next(/^\.\.?(\/|$)/.test(specifier) ? completed(specifier, parentURL) : specifier, context);
  // Node keeps one module for each URL, so the entry's query gives each call its own.
  const isFresh = isOwn(resolved.url) && !resolved.url.includes('?');
  return isFresh ? { ...resolved, url: resolved.url + callQuery } : resolved;
};

export const load: LoadHook = async (url, context, next) => {
  const path = isOwn(url) ? fileURLToPath(url) : '';
  if (!/\.([cm]?[jt]s|json)$/.test(path) || context.importAttributes?.type) return next(url, context);
  const source = readFileSync(path, 'utf8').replace(/^\ufeff/, '');
  if (path.endsWith('.json'))
    return { format: 'module', source: `export default JSON.parse(${JSON.stringify(source)})`, shortCircuit: true };

  const isTypeScript = TYPESCRIPT.test(path);
  const code = isTypeScript ? (await import('./typescript')).withoutTypes(source, path) : source;
  const isCommonJs = /\.c[jt]s$/.test(path) || (!/\.m[jt]s$/.test(path) && !isModule(code, isTypeScript));
  if (isCommonJs && !isTypeScript) return next(url, context);
  const stubbed = withStubs(code, path, stubs);
  if (isCommonJs) return { format: 'commonjs', source: stubbed, shortCircuit: true };
  const module = path.endsWith('.ts') ? withCommonJsNames(stubbed, path) : stubbed;
  return { format: 'module', source: module, shortCircuit: true };
};

function isOwn(url: string): boolean {
  return url.startsWith('file:') && !url.includes('/node_modules/') && !url.startsWith(HARNESS);
}

function isModule(code: string, byDefault: boolean): boolean {
  return MODULE_SYNTAX.test(code) || (byDefault && !COMMONJS_SYNTAX.test(code));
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
