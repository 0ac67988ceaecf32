// The edits that rename a parameter in the code that takes it, and in code that gives it.
import { t } from '@vscode/l10n';
import { replace, type Refusal, type TextEdit } from '../../base/changes';
import type { Location } from '../../base/source';
import { basename } from '../../protocol/paths';
import { isJavaScriptName } from './javascript-outline';
import { contains, type Call, type Definition, type Key, type Value } from './outline';
import { isPythonName } from './python-outline';
import type { SkillCode } from './skill-code';

export interface Renaming {
  /** The keys that lead to the parameter, and last its own. */
  path: string[];
  name: string;
}

export interface CodeEdits {
  edits: TextEdit[];
  /** Where the object that holds the parameter is passed whole, so that there is no name to change. */
  passedWhole: Location[];
}

const isPython = ({ path }: Location): boolean => path.endsWith('.py');

/** In the skill that has the parameter. */
export function editsWhereTaken(code: SkillCode, renaming: Renaming): CodeEdits | Refusal {
  const { path, name } = renaming;
  const { outline } = code;
  const reads = code.membersNamed(path.at(-1)).filter(({ of }) => holds(code, of, path));
  const inTypes = outline.annotations.flatMap(({ value, type }) => code.keysIn(type, wayFrom(code, value, path)));
  const inOwnCalls = outline.definitions
    .filter((each) => code.entryFor(each)?.call === 'function')
    .flatMap((each) => code.callsOf(each).flatMap(parametersIn))
    .flatMap((given) => code.keysIn(given, path));
  const keys = [...reads.map(({ key }) => key), ...inTypes, ...inOwnCalls];
  const blocked = keys.find((key) => !canBe(key, name));
  if (blocked) return cannotBe(blocked, name);
  const asKeyword = editsAsKeyword(code, renaming);
  if ('refusal' in asKeyword) return asKeyword;
  return {
    edits: [...asKeyword.edits, ...keyEdits(code, keys, name)],
    passedWhole: [...asKeyword.passedWhole, ...code.handedOn().filter((value) => holds(code, value, path))],
  };
}

/** In Python functions that get the parameter as a keyword: an entry of that kind, or one called with `**parameters`. */
function editsAsKeyword(code: SkillCode, { path, name }: Renaming): CodeEdits | Refusal {
  const old = path.at(-1) ?? '';
  const isEntry = (each: Definition): boolean =>
    path.length === 1 && isPython(each) && code.entryFor(each)?.call === 'kwargs';
  const takers = code.outline.definitions.filter(
    (each) =>
      isEntry(each) ||
      code.callsOf(each).some(({ keywords }) => keywords?.parts.some((part) => holds(code, part, path))),
  );
  const named = code.outline.all('argument').filter((each) => each.name === old);
  const edits: TextEdit[] = [];
  for (const { owner } of named.filter((each) => takers.includes(each.owner))) {
    const inBody = variableEdits(code, owner, old, name);
    if (!inBody) return cannotBe(owner, name);
    const keys = code.callsOf(owner).flatMap(({ keywords }) => (keywords ? code.keysIn(keywords, [old]) : []));
    edits.push(...inBody, ...keys.map((key) => keyEdit(key, name)));
  }
  // An entry that is only imported into its file may be any function that takes the name.
  const isLost = takers.length === 0 && path.length === 1 && code.entries.some(({ call }) => call === 'kwargs');
  return { edits, passedWhole: isLost ? named : [] };
}

/** The keys that lead from a value to the parameter. None where it is not within the value. */
function wayFrom(code: SkillCode, value: Value, path: string[]): string[] {
  const own = code.pathOf(value);
  return own?.every((key, index) => key === path[index]) ? path.slice(own.length) : [];
}

const holds = (code: SkillCode, value: Value, path: string[]): boolean => wayFrom(code, value, path).length === 1;

/** In a skill that calls the one that has the parameter. */
export function editsWhereGiven(code: SkillCode, skillName: string, { path, name }: Renaming): CodeEdits | Refusal {
  const given = code.outline
    .all('call')
    .filter((call) => code.skillCalledBy(call) === skillName)
    .flatMap(parametersIn);
  const elsewhere = new Set(
    code
      .handedOn()
      .filter((each) => !given.includes(each))
      .flatMap((each) => code.originsOf(each)),
  );
  const isOwn = (value: Value): boolean => !code.originsOf(value).some((origin) => elsewhere.has(origin));
  const keys = given.filter(isOwn).flatMap((value) => code.keysIn(value, path));
  const blocked = keys.find((key) => !canBe(key, name));
  if (blocked) return cannotBe(blocked, name);
  // Where no call is recognised, any that gets the caller's own parameters may be the one.
  const forwarded = code.handedOn().filter((each) => code.pathOf(each)?.length === 0);
  const isWrittenOut = (value: Value): boolean =>
    code
      .originsOf(value)
      .every(
        (each) => each.kind === 'literal' && each.parts.every((part) => part.kind === 'literal' && isWrittenOut(part)),
      );
  return {
    edits: keyEdits(code, keys, name),
    passedWhole: given.length > 0 ? given.filter((each) => !isWrittenOut(each)) : forwarded,
  };
}

/** Keys that are known to stand for something else: another skill's parameter, or a caller's own. */
export function otherMeanings(code: SkillCode, skillName: string, key: string): Location[] {
  const toOthers = code.outline.all('call').filter((call) => (code.skillCalledBy(call) ?? skillName) !== skillName);
  return [
    ...code
      .membersNamed(key)
      .filter((each) => code.pathOf(each))
      .map((each) => each.key),
    ...toOthers.flatMap(parametersIn).flatMap((value) => code.keysIn(value, [key])),
  ];
}

function parametersIn({ args, keywords }: Call): Value[] {
  return [args[0] ?? keywords ?? []].flat();
}

/** The edit for a key alone. A shorthand keeps its variable. */
export function keyEdit(key: Key, name: string): TextEdit {
  return replace(key, key.form === 'shorthand' ? `${name}: ${key.name}` : name);
}

/** A variable that `const { key } = …` declares is renamed with its key, unless the new name is not free. */
function keyEdits(code: SkillCode, keys: Key[], name: string): TextEdit[] {
  const shorthands = keys.filter(({ form }) => form === 'shorthand');
  return keys.flatMap((key) => {
    const { scope } = key;
    // Another shorthand would be edited both as a key and as a variable.
    const isAlone =
      scope && shorthands.includes(key) && !shorthands.some((each) => each !== key && contains(scope, each));
    const uses = isAlone && variableEdits(code, scope, key.name, name);
    return uses ? [replace(key, name), ...uses.filter((use) => !contains(key, use))] : keyEdit(key, name);
  });
}

/** Also renames an inner variable of that name, which changes nothing while the new name is free. */
function variableEdits(code: SkillCode, scope: Location, old: string, name: string): TextEdit[] | undefined {
  const variables = code.outline.variables.filter((variable) => contains(scope, variable));
  const isName = isPython(scope) ? isPythonName : isJavaScriptName;
  if (!isName(name) || variables.some((variable) => variable.name === name)) return undefined;
  return variables
    .filter((variable) => variable.name === old)
    .map((variable) => replace(variable, variable.isShorthand ? `${old}: ${name}` : name));
}

function canBe(key: Key, name: string): boolean {
  return key.form === 'quoted' || (isPython(key) ? isPythonName(name) : !name.includes('-'));
}

function cannotBe({ path }: Location, name: string): Refusal {
  return { refusal: t('The code in {0} cannot use {1} as a name. Choose another.', basename(path), name) };
}
