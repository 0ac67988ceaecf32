import { fileURLToPath, pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import { basename, dirname, resolve } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import { toJson } from '../text/values';
import { interpreterFor, pathWith, pythonChosenFor, type Interpreter } from './interpreters';
import { STUBS_VARIABLE } from './messages';
import type { Plan } from './plan';
import { isFunctionCall, Refusal, type RunOptions } from './request';

const here = dirname(fileURLToPath(import.meta.url));
/** Beside the bundle; the tests run this file from its source. */
export const HARNESS_FOLDER = resolve(here, import.meta.url.endsWith('.ts') ? '../../../dist/harness' : 'harness');

const MODEL_KEY = 'SKILLWRIGHT_API_KEY';

/** How to start the process for a call. */
export interface Launch {
  language: Interpreter['language'];
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Where it starts, if not in the call's folder. */
  cwd?: string;
  /** A worker takes calls as messages, and may take many. Any other process is the call itself. */
  isWorker: boolean;
}

export function launchFor(skill: Skill, { call, env: own }: Plan, { python }: RunOptions): Launch {
  const choice = pythonChosenFor(skill, python?.(skill));
  const interpreter = interpreterFor(call.path, choice);
  // A worker sets PWD itself, for each call.
  const isWorker = interpreter?.language === 'python' || isFunctionCall(call);
  const env = { ...inherited(), PATH: pathWith(choice), PWD: isWorker ? undefined : call.folder, ...own };
  // pyenv and its like choose a version by the folder in which Python starts.
  if (interpreter?.language === 'python')
    return { ...interpreter, args: [`${HARNESS_FOLDER}/python/main.py`], env, cwd: skill.folder, isWorker: true };
  if (interpreter?.language === 'node') return nodeLaunch(interpreter, call, env);
  if (isFunctionCall(call))
    throw new Refusal(
      t(
        'Only Python, JavaScript and TypeScript can be called as a function. Give {0} another call, such as flags.',
        basename(call.path),
      ),
    );
  if (isShellScriptWithCrlf(skill, call.path))
    throw new Refusal(t('{0} has CRLF line endings, which a shell misreads. Save it with LF.', basename(call.path)));
  const args = interpreter ? [...interpreter.args, call.path, ...call.args] : call.args;
  return { language: 'other', program: interpreter?.program ?? call.path, args, env, isWorker: false };
}

function nodeLaunch(node: Interpreter, call: Plan['call'], inheritedEnv: NodeJS.ProcessEnv): Launch {
  const hasStubs = call.functionStubs.length > 0;
  const env = {
    ...inheritedEnv,
    ...(process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {}),
    ...(hasStubs ? { [STUBS_VARIABLE]: toJson(call.functionStubs) } : {}),
  };
  if (isFunctionCall(call)) return { ...node, args: [`${HARNESS_FOLDER}/node/worker.mjs`], env, isWorker: true };
  const preload =
    hasStubs || call.path.endsWith('ts') ? ['--import', pathToFileURL(`${HARNESS_FOLDER}/node/preload.mjs`).href] : [];
  return { ...node, args: [...preload, call.path, ...call.args], env, isWorker: false };
}

/** Git for Windows's bash reads CRLF. */
function isShellScriptWithCrlf({ files }: Skill, path: string): boolean {
  return process.platform !== 'win32' && /\.(ba|z)?sh$/.test(path) && /^.*\r\n/.test(files.read(path)?.text ?? '');
}

function inherited(): NodeJS.ProcessEnv {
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
