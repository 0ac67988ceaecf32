// Renames a parameter wherever it is known to be meant, and lists every other place where it may be.
import { t } from '@vscode/l10n';
import { replace, withoutRepeats, type Changes, type Refusal, type TextEdit } from '../base/changes';
import type { Location } from '../base/source';
import { takesFlags } from '../library/entry';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { editsInScript, SPELLINGS } from './code/flag-edits';
import {
  editsWhereGiven,
  editsWhereTaken,
  keyEdit,
  otherMeanings,
  type CodeEdits,
  type Renaming,
} from './code/key-edits';
import { contains, type Key } from './code/outline';
import { SkillCode } from './code/skill-code';
import { dependantsOf, matchesIn, parameterMentionsIn } from './mentions';
import { mentionsOf, type SymbolUse } from './navigation';
import { entriesOf, suspectPattern, suspectsInText, usesInText, wordPattern } from './parameter-text';
import { scriptFilesOf } from './skill-files';
import { refusalFor, unreadableCode, unreadableDefinitions, unreadableExamples } from './unreadable';

export interface Rename {
  changes: Changes;
  /** Where the word may mean something else. These are made only if the author chooses them. */
  ambiguous?: TextEdit[];
  /** Where parameters are passed on whole, so that a use may be hidden. */
  passedWhole?: Location[];
}

export function renameParameter(workspace: Workspace, use: SymbolUse, name: string): Rename | Refusal {
  const { skill, mention } = use;
  if (!/^[\p{L}_][\p{L}\d_-]*$/u.test(name))
    return { refusal: t("A parameter's name is letters, digits and underscores, such as source_path.") };
  const renamed = mention.name.replace(/[^.]*$/, name);
  if (renamed === mention.name) return { changes: {} };
  if (parameterMentionsIn(skill).some((each) => each.name === renamed))
    return { refusal: t('The name {0} is taken. Choose another.', name) };
  const library = workspace.libraryOf(skill);
  const dependants = dependantsOf(skill, library).filter((each) => each !== skill);
  const renaming = { path: mention.name.split('.'), name };
  const old = renaming.path.at(-1) ?? '';
  const unreadable = [
    ...unreadableDefinitions(skill),
    ...unreadableExamples(skill),
    ...[skill, ...dependants].flatMap(unreadableCode),
  ];
  const refusal = refusalFor(unreadable, [old], skill.libraryRoot, skill.files);
  if (refusal) return refusal;

  const edits = [
    ...mentionsOf(workspace, use).map(({ location }) => replace(location, name)),
    ...usesInText(skill, renaming.path).map((location) => replace(location, name)),
  ];
  const ambiguous: TextEdit[] = [];
  const passedWhole: Location[] = [];
  for (const each of [skill, ...dependants]) {
    const code = codeOf(each);
    const found = each === skill ? inOwnCode(skill, code, renaming) : editsWhereGiven(code, skill.name, renaming);
    if ('refusal' in found) return found;
    edits.push(...found.edits);
    passedWhole.push(...found.passedWhole);
    const known = [
      ...SPELLINGS.flatMap((spell) => otherMeanings(code, skill.name, spell(old))),
      ...parameterMentionsIn(each).map(({ location }) => location),
    ];
    const inText = each !== skill && hasParameter(each, old) ? [] : suspectsInText(each, old);
    const spellings = SPELLINGS.filter((spell, index) => index === 0 || spell(old) !== old);
    const inCode = spellings.flatMap((spell) => suspectsInCode(code, spell(old), spell(name)));
    ambiguous.push(...apartFrom(known, [...inCode, ...inText.map((place) => replace(place, name))]));
  }
  const certain = withoutRepeats(edits);
  return { changes: { edits: certain }, ambiguous: withoutRepeats(apartFrom(certain, ambiguous)), passedWhole };
}

const hasParameter = (skill: Skill, name: string): boolean =>
  parameterMentionsIn(skill).some((each) => each.name.split('.').at(-1) === name);

function codeOf(skill: Skill): SkillCode {
  const entries = entriesOf(skill);
  const paths = new Set([...entries.map(({ path }) => path), ...scriptFilesOf(skill)]);
  return new SkillCode(
    [...paths].flatMap((path) => skill.files.read(path) ?? []),
    entries,
  );
}

function inOwnCode(skill: Skill, code: SkillCode, renaming: Renaming): CodeEdits | Refusal {
  const entry = entriesOf(skill).find(takesFlags);
  const script = code.sources.find(({ path }) => path === entry?.path);
  return script && renaming.path.length === 1
    ? editsInScript(script, code, renaming.path[0] ?? '', renaming.name)
    : editsWhereTaken(code, renaming);
}

/** A variable that merely has the name is the author's own, and no suspect. */
function suspectsInCode({ outline, sources, unread }: SkillCode, old: string, name: string): TextEdit[] {
  const keys = [...outline.all('member'), ...outline.all('literal').flatMap(({ entries }) => entries)]
    .map(({ key }) => key)
    .filter((key) => key.name === old);
  const named = outline.variables.filter((variable) => variable.name === old);
  const shorthands = named
    .filter(({ isShorthand }) => isShorthand)
    .map((each): Key => ({ ...each, form: 'shorthand' }));
  const words = sources.flatMap((source) =>
    matchesIn(source.path, source.text, unread.includes(source) ? wordPattern(old) : suspectPattern(old)),
  );
  return [
    ...[...keys, ...shorthands].map((key) => keyEdit(key, name)),
    ...apartFrom(named, words).map((place) => replace(place, name)),
  ];
}

function apartFrom<Place extends Location>(taken: Location[], places: Place[]): Place[] {
  return places.filter((place) => !taken.some((each) => contains(each, place)));
}
