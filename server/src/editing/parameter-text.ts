// Where a parameter is named in text that has no structure to go by: pages, descriptions and command lines.
import { escaped } from '../base/patterns';
import type { Location } from '../base/source';
import { pagesOf } from '../library/bundle/paths';
import { entryOf, runsOwnEntry, takesFlags, type EntryPoint } from '../library/entry';
import { examplesOf } from '../library/examples';
import { parametersOf, returnOf } from '../library/parameters';
import type { Skill } from '../library/skill';
import { optionMentionsIn } from './bundle-mentions';
import { contains } from './code/outline';
import { matchesIn, matchesInField, parameterMentionsIn } from './mentions';

/** Where a skill has no entry, its examples name the scripts that its parameters are for. */
export function entriesOf(skill: Skill): EntryPoint[] {
  const inExamples = examplesOf(skill).flatMap(
    ({ field, entry }) => (field && runsOwnEntry(skill, field) && entry) || [],
  );
  return [entryOf(skill) ?? [], inExamples].flat();
}

/** In examples' `args` and in the skill's pages. */
export function usesInText(skill: Skill, keys: string[]): Location[] {
  const old = keys.at(-1) ?? '';
  const entries = keys.length === 1 ? entriesOf(skill) : [];
  const inArgs = examplesOf(skill).flatMap(({ field, entry }) => {
    if (!entry || !entries.includes(entry)) return [];
    const pattern = takesFlags(entry) ? flagPattern(old) : new RegExp(`(?<=")${escaped(old)}(?=\\\\?"\\s*:)`, 'g');
    return matchesInField(field?.get('args'), pattern);
  });
  const pages = pagesOf(skill);
  const inPages = (pattern: RegExp): Location[] =>
    pages.flatMap(({ source, body, bodyStart }) => matchesIn(source.path, body, pattern, bodyStart));

  const flags = entries.some(takesFlags) ? optionMentionsIn(skill).filter(({ flag }) => flag === `--${old}`) : [];
  const own = flags.filter(({ script }) => entries.some(({ path }) => path === script.path));
  const asFlags = inPages(flagPattern(old)).filter(
    (place) =>
      entries.some(takesFlags) &&
      (own.length === flags.length || own.some(({ location }) => contains(location, place))),
  );
  const namesakes = new Set(
    parameterMentionsIn(skill)
      .map(({ name }) => name)
      .filter((name) => name.split('.').at(-1) === old),
  );
  const isAmbiguous = namesakes.size > 1 || returnOf(skill)?.properties.some(({ name }) => name === old);
  const asWord = isPlainWord(old)
    ? new RegExp(`(?<=\`)${escaped(old)}(?=[\`=:])`, 'g')
    : wordPattern(old, '(?<![./-])', '(?![/-]|\\.\\w)');
  const described = parametersOf(skill)?.properties.flatMap(({ field }) =>
    matchesInField(field.get('description'), asWord),
  );
  return [...inArgs, ...asFlags, ...(isAmbiguous ? [] : [...inPages(asWord), ...(described ?? [])])];
}

/** A question is in the user's words, and is left alone. */
export function suspectsInText(skill: Skill, old: string): Location[] {
  const pattern = suspectPattern(old);
  const inExamples = examplesOf(skill)
    .flatMap(({ field }) => field?.children() ?? [])
    .filter(({ key }) => !/^(?:question|name|parameters|files|follow_ups)$/.test(String(key)))
    .flatMap((field) => matchesInField(field, pattern));
  const sources = [skill.manifest ?? [], pagesOf(skill)].flat().map(({ source }) => source);
  return [...sources.flatMap(({ path, text }) => matchesIn(path, text, pattern)), ...inExamples];
}

/** Such as `to` or `value`, which prose is full of. */
const isPlainWord = (name: string): boolean => /^[A-Za-z]?[a-z]*$|^[^\w-]+$/.test(name);
export const wordPattern = (name: string, before = '', after = ''): RegExp =>
  new RegExp(`(?<!\\w)${before}${escaped(name)}(?!\\w)${after}`, 'g');
export const flagPattern = (name: string): RegExp => wordPattern(name, '(?<=(?<![\\w-])--)', '(?!-)');

/** A plain word is a suspect only where it is written as code. */
export function suspectPattern(name: string): RegExp {
  if (!isPlainWord(name)) return wordPattern(name);
  return wordPattern(name, `(?:(?<=["'\`{.$]|--(?:no-)?)|(?=${escaped(name)}(?:["'\`}]|\\??:|=)))`);
}
