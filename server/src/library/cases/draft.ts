import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { isValues, preview } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { basename, normalize, resolve } from '../../protocol/paths';
import { CHECK_CHARACTERS, type EvalCase } from '../eval-case';
import { isInWorkspace } from '../example-problems';
import { leavesFolder } from '../scratch';
import type { Skill } from '../skill';
import type { CheckBody } from './checks';

/** A case while it is being read from another tool's file. It keeps the place of whatever we cannot use. */
export class Draft {
  readonly case: Omit<EvalCase, 'id'>;
  readonly faults: Problem[] = [];
  readonly unknownChecks: Problem[] = [];
  /** Files that the case is made of, beside its own: fixtures, graders and solutions. */
  readonly sources: string[] = [];
  /** Whether the case says that it is about this skill, which decides for a file that several skills share. */
  namesSkill = false;

  constructor(
    readonly skill: Skill,
    location: Location,
  ) {
    const lists = { followUps: [], fixtures: [], checks: [] };
    this.case = { name: basename(location.path), location, question: '', shouldTrigger: true, env: {}, ...lists };
  }

  ask(question: string | undefined, name?: string): this {
    if (!question?.trim()) return this.fail(t('This case has no prompt, query or question.'));
    Object.assign(this.case, { question, name: name?.trim() || question.trim() });
    return this;
  }

  /** For a mistake in the case. */
  fail(message: string, location = this.case.location): this {
    this.case.fault ??= message;
    this.faults.push({ message, location });
    return this;
  }

  /** For set-up that only the case's own tool can do. Fields that are absent or empty are passed over. */
  refuseSetUp(...fields: (Field | undefined)[]): void {
    const field = fields.find(isFilled);
    if (field) this.refuse(String(field.key), field.keyLocation);
  }

  refuse(setUp: string, location: Location): void {
    const message = t('Skillwright cannot reproduce the set-up in {0}, so eval does not run this case.', setUp);
    this.case.fault ??= message;
    this.faults.push({ message, location, severity: 'info' });
  }

  /** With no `body`, the check is one that we cannot make. */
  check(field: Field, body: CheckBody | undefined, text = describe(field)): void {
    this.case.checks.push({ text, ...(body ?? { kind: 'unknown' }) });
    if (body) return;
    const message = t('Skillwright cannot make this check, so eval never passes a case that has it: {0}', text);
    this.unknownChecks.push({ message, location: field.keyLocation, severity: 'info' });
  }

  /** Under a misspelt key, checks would be passed over and the case would pass without them. */
  noteSlips(item: Field | undefined, ...keys: string[]): void {
    for (const field of item?.children() ?? []) if (nearMiss(String(field.key), keys)) this.check(field, undefined);
  }

  judge(field: Field, statement = field.text): void {
    if (statement?.trim()) this.check(field, { kind: 'judged' }, statement.trim());
    else this.check(field, undefined);
  }

  /** What the case says of firing. One that requires only other skills is an anti-example. */
  expectSkills(required: NamedSkill[], forbidden: NamedSkill[]): void {
    const isOwn = ({ name }: NamedSkill): boolean => isNameOf(this.skill, name);
    this.namesSkill ||= [...required, ...forbidden].some(isOwn);
    const instead = required.find((each) => !isOwn(each))?.name;
    if (forbidden.some(isOwn) || (instead && !required.some(isOwn)))
      Object.assign(this.case, { shouldTrigger: false, instead });
    for (const { name, field } of required.filter((each) => !isOwn(each)))
      this.check(field, { kind: 'tool-count', skill: name, min: 1, max: Infinity }, t('Loads the skill {0}', name));
    for (const { name, field } of forbidden.filter((each) => !isOwn(each)))
      this.check(field, { kind: 'tool-count', skill: name, min: 0, max: 0 }, t('Does not load the skill {0}', name));
  }

  /** The file or folder that `field` names, from the first of `folders` that has it. */
  find(field: Field, folders: string[], name = field.text?.trim() ?? ''): string | undefined {
    const path = folders.map((folder) => resolve(folder, name)).find((each) => name && this.skill.files.kindOf(each));
    if (path && isInWorkspace(this.skill, path)) {
      this.sources.push(path);
      return path;
    }
    const message = path ? t('{0} lies outside the repository.', name) : t('{0} does not exist.', name);
    return void this.fail(message, field.location);
  }

  /** The text of a file that `field` names. */
  read(field: Field, folder: string): string | undefined {
    const path = this.find(field, [folder]);
    const source = path === undefined ? undefined : this.skill.files.read(path);
    if (source?.fault) this.fail(source.fault, field.location);
    return source?.text;
  }

  /** Adds a fixture at `to`, which is written in `field`. A later one replaces an earlier one. */
  place(field: Field, to: string, content: { from?: string } | { text: string }, fixtures = this.case.fixtures): void {
    const path = normalize(to);
    if (leavesFolder(path)) this.refuse(to, field.location);
    else if ('text' in content) fixtures.push({ to: path, text: content.text });
    else if (content.from) fixtures.push({ to: path, from: content.from });
  }

  setVariables(map: Field | undefined): void {
    for (const { key, text = '' } of map?.children() ?? []) this.case.env[String(key)] = text;
  }

  /** In seconds, or with a unit as in `2m`. */
  setTimeout(field: Field | undefined): void {
    const [, amount, unit = 's'] = /^([\d.]+)(ms|s|m|h)?$/.exec(field?.text ?? '') ?? [];
    const seconds = Number(amount) * ({ ms: 0.001, m: 60, h: 3600 }[unit] ?? 1);
    if (seconds > 0) this.case.timeoutSeconds = seconds;
  }
}

export interface NamedSkill {
  name: string;
  field: Field;
}

export function skillsIn(list: Field | undefined): NamedSkill[] {
  return (list?.scalars() ?? []).map((field) => ({ name: withoutPlugin(field.text ?? ''), field }));
}

/** A plugin's skills are also called `plugin:skill`. */
export function withoutPlugin(name: string): string {
  return name.trim().replace(/^.*:/, '');
}

export function isNameOf(skill: Skill, name: string | undefined): boolean {
  return name === skill.name || name === basename(skill.folder);
}

/** The items of a list. Anything else counts as one item, so that a malformed check is not passed over. */
export function itemsOf(field: Field | undefined): Field[] {
  if (!field || field.value === null) return [];
  return Array.isArray(field.value) ? field.children() : [field];
}

export function isFilled(field: Field | undefined): field is Field {
  return typeof field?.value === 'object' ? field.children().length > 0 : Boolean(field?.value);
}

/** An option that we do not know may make a check stricter. */
export function hasOnly(map: Field | undefined, ...keys: string[]): boolean {
  return (map?.children() ?? []).every(({ key }) => keys.includes(String(key)));
}

/** Such as `output_contains: water`, or `file-exists: {"path":"list.md"}`. */
function describe(field: Field): string {
  const label = field.get('type')?.text ?? (typeof field.key === 'number' ? field.parent?.key : field.key);
  const { type: _type, config, ...options } = isValues(field.value) ? field.value : { config: field.value };
  const detail = config ?? (Object.keys(options).length > 0 ? options : undefined);
  if (detail === undefined) return String(label);
  const [only, ...others] = isValues(detail) && field.get('type') ? Object.values(detail) : [detail];
  const isOneLine = typeof only === 'string' && others.length === 0 && !only.includes('\n');
  return `${label}: ${isOneLine ? only : preview(detail, CHECK_CHARACTERS)}`;
}
