// What an author may have meant by a path that leads nowhere.
import { groupedBy } from '../../base/groups';
import { nearMiss } from '../../base/names';
import type { Location, Span } from '../../base/source';
import type { PageCommand } from '../../library/bundle/commands';
import { pagesOf } from '../../library/bundle/paths';
import { bundledFilesOf, entriesIn } from '../../library/bundle/skill-files';
import { isGitIgnored } from '../../library/discovery';
import type { Instructions } from '../../library/instructions';
import { isInstructionsFileName, type Skill } from '../../library/skill';
import { ancestorsOf, basename, childOf, dirname, isInside, relative, resolve } from '../../protocol/paths';

/** It lies where a build puts things, or git ignores it, and not just because it ignores the whole skill. */
export function mayBeBuilt({ config, files, folder }: Skill, path: string): boolean {
  if (config.isUntrusted) return false;
  return (
    /(?:^|\/)dist\//.test(relative(folder, path)) || (isGitIgnored(path, files) && !isGitIgnored(`${folder}/`, files))
  );
}

/** What a template shows in place of a real path. */
export function isPlaceholder(path: string): boolean {
  return (
    /[{}<>$*[\]…|]|\.\.\.|path\/to\/|\bx{2,}\b|\b(?:YYYY|NNN)/i.test(path) ||
    /^(?:SCRIPTS|REFERENCES|ASSETS)\/|-ID\./.test(path)
  );
}

/** A name that a lesson makes up, such as `scripts/my_script.py`. */
export function isStandIn(path: string): boolean {
  return /(?:^|[/_-])(?:foo|bar|baz|my|your|some|example|name)\d?[/._-]|(?:^|\/)(?:file(?:name)?|script|tool|topic|[xy])\d?\./i.test(
    path,
  );
}

/** The paths in such a page belong to whatever is made from it, to another project, or to another time. */
export function isSample({ folder }: Skill, { source }: Instructions): boolean {
  return /(?:^|\/)(?:assets|evals?|tests?|fixtures?|vendor|sources|third.party)\/|upstream\/|template|example|sample|changelog|contributing|improvements|history|devlog|roadmap|todo|\b20\d\d-\d\d-\d\d/i.test(
    relative(folder, source.path),
  );
}

/** Where SKILL.md links to a page elsewhere, its paths were written for that place, and are checked there if at all. */
export function isBorrowed({ instructions, entries, files, folder }: Skill): boolean {
  if (!instructions || !entries.some(({ name, isLink }) => isLink && isInstructionsFileName(name))) return false;
  return !isInside(files.realPath(instructions.source.path), files.realPath(folder));
}

const CALLS_WRONG =
  /^[^\p{L}]*?(?:[❌✗🚫]|(?:incorrect|wrong|bad|invalid|don't|do not|never|avoid|anti-?pattern)\b|error:|错误|反例|禁止|不要)/iu;

/** The last line of comment in a block before an offset. */
export function commentAbove(text: string, code: Span, offset: number): string {
  const comments = text.slice(code.start, offset).match(/^[ \t]*#.*/gm);
  return comments?.at(-1) ?? '';
}

/** The comment above a command, or else the line above its block, says that it is what not to do. */
export function isShownAsWrong(skill: Skill, { code, location }: PageCommand): boolean {
  const text = pagesOf(skill).find(({ source }) => source.path === code.path)?.source.text ?? '';
  const above = text
    .slice(Math.max(0, code.start - 300), code.start)
    .trimEnd()
    .split(/\s*\n/);
  const comment = commentAbove(text, code, location.start);
  if (CALLS_WRONG.test(comment)) return true;
  // A sentence may forbid one thing in order to bring in the right one, so only a label counts.
  const label = (code.isSpan ? above.at(-1) : above.at(-2)) ?? '';
  return CALLS_WRONG.test(label) && /^\s*#|^.{0,30}$/.test(label) && !/correct|right|good|正确|[✅✓]/i.test(comment);
}

export function isInSample(skill: Skill, { path }: Location): boolean {
  return pagesOf(skill).some((page) => page.source.path === path && isSample(skill, page));
}

interface WrongPath {
  path: string;
  /** The file that differs from it only in letter case. */
  found: string | undefined;
  location: Location;
}

export function meantBy(skill: Skill, { found, path, location }: WrongPath): string | undefined {
  return found ?? likelyFile(skill, path, location.path);
}

const MOST_SEPARATE_CAUSES = 3;

/** Paths have one cause if they share a wrong or absent folder, or if their page names many files that are nowhere. */
export function causesAmong(skill: Skill, all: WrongPath[]): (wrong: WrongPath) => string {
  const lost = all.filter((wrong) => !meantBy(skill, wrong));
  const stalePages = groupedBy(lost, ({ location }) => location.path)
    .filter((places) => new Set(places.map(({ path }) => path)).size > MOST_SEPARATE_CAUSES)
    .map(([{ location }]) => location.path);
  return (wrong) => {
    const [path, meant] = [wrong.path, meantBy(skill, wrong)];
    if (meant) return basename(meant) === basename(path) ? `${dirname(path)}\n${dirname(meant)}` : path;
    if (stalePages.includes(wrong.location.path)) return wrong.location.path;
    // Files under an absent `scripts/` may each be still to write. A deeper folder was left behind whole.
    const absent = [...ancestorsOf(path)].findLast(
      (folder) =>
        isInside(dirname(folder), skill.folder) && dirname(folder) !== skill.folder && !skill.files.kindOf(folder),
    );
    return absent ?? path;
  };
}

/** A file of nearly that name in that folder, or of that name in another of the skill's folders. No page means itself. */
export function likelyFile(skill: Skill, path: string, namedIn: string): string | undefined {
  const neighbours = entriesIn(skill, dirname(path)).flatMap(({ name }) =>
    childOf(dirname(path), name) === namedIn ? [] : name,
  );
  const slip = nearMiss(basename(path), neighbours);
  if (slip) return childOf(dirname(path), slip);
  if (/^(?:skill|readme)\.md$/i.test(basename(path))) return undefined;
  const moved = bundledFilesOf(skill).find((each) => each !== namedIn && each.endsWith(`/${basename(path)}`));
  return moved ?? elsewhereInPlugin(skill, path);
}

const MOST_SIBLINGS = 50;

/** A skill that was moved into a plugin, or split from another, may have left its files at the top or in that one. */
function elsewhereInPlugin(skill: Skill, path: string): string | undefined {
  const { plugin, folder, files } = skill;
  if (!plugin || !isInside(path, folder)) return undefined;
  const within = (bases: string[]): string[] =>
    bases.map((base) => resolve(base, relative(folder, path))).filter((each) => files.kindOf(each) === 'file');
  const siblings = entriesIn(skill, dirname(folder));
  const isSought = !files.kindOf(dirname(path)) && siblings.length <= MOST_SIBLINGS;
  const inSiblings = isSought ? within(siblings.map(({ name }) => childOf(dirname(folder), name))) : [];
  return within([plugin.root])[0] ?? (inSiblings.length === 1 ? inSiblings[0] : undefined);
}
