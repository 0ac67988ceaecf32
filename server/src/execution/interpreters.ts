import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync } from 'node:fs';
import { delimiter } from 'node:path';
import { t } from '@vscode/l10n';
import which from 'which';
import { lazy, memoizeByText } from '../base/memoize';
import { semver } from '../library/library';
import type { Skill } from '../library/skill';
import { absolute, ancestorsOf, basename, dirname, extname } from '../protocol/paths';
import { CallRefused } from './call';

export interface Interpreter {
  language: 'python' | 'node' | 'other';
  program: string;
  /** Those that come before the script. */
  args: string[];
}

const IS_WINDOWS = process.platform === 'win32';
const OLDEST_NODE = '20.6.0';
const PYTHON_NAMES = IS_WINDOWS ? ['python', 'python3', 'py'] : ['python3', 'python'];
const PYTHON_IN_ENVIRONMENT = IS_WINDOWS ? ['Scripts/python.exe', 'python.exe'] : ['bin/python', 'bin/python3'];
/** On Windows, the Store's aliases and the batch files of version managers only lead to a program, if to any. */
const LAUNCHER = /[\\/]WindowsApps[\\/]|\.(bat|cmd)$/i;
const WSL_LAUNCHER = /[\\/]System32[\\/]bash\.exe$/i;
const OTHERS: Record<string, { names: string[]; args?: string[] }> = {
  '.sh': { names: ['bash', 'sh'] },
  '.bash': { names: ['bash'] },
  '.zsh': { names: ['zsh'] },
  '.ps1': {
    names: ['pwsh', 'powershell'],
    args: ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-File'],
  },
  '.rb': { names: ['ruby'] },
  '.pl': { names: ['perl'] },
  '.php': { names: ['php'] },
  '.lua': { names: ['lua'] },
  '.r': { names: ['Rscript'] },
};

const programs = new Map<string, string | undefined>();

/** Follows from the file's extension. Undefined for a file that is a program itself. */
export function interpreterFor(path: string, python: string | undefined): Interpreter | undefined {
  const extension = extname(path).toLowerCase();
  if (extension === '.py') return { language: 'python', program: findPython(python), args: [] };
  // Node can crash on reading the title of a console that has none.
  const title = IS_WINDOWS ? ['--title=node'] : [];
  if (/^\.[cm]?[jt]s$/.test(extension)) return { language: 'node', program: findNode(), args: title };
  const other = OTHERS[extension];
  if (!other) return undefined;
  const program = onPath(other.names) ?? (IS_WINDOWS ? bundledWithGit(other.names) : undefined);
  if (program) return { language: 'other', program, args: other.args ?? [] };
  throw new CallRefused(
    t('{0} needs {1}, which was not found. Install it and put it on PATH.', basename(path), other.names[0] ?? ''),
  );
}

/** The author's choice, else a virtual environment nearby. Without either, PATH decides. */
export function pythonChosenFor({ folder }: Skill, choice: string | undefined): string | undefined {
  if (choice || process.env.SKILLWRIGHT_PYTHON) return choice || process.env.SKILLWRIGHT_PYTHON;
  for (const each of [folder, ...ancestorsOf(folder)]) {
    if (isOurs(`${each}/.venv`) && pythonIn(`${each}/.venv`)) return `${each}/.venv`;
    if (existsSync(`${each}/.git`)) break;
  }
  return undefined;
}

/** PATH as it would be with that Python active, so that a script which starts `python` gets the same one. */
export function pathWith(python: string | undefined): string {
  const program = python && chosenPython(python);
  return [program && dirname(program), process.env.PATH].filter(Boolean).join(delimiter);
}

/** As a shell does, remembers where a program was for as long as it is still there. */
export function onPath(names: string[]): string | undefined {
  const key = JSON.stringify([names, process.env.PATH]);
  const known = programs.get(key);
  const program = known && existsSync(known) ? known : searchPath(names);
  programs.set(key, program);
  return program;
}

function searchPath(names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter).map((folder) => absolute(folder.replaceAll('"', ''))) ?? [];
  const found = names.flatMap((name) => which.sync(name, { all: true, nothrow: true }) ?? []).map(absolute);
  // On Windows `which` looks in the working folder too, where a skill could have left a program.
  return found.find(
    (path) => !IS_WINDOWS || (folders.includes(dirname(path)) && !LAUNCHER.test(path) && !WSL_LAUNCHER.test(path)),
  );
}

export function findPython(choice: string | undefined): string {
  const program = choice ? chosenPython(choice) : pythonOnPath(PYTHON_NAMES);
  if (program) return program;
  if (choice)
    throw new CallRefused(t('The Python interpreter {0} was not found. Correct the setting or --python.', choice));
  throw new CallRefused(
    t(
      'Python was not found: there is no .venv nearby, and no {0} on PATH. Install Python 3, or name an interpreter in the settings or with --python.',
      PYTHON_NAMES.join(', '),
    ),
  );
}

function chosenPython(choice: string): string | undefined {
  const path = absolute(choice);
  if (!/[\\/]/.test(choice)) return pythonIn(path) ?? pythonOnPath([choice]);
  if (IS_WINDOWS && LAUNCHER.test(path)) return pythonBehind(path);
  return pythonIn(path) ?? which.sync(path, { nothrow: true }) ?? undefined;
}

function pythonOnPath(names: string[]): string | undefined {
  return onPath(names) ?? (IS_WINDOWS ? names.map(pythonBehind).find(Boolean) : undefined);
}

/** Python's install manager and pyenv-win put only a launcher on PATH. The Store's placeholder gives no answer. */
const pythonBehind = memoizeByText((launcher): string | undefined => {
  const { status, stdout } = spawnSync(`"${launcher}" -X utf8 -c "import sys; print(sys.executable)"`, {
    shell: true,
    cwd: process.env.SystemRoot,
    encoding: 'utf8',
    windowsHide: true,
  });
  return status === 0 && stdout.trim() ? absolute(stdout.trim()) : undefined;
});

/** Anyone can put a .venv in a shared folder such as /tmp. */
function isOurs(path: string): boolean {
  return existsSync(path) && [0, process.getuid?.()].includes(lstatSync(path).uid);
}

export function pythonIn(environment: string): string | undefined {
  return PYTHON_IN_ENVIRONMENT.map((file) => `${environment}/${file}`).find((path) => existsSync(path));
}

/** In a desktop editor we run on Electron, whose Node cannot load packages that were compiled for the real one. */
const findNode = lazy((): string => {
  const node = process.versions.electron ? onPath(['node']) : undefined;
  const version = node && spawnSync(node, ['--version'], { encoding: 'utf8', windowsHide: true }).stdout;
  return node && semver().satisfies(version?.trim() ?? '', `>=${OLDEST_NODE}`) ? node : process.execPath;
});

/** Git for Windows puts only its `cmd` folder on PATH. */
function bundledWithGit(names: string[]): string | undefined {
  const git = onPath(['git']);
  const installations = [...(git ? [...ancestorsOf(git)].slice(1, 3) : []), `${process.env.ProgramFiles}/Git`];
  return installations.flatMap((folder) => names.map((name) => `${folder}/bin/${name}.exe`)).find(existsSync);
}
