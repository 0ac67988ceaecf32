// The files of a skill that a model may read: a client of `serve` may have no tool of its own for that.
import { escaped } from '../base/patterns';
import { preview, type Values } from '../base/values';
import { CallRefused } from '../execution/call';
import { basesOf, follow, pagesOf, pathsIn } from '../library/bundle/paths';
import { belongsTo, bundledFilesOf } from '../library/bundle/skill-files';
import { isSkillFileName, type Skill } from '../library/skill';
import { holdsCases, isLocalFile } from '../library/withheld';
import { ancestorsOf, isInside, relative } from '../protocol/paths';

/** In characters. Claude Code refuses a tool's answer of over 25,000 tokens. */
const PAGE_LENGTH = 20_000;

/** Those that SKILL.md names, alone or by their folder, or that a page named by it does. Relative to the skill. */
export function referredFilesOf(skill: Skill): string[] {
  const pages = pagesOf(skill);
  const named = pages.flatMap((page) =>
    pathsIn(page).flatMap(({ written }) => follow(skill, written, basesOf(skill, page))?.found ?? []),
  );
  const isMentioned = (path: string): boolean => {
    const own = relative(skill.folder, path);
    const forms = [own, encodeURI(own), ...(own.includes('/') ? [own.replace(/[^/]+$/, '')] : [])];
    return pages.some(({ body }) => forms.some((form) => standsIn(body, form)));
  };
  return [
    ...new Set([...named, ...pages.map(({ source }) => source.path), ...bundledFilesOf(skill).filter(isMentioned)]),
  ]
    .filter((path) => isShared(skill, path))
    .map((path) => relative(skill.folder, path))
    .filter((path) => !isSkillFileName(path))
    .sort();
}

export function readReferredFile(skill: Skill, written: string, offset: number): Values {
  const files = referredFilesOf(skill);
  const found = pagesOf(skill).flatMap((page) => follow(skill, written, basesOf(skill, page))?.found ?? []);
  const file = found.map((path) => relative(skill.folder, path)).find((path) => files.includes(path));
  const source = file === undefined ? undefined : skill.files.read(`${skill.folder}/${file}`);
  if (!source)
    throw new CallRefused(
      `${skill.name} refers to no file ${preview(written)}. It has: ${files.join(', ') || 'none'}.`,
    );
  if (source.fault || source.text.includes('\0'))
    throw new CallRefused(`${file} cannot be given as text. ${source.fault ?? ''} Its path is ${source.path}.`);
  let end = offset + PAGE_LENGTH;
  // Not through the middle of an emoji.
  if ((source.text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
  return {
    name: skill.name,
    file,
    text: source.text.slice(offset, end),
    next_offset: end < source.text.length ? end : undefined,
  };
}

/** Not as the end of a longer name, or as its start. */
const standsIn = (text: string, path: string): boolean =>
  new RegExp(`(?<![\\w-])${escaped(path)}(?![\\p{L}\\p{N}_]|[.-]\\w)`, 'u').test(text);

/** No key file or expected answer, even where SKILL.md names it, and nothing that a link leads out to. */
function isShared(skill: Skill, path: string): boolean {
  const { files, folder } = skill;
  const [real, realFolder] = [files.realPath(path), files.realPath(folder)];
  if (files.kindOf(path) !== 'file' || !belongsTo(skill, path) || !isInside(real, realFolder)) return false;
  return [path, folder + real.slice(realFolder.length)]
    .flatMap((each) => [each, ...ancestorsOf(each)])
    .every((step) => step.length <= folder.length || !(isLocalFile(step) || holdsCases(skill, step)));
}
