import { unescape } from 'node:querystring';
import { memoizeBriefly, memoizeByText } from '../../base/memoize';
import { lineAt, type Location } from '../../base/source';
import { basesOf, follow, pagesOf, pathFrom } from '../../library/bundle/paths';
import { findIgnoringCase } from '../../library/bundle/skill-files';
import type { Instructions } from '../../library/instructions';
import { linksOf } from '../../library/markdown';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { dirname, isInside } from '../../protocol/paths';
import { isBorrowed, isPlaceholder, isSample, isStandIn } from './guesses';
import { isInCutSample } from './unclosed-fence';

/** Decides only whether the page is worth parsing. */
const POSSIBLE_TARGET = /\](?:\(|:\s)[\s>]*(?:<([^>\n]{1,500})>|([^\s)]{1,500}))/g;
const NOT_A_FILE = /^(?:[a-z][a-z0-9+.-]+:|[?/~@]|www\.)/i;
const HOME_PATH = /^(?:\/(?:Users|home)\/|[A-Z]:[\\/]|file:)/;
const TELLS_TO_READ =
  /(?<![\w-])(?:read|load|follow|run|use|apply|consult|copy)(?![\w-])|阅读|读取|加载|遵[循守]|按照?|执行/i;
const TELLS_TO_WRITE = /\b(?:saved?|write|written|output)\b[\w ]* (?:to|as) \W*$|(?:保存|写入|输出)[到至为]\W*$/i;
const SAYS_MADE = /^[^[.]{0,60}\((?:auto-?)?(?:created|generated)\b/i;
/** Its dead links are those of the skills that it shows how to write. */
const SHOWS_SAMPLE_SKILLS = /^skills?-(?:creator|builder|writer|authoring|development)$/;
const LONGEST_CLAUSE = 1000;
const MOST_LINKS = 200;
const MOST_DEAD_LINKS = 3;

interface Target {
  /** The target without its fragment, decoded. */
  file: string;
  /** Where it leads, and the folder that it starts at, which a variable may name. */
  path: string;
  base: string;
  /** The variable and its slash, or nothing. */
  prefix: string;
  /** Where the file is, with the letter case that it has there; undefined if it is nowhere. */
  found: string | undefined;
  /** It is there under just that name, with forward slashes. */
  isExact: boolean;
}

export type FileLink = Target & { target: string; location: Location };

/** The links of SKILL.md to files that are missing, named inexactly, or outside the skill. */
export const doubtfulLinksOf = memoizeBriefly((skill: Skill): FileLink[] =>
  skill.instructions ? linksWhere(skill, skill.instructions, (target) => isDoubtful(skill, target)) : [],
);

/** Those that are missing or inexact, with the dead links from the skill's other pages to its own pages and scripts. */
export const brokenLinksOf = memoizeBriefly((skill: Skill): FileLink[] => {
  const inOtherPages = pagesOf(skill).flatMap((page) => {
    if (page === skill.instructions || isSample(skill, page)) return [];
    const isDead = ({ isExact, path, file }: Target): boolean =>
      !isExact && isInside(path, skill.folder) && /\.md$|scripts\//.test(file) && !isStandIn(file);
    const links = linksWhere(skill, page, isDead);
    // A page that was copied from a manual links to the rest of that manual.
    return new Set(links.map(({ path }) => path)).size > MOST_DEAD_LINKS ? [] : links;
  });
  return [...doubtfulLinksOf(skill).filter(({ isExact }) => !isExact), ...inOtherPages];
});

/** A link that only cites its source may die, and the skill still works. */
export function isOnlyCited(skill: Skill, link: FileLink): boolean {
  return link.file.startsWith('../') && !isToBeRead(skill, link);
}

export function isToBeRead(skill: Skill, { location: { path, start } }: FileLink): boolean {
  const page = pagesOf(skill).find(({ source }) => source.path === path);
  const clause = clauseBefore(page?.source.text ?? '', start);
  // In a reference, a sentence that opens so hands the subject on to that page.
  return TELLS_TO_READ.test(clause) || (page !== skill.instructions && clause === 'See ');
}

function isMadeLater(text: string, { start, end }: Location): boolean {
  return TELLS_TO_WRITE.test(clauseBefore(text, start)) || SAYS_MADE.test(text.slice(end, lineAt(text, end).end));
}

/** In words for the model to say or write. */
function isQuoted(text: string, { start, end }: Location): boolean {
  const line = lineAt(text, start);
  const before = text.slice(line.start, start);
  return /[:,] "[^"]*$/.test(before) && before.split('"').length % 2 === 0 && text.slice(end, line.end).includes('"');
}

/** What leads up to a link, without the link's own words. */
function clauseBefore(text: string, target: number): string {
  const before = text
    .slice(Math.max(lineAt(text, target).start, target - LONGEST_CLAUSE), target)
    .replace(/\[[^\]]*\]\($/, '');
  return before.split(/[.!?;,] |[。；（—]|\s\(/).at(-1) ?? '';
}

const possibleTargetsIn = memoizeBriefly(({ body }: Instructions): string[] =>
  Array.from(body.matchAll(POSSIBLE_TARGET), ([, bracketed, bare = '']) => bracketed ?? bare),
);

function linksWhere(skill: Skill, page: Instructions, isWanted: (target: Target) => boolean): FileLink[] {
  const targetOf = memoizeByText((file) => followLink(skill, page, file));
  const wanted = (written: string): Target | undefined => {
    const target = targetOf(written.replace(/#.*/s, ''));
    return target && isWanted(target) ? target : undefined;
  };
  if (!possibleTargetsIn(page).some(wanted)) return [];

  // Several links by reference may share one definition.
  const byPlace = new Map<number, FileLink>();
  for (const { path, start, end, target } of linksOf(page)) {
    const known = wanted(target);
    if (known && !isInCutSample(page, start)) byPlace.set(start, { ...known, target, location: { path, start, end } });
  }
  const links = [...byPlace.values()].slice(0, MOST_LINKS);
  const outputs = links.filter(
    ({ location }) => isMadeLater(page.source.text, location) || isQuoted(page.source.text, location),
  );
  return links.filter(({ found, path }) => found || !outputs.some((output) => output.path === path));
}

/** A link to a neighbour's SKILL.md names that skill, which is of use even where the link is dead. */
function isDoubtful({ folder, collection }: Skill, { isExact, prefix, found = '' }: Target): boolean {
  if (!isExact) return true;
  if (prefix || isInside(found, folder)) return false;
  return !(isInside(found, collection) && found.endsWith(`/${INSTRUCTIONS_FILE}`));
}

function followLink(skill: Skill, page: Instructions, target: string): Target | undefined {
  const base = dirname(page.source.path);
  if (HOME_PATH.test(target)) return { file: target, path: target, base, prefix: '', found: target, isExact: true };
  if (!target || NOT_A_FILE.test(target)) return undefined;
  const file = unescape(target.replace(/\?.*|:\d+(?:-\d+)?$/, ''));
  const anchored = /^[${]/.test(file) ? follow(skill, file) : undefined;
  const isAnchored = anchored?.anchor === 'skill' || anchored?.anchor === 'plugin';
  const rest = isAnchored ? anchored.rest : file;
  if (isPlaceholder(rest)) return undefined;
  const prefix = file.slice(0, file.length - rest.length);
  const targets = (isAnchored ? [anchored.base] : basesOf(skill, page).toReversed()).map((from) => {
    const path = pathFrom(from, rest);
    const found = findIgnoringCase(skill, path);
    return { file, path, base: from, prefix, found, isExact: found === path && !file.includes('\\') };
  });
  // A bare word, such as (url), stands for a link in an example.
  // So does an address on a site, such as (docs/api/client), unless it starts in one of the skill's folders.
  const [top = ''] = rest.split('/');
  const isFileName =
    /\.\w{1,8}$|\/$/.test(file) || (file.includes('/') && skill.files.kindOf(pathFrom(base, top)) !== undefined);
  // A hidden folder that the skill lacks is one that it keeps in the user's project.
  const isInProject = /^\.\w/.test(top) && file.includes('/') && !skill.files.kindOf(pathFrom(base, top));
  const isDead = isFileName && !isInProject && !isBorrowed(skill) && !SHOWS_SAMPLE_SKILLS.test(skill.name);
  return targets.find(({ found }) => found) ?? (isDead ? targets[0] : undefined);
}
