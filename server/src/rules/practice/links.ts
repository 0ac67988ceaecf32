import { unescape } from 'node:querystring';
import { memoize, memoizeByText } from '../../base/memoize';
import type { Location } from '../../base/source';
import { findIgnoringCase } from '../../library/bundle/paths';
import { linksOf } from '../../library/markdown';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { isInside, resolve } from '../../protocol/paths';

export { findIgnoringCase };

/** Decides only whether the page is worth parsing. */
const POSSIBLE_TARGET = /\](?:\(|:\s)[\s>]*(?:<([^>\n]{1,500})>|([^\s)]{1,500}))/g;
const NOT_A_FILE = /^(?:[a-z][a-z0-9+.-]+:|[?/~@]|www\.)/i;
const HOME_PATH = /^(?:\/(?:Users|home)\/|[A-Z]:[\\/]|file:)/;
/** What a template shows in place of a real path. */
const PLACEHOLDER = /[{}<>$*[\]…|]|\.\.\.|path\/to\/|\bx{3,}\b|\b(?:YYYY|NNN)/i;
const MOST_LINKS = 200;

interface Destination {
  /** The target without its fragment, decoded. */
  file: string;
  /** Where the file is, with the letter case that it has there; undefined if it is nowhere. */
  found: string | undefined;
  /** It is there under just that name, with forward slashes. */
  isExact: boolean;
}

export type FileLink = Destination & { target: string; location: Location };

/** The links of SKILL.md to files that are missing, named inexactly, or outside the skill. */
export const doubtfulLinksOf = memoize((skill: Skill): FileLink[] => {
  const { instructions } = skill;
  if (!instructions) return [];
  const destinationOf = memoizeByText((file) => follow(skill, file));
  const doubtful = (target: string): Destination | undefined => {
    const destination = destinationOf(target.replace(/#.*/s, ''));
    return destination && isDoubtful(skill, destination) ? destination : undefined;
  };
  const possibleTargets = Array.from(instructions.body.matchAll(POSSIBLE_TARGET));
  if (!possibleTargets.some(([, bracketed, bare = '']) => doubtful(bracketed ?? bare))) return [];

  // Several links by reference may share one definition.
  const byPlace = new Map<number, FileLink>();
  for (const { path, start, end, target } of linksOf(instructions)) {
    const destination = doubtful(target);
    if (destination) byPlace.set(start, { ...destination, target, location: { path, start, end } });
  }
  return [...byPlace.values()].slice(0, MOST_LINKS);
});

/** A link to a neighbour's SKILL.md names that skill, which is of use even where the link is dead. */
function isDoubtful({ folder, collection }: Skill, { isExact, found = '' }: Destination): boolean {
  if (!isExact) return true;
  return !isInside(found, folder) && !(isInside(found, collection) && found.endsWith(`/${INSTRUCTIONS_FILE}`));
}

function follow(skill: Skill, target: string): Destination | undefined {
  if (HOME_PATH.test(target)) return { file: target, found: target, isExact: true };
  if (!target || NOT_A_FILE.test(target) || PLACEHOLDER.test(target)) return undefined;
  const file = unescape(target.replace(/\?.*|:\d+(?:-\d+)?$/, ''));
  const path = resolve(skill.folder, file);
  const found = findIgnoringCase(skill, path);
  // A bare word, such as (url), stands for a link in an example.
  if (!found && !/\.\w{1,8}$|\/./.test(file) && !file.endsWith('/')) return undefined;
  return { file, found, isExact: found === path && !file.includes('\\') };
}
