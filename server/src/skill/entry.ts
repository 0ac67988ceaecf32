import { join } from '../protocol/paths';
import type { Field } from '../yaml/field';
import type { Skill } from './skill';

const CALLS = ['function', 'kwargs', 'json-arg', 'stdin', 'flags'] as const;
export type Call = (typeof CALLS)[number];

const FUNCTION_ENTRIES = ['entry.py', 'entry.ts', 'entry.js', 'entry.mjs'];

export interface EntryPoint {
  path: string;
  /** From `file.py:function`. */
  functionName?: string;
  call: Call;
  /** Where it is declared; absent for a default. */
  field?: Field;
}

/** The code to run, which need not exist. An example's own `entry` and `call` override the skill's. */
export function entryOf(skill: Skill, example?: Field): EntryPoint | undefined {
  const ownEntry = example?.get('entry');
  const field = ownEntry ?? skill.field('entry');
  const written = field?.text?.trim().replaceAll('\\', '/') ?? defaultEntry(skill);
  if (!written) return undefined;

  const [, file = written, functionName] = /^(.+\.\w+):([\p{ID_Continue}$]+)$/u.exec(written) ?? [];
  const path = join(skill.folder, file);
  // The skill's `call` describes the skill's entry, not another script that an example names.
  const inheritsCall = !ownEntry || path === entryOf(skill)?.path || !entryOf(skill);
  const declared = (example?.get('call') ?? (inheritsCall ? skill.field('call') : undefined))?.value;
  const call =
    CALLS.find((each) => each === declared) ?? defaultCall(path.slice(skill.folder.length + 1), functionName);
  return { path, functionName, call, field };
}

export function isFunctionCall({ call }: Pick<EntryPoint, 'call'>): boolean {
  return call === 'function' || call === 'kwargs';
}

function defaultEntry({ folder, entries, files }: Skill): string | undefined {
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  const main = has('impl') ? files.list(`${folder}/impl`).find(({ name }) => /^main\.\w+$/.test(name)) : undefined;
  return FUNCTION_ENTRIES.find(has) ?? (main && `impl/${main.name}`);
}

function defaultCall(file: string, functionName: string | undefined): Call {
  if (functionName) return 'kwargs';
  if (FUNCTION_ENTRIES.includes(file)) return 'function';
  return /^impl\/main\.\w+$/.test(file) ? 'json-arg' : 'flags';
}
