import { escaped } from '../base/patterns';
import type { Location } from '../base/source';
import { isExamplePath } from '../library/examples';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { basename, isInside } from '../protocol/paths';
import { optionMentionsIn, type OptionMention } from './bundle-mentions';
import {
  allFileMentionsIn,
  covers,
  fileMentionsIn,
  mentionsOfSkill,
  parameterMentionsIn,
  skillMeant,
  skillMentionsIn,
  type Mention,
} from './mentions';

/** What a name stands for. `skill` is the skill itself, or the one that has the parameter or the option, or names the file. */
export type SymbolUse = { skill: Skill } & (
  | { kind: 'skill' | 'parameter' | 'file'; mention: Mention }
  | { kind: 'option'; mention: OptionMention }
);

export function symbolAt(workspace: Workspace, path: string, offset: number): SymbolUse | undefined {
  const owner = workspace.skillAt(path);
  if (!owner) return undefined;
  const isHere = ({ location }: Mention): boolean => location.path === path && covers(location, offset);
  const named = skillMentionsIn(owner).find(isHere);
  const skill = named && skillMeant(named, owner, workspace.libraryOf(owner));
  if (named && skill) return { kind: 'skill', skill, mention: named };
  const parameter = parameterMentionsIn(owner).find(isHere);
  if (parameter) return { kind: 'parameter', skill: owner, mention: parameter };
  // A script's pages and options are read only for a word that could be a path or a flag.
  const { text = '' } = owner.files.read(path) ?? {};
  const word =
    (/\S*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? '') + /^\S*/.exec(text.slice(offset))?.[0];
  const option =
    /(?<!\w)-\w/.test(word) || isExamplePath(owner, path) ? optionMentionsIn(owner).find(isHere) : undefined;
  if (option) return { kind: 'option', skill: owner, mention: option };
  const file = (/\w[./]\w|\.\//.test(word) ? allFileMentionsIn(owner) : fileMentionsIn(owner)).find(isHere);
  return file && { kind: 'file', skill: owner, mention: file };
}

export function definitionAt(workspace: Workspace, path: string, offset: number): Location | undefined {
  const use = symbolAt(workspace, path, offset);
  if (use?.kind === 'skill') return use.skill.location;
  if (use?.kind === 'file') return startOfFile(use);
  if (use?.kind === 'option')
    return optionMentionsIn(use.skill).find(
      (each) => each.isDeclaration && each.name === use.mention.name && each.option === use.mention.option,
    )?.location;
  return use && mentionsOf(workspace, use).find(({ isDeclaration }) => isDeclaration)?.location;
}

function startOfFile({ skill, mention: { name: path, functionName } }: SymbolUse): Location | undefined {
  if (skill.files.kindOf(path) !== 'file') return undefined;
  const declaration =
    functionName &&
    new RegExp(`(?<=\\b(?:def|function|const|class) +)${escaped(functionName.replace(/\..*/, ''))}(?![\\w$])`);
  const match = declaration ? declaration.exec(skill.files.read(path)?.text ?? '') : undefined;
  return match ? { path, start: match.index, end: match.index + match[0].length } : { path, start: 0, end: 0 };
}

/** Each place once, though aliases may lead to it several times. */
export function mentionsOf(workspace: Workspace, use: SymbolUse): Mention[] {
  const places = allMentionsOf(workspace, use).map(
    (each) => [`${each.location.start}:${each.location.path}`, each] as const,
  );
  return [...new Map(places).values()];
}

function allMentionsOf(workspace: Workspace, { kind, skill, mention }: SymbolUse): Mention[] {
  const library = workspace.libraryOf(skill);
  if (kind === 'skill') return mentionsOfSkill(skill, library);
  const isSame = ({ name }: Mention): boolean => name === mention.name;
  if (kind === 'parameter') return parameterMentionsIn(skill).filter(isSame);
  if (kind === 'option') return optionMentionsIn(skill).filter(isSame);
  // Parsing links is slow, so another skill is read only if it could be naming the file.
  const mayName = (other: Skill): boolean =>
    other === skill ||
    isInside(mention.name, other.folder) ||
    Boolean(other.instructions?.body.includes(basename(mention.name)));
  return library.skills.filter(mayName).flatMap(allFileMentionsIn).filter(isSame);
}

/** The skills whose names hold the letters of a query in order, as editors expect. */
export function skillsMatching(skills: Skill[], query: string): Skill[] {
  const letters = Array.from(query.toLowerCase().replace(/[\s_-]/g, ''));
  return skills.filter(({ name }) => {
    let from = 0;
    return letters.every((letter) => (from = name.toLowerCase().indexOf(letter, from) + 1) > 0);
  });
}
