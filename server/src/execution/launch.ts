import { isBuiltin } from 'node:module';
import { delimiter } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import { preview, toJson } from '../base/values';
import { isFunctionCall } from '../library/entry';
import { disk } from '../library/files/disk';
import type { Skill } from '../library/skill';
import { absolute, basename, dirname, isAbsolute, resolve } from '../protocol/paths';
import { CallRefused, type CallRequest } from './call';
import { interpreterFor, pathWith, type Interpreter } from './interpreters';
import { HOOKS_VARIABLE } from './messages';
import type { Plan } from './plan';

const here = dirname(fileURLToPath(import.meta.url));
/** Beside the bundle; the tests run this file from its source. */
export const HARNESS_FOLDER = resolve(here, import.meta.url.endsWith('.ts') ? '../../../dist/harness' : 'harness');

export const MODEL_KEY = 'SKILLWRIGHT_API_KEY';

/** How to start the process for a call. */
export interface Launch extends Interpreter {
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** A harness is told of its call after it has started. Any other process is the call itself. */
  hasHarness: boolean;
  isScript: boolean;
  readsInput: boolean;
  windowsVerbatimArguments?: boolean;
  nodeModules?: string;
}

/** Where a process finds its packages. */
export interface Runtime {
  /** A program, a bare name or a virtual environment's folder. Without one, PATH decides. */
  python?: string;
  /** A node_modules folder that was built for the skill. */
  nodeModules?: string;
}

export function launchFor({ skill }: CallRequest, { call, env: own, input }: Plan, runtime: Runtime): Launch {
  const interpreter = interpreterFor(call.path, runtime.python);
  const isScript = !isFunctionCall(call);
  const hasHarness = interpreter?.language === 'python' || !isScript;
  const env = variablesFor(runtime, own);
  // A harness moves to the call's folder itself. pyenv and its like choose a version by the folder in which it starts.
  const common = {
    env,
    nodeModules: runtime.nodeModules,
    cwd: hasHarness ? skill.home : call.folder,
    hasHarness,
    isScript,
    readsInput: input !== undefined,
  };
  if (!hasHarness) env.PWD ??= call.folder;

  if (interpreter?.language === 'python') {
    const fromCallFolder = (folder: string): string => (isAbsolute(folder) ? folder : resolve(call.folder, folder));
    env.PYTHONPATH &&= env.PYTHONPATH.split(delimiter).map(fromCallFolder).join(delimiter);
    return { ...common, ...interpreter, args: [`${HARNESS_FOLDER}/python/main.py`] };
  }
  if (interpreter?.language === 'node') return { ...common, ...interpreter, ...nodeCommand(interpreter, call, env) };
  if (!isScript)
    throw new CallRefused(
      t(
        'Only Python, JavaScript and TypeScript can be called as a function. Give {0} another call, such as flags.',
        basename(call.path),
      ),
    );
  if (isShellScriptWithCrlf(skill, call.path))
    throw new CallRefused(
      t('{0} has CRLF line endings, which a shell misreads. Save it with LF.', basename(call.path)),
    );
  if (interpreter) return { ...common, ...interpreter, args: [...interpreter.args, call.path, ...call.args] };
  if (process.platform === 'win32' && /\.(bat|cmd)$/i.test(call.path))
    return { ...common, language: 'other', ...batchCommand(call.path, call.args) };
  return { ...common, language: 'other', program: call.path, args: call.args };
}

/** Node looks in NODE_PATH last, and only for `require`. The preloaded hook does the same for `import`. */
export function variablesFor({ python, nodeModules }: Runtime, own: Record<string, string> = {}): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...inheritedEnvironment(), PATH: pathWith(python), PWD: undefined, ...own };
  if (!nodeModules) return env;
  return {
    ...env,
    PATH: [`${nodeModules}/.bin`, env.PATH].join(delimiter),
    NODE_PATH: [nodeModules, env.NODE_PATH].filter(Boolean).join(delimiter),
    NODE_OPTIONS: [...preload('built-packages'), env.NODE_OPTIONS].filter(Boolean).join(' '),
  };
}

