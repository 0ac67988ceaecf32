import { existsSync, lstatSync } from 'node:fs';
import { delimiter } from 'node:path';
import { t } from '@vscode/l10n';
import which from 'which';
import { absolute, ancestorsOf, basename, dirname, extname } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import { Refusal } from './request';

export interface Interpreter {
  language: 'python' | 'node' | 'other';
  program: string;
  /** Those that come before the script. */
  args: string[];
}

const IS_WINDOWS = process.platform === 'win32';
const PYTHON_NAMES = IS_WINDOWS ? ['python', 'python3', 'py'] : ['python3', 'python'];
const PYTHON_IN_ENVIRONMENT = IS_WINDOWS ? ['Scripts/python.exe', 'python.exe'] : ['bin/python', 'bin/python3'];
const OTHERS: Record<string, { names: string[]; args?: string[] }> = {
  '.sh': { names: ['bash', 'sh'] },
  '.bash': { names: ['bash'] },
  '.zsh': { names: ['zsh'] },
  '.ps1': { names: ['pwsh', 'powershell'], args: ['-NoProfile', '-NonInteractive', '-File'] },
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
  if (/^\.[cm]?[jt]s$/.test(extension)) return { language: 'node', program: process.execPath, args: [] };
  const other = OTHERS[extension];
  if (!other) return undefined;
  const program = onPath(other.names);
  if (program) return { language: 'other', program, args: other.args ?? [] };
  throw new Refusal(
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
  const program = python && programOf(python);
  return [program && dirname(program), process.env.PATH].filter(Boolean).join(delimiter);
}

function findPython(choice: string | undefined): string {
  const program = choice ? programOf(choice) : onPath(PYTHON_NAMES);
  if (program) return program;
  if (choice)
    throw new Refusal(t('The Python interpreter {0} was not found. Correct the setting or --python.', choice));
  throw new Refusal(
    t(
      'Python was not found: there is no .venv nearby, and no {0} on PATH. Install Python 3, or name an interpreter in the settings or with --python.',
      PYTHON_NAMES.join(', '),
    ),
  );
}

function programOf(choice: string): string | undefined {
  return pythonIn(absolute(choice)) ?? onPath([choice]);
}

/** Anyone can put a .venv in a shared folder such as /tmp. */
function isOurs(path: string): boolean {
  return existsSync(path) && [0, process.getuid?.()].includes(lstatSync(path).uid);
}

function pythonIn(environment: string): string | undefined {
  return PYTHON_IN_ENVIRONMENT.map((file) => `${environment}/${file}`).find((path) => existsSync(path));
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
  const found = names.flatMap((name) => which.sync(name, { all: true, nothrow: true }) ?? []);
  // On Windows these are not the real thing: the Store's aliases, WSL's launcher, and batch files, which need a shell.
  const program = found.find((path) => !/[\\/]WindowsApps[\\/]|[\\/]System32[\\/]bash\.exe$|\.(bat|cmd)$/i.test(path));
  return program && absolute(program);
}
