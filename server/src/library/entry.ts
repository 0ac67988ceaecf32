import type { Field } from '../base/yaml/field';
import { join } from '../protocol/paths';
import type { Skill } from './skill';

const CALLS = ['function', 'kwargs', 'json-arg', 'stdin', 'flags', 'module'] as const;
export type CallingConvention = (typeof CALLS)[number];

const FUNCTION_ENTRIES = ['entry.py', 'entry.ts', 'entry.js', 'entry.mjs'];

export interface EntryPoint {
  path: string;
  /** From `file.py:function` or `file.py:Class.method`. */
  functionName?: string;
  call: CallingConvention;
  /** Where it is declared; absent for a default. */
  field?: Field;
  /** For a function that a decorator registers: the decorator's line, counted from 1, and where the context goes. */
  registered?: { line: number; contextParameter?: string };
}

/** An example's own `entry` and `call`, which override the skill's. */
export interface EntryOverride {
  entry?: string;
  call?: string;
  field?: Field;
}

export function entryOverrideIn(example: Field | undefined): EntryOverride {
  const field = example?.get('entry');
  return { entry: field?.text, call: example?.get('call')?.text, field };
}

/** The code to run, which need not exist. */
export function entryOf(skill: Skill, override: EntryOverride = {}): EntryPoint | undefined {
  if (skill.registration && override.entry === undefined) return skill.registration.entry;
  const field = override.field ?? skill.field('entry');
  const written = (override.entry ?? field?.text)?.trim().replaceAll('\\', '/') ?? defaultEntry(skill);
  if (!written) return undefined;

  const [, file = written, functionName] =
    /^(.+\.\w+):([\p{ID_Continue}$]+(?:\.[\p{ID_Continue}$]+)?)$/u.exec(written) ?? [];
  const path = join(skill.home, file);
  // The skill's `call` describes the skill's entry, not another script that an example names.
  const inheritsCall = override.entry === undefined || path === entryOf(skill)?.path || !entryOf(skill);
  const declared = override.call ?? (inheritsCall ? skill.field('call')?.value : undefined);
  const call = CALLS.find((each) => each === declared) ?? defaultCall(path.slice(skill.home.length + 1), functionName);
  return { path, functionName, call, field };
}

/** The skill's schemas say nothing of another script that an example names. */
export function runsOwnEntry(skill: Skill, example: Field): boolean {
  const own = entryOf(skill);
  return !own || own.path === entryOf(skill, entryOverrideIn(example))?.path;
}

export function isFunctionCall({ call }: Pick<EntryPoint, 'call'>): boolean {
  return call === 'function' || call === 'kwargs';
}

export function takesFlags({ call }: Pick<EntryPoint, 'call'>): boolean {
  return call === 'flags' || call === 'module';
}

/** The function that is called. In its place, JavaScript may export `execute_skill` or a default. */
export function functionNameOf({ path, functionName }: Pick<EntryPoint, 'path' | 'functionName'>): string {
  return functionName ?? (path.endsWith('.py') ? 'execute_skill' : 'executeSkill');
}

function defaultEntry({ folder, entries, files }: Skill): string | undefined {
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  const main = has('impl') ? files.list(`${folder}/impl`).find(({ name }) => /^main\.\w+$/.test(name)) : undefined;
  return FUNCTION_ENTRIES.find(has) ?? (main && `impl/${main.name}`);
}

function defaultCall(file: string, functionName: string | undefined): CallingConvention {
  if (functionName) return 'kwargs';
  if (FUNCTION_ENTRIES.includes(file)) return 'function';
  return /^impl\/main\.\w+$/.test(file) ? 'json-arg' : 'flags';
}