/** For any Node process in a sandbox that reaches its hosts through a proxy. */
export function throughProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, NODE_OPTIONS: [...preload('through-proxy'), env.NODE_OPTIONS].filter(Boolean).join(' ') };
}

export function preload(name: string): string[] {
  return ['--import', pathToFileURL(`${HARNESS_FOLDER}/node/${name}.mjs`).href];
}

function nodeCommand(node: Interpreter, call: Plan['call'], env: NodeJS.ProcessEnv): Pick<Launch, 'args' | 'env'> {
  const { path, args, functionStubs } = call;
  const isFunction = isFunctionCall(call);
  const needsHooks = functionStubs.length > 0 || path.endsWith('ts') || (isFunction && !standsAlone(path));
  const main = isFunction
    ? [`${HARNESS_FOLDER}/node/main.mjs`]
    : [...(needsHooks ? preload('preload') : []), path, ...args];
  return asPlainNode(node, main, { ...env, [HOOKS_VARIABLE]: needsHooks ? toJson(functionStubs) : undefined });
}

/** Where a module is loaded, with its name if that is written out. */
const LOADING =
  /\b(?:(?:from|import)\s*(?=['"/])|import\s*(?=\()|meta\.resolve\b|require\b|createRequire\b)(?:\(?\s*['"]([\w:/]+)['"])?/g;

/** Module hooks double the time that Node takes to start, and do nothing for a file that loads only Node's own. */
function standsAlone(path: string): boolean {
  const source = disk.read(path);
  if (!source || source.fault) return false;
  // Before 20.19, Node takes a .js file for CommonJS whatever it holds.
  if (path.endsWith('.js') && /\b(import|export)\b/.test(source.text)) return false;
  return [...source.text.matchAll(LOADING)].every(([, name = '']) => isBuiltin(name));
}

/** The editor's own executable may stand in for Node. */
export function asPlainNode(node: Interpreter, args: string[], env: NodeJS.ProcessEnv): Pick<Launch, 'args' | 'env'> {
  const isElectron = Boolean(process.versions.electron) && absolute(node.program) === absolute(process.execPath);
  return {
    args: [...node.args, ...(isElectron ? preload('as-plain-node') : []), ...args],
    env: { ...env, ...(isElectron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}

/** Only cmd.exe runs a batch file. Inside double quotes it reads everything as text, but for `%` and a line break. */
function batchCommand(path: string, args: string[]): Pick<Launch, 'program' | 'args' | 'windowsVerbatimArguments'> {
  const words = [path.replaceAll('/', '\\'), ...args];
  const unsafe = words.find((word) => /[%\r\n]/.test(word));
  if (unsafe !== undefined)
    throw new CallRefused(
      t('A batch file cannot be given {0}: cmd.exe would change it. Use "call: stdin".', preview(unsafe)),
    );
  const quoted = words.map((word) => (/^[\w.:\\/-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`));
  return {
    program: `${process.env.SystemRoot}\\System32\\cmd.exe`,
    args: ['/d', '/v:off', '/s', '/c', `"${quoted.join(' ')}"`],
    windowsVerbatimArguments: true,
  };
}

/** Git for Windows's bash reads CRLF. */
function isShellScriptWithCrlf({ files }: Skill, path: string): boolean {
  return process.platform !== 'win32' && /\.(ba|z)?sh$/.test(path) && /^.*\r\n/.test(files.read(path)?.text ?? '');
}

function inheritedEnvironment(): NodeJS.ProcessEnv {
  const key = process.env[MODEL_KEY];
  // The key is often a copy of another variable, and Windows spells PATH in several ways.
  const isKept = ([name, value]: [string, string | undefined]): boolean =>
    !(key && value === key) && !['PATH', 'ELECTRON_RUN_AS_NODE', MODEL_KEY].includes(name.toUpperCase());
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(isKept)),
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONUNBUFFERED: '1',
    PYTHONUTF8: '1',
    PYTHONIOENCODING: 'utf-8',
  };
}
