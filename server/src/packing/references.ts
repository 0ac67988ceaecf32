// The links, commands and imports of a skill that lead to a file which its archive would lack.
import { unescape } from 'node:querystring';
import { t } from '@vscode/l10n';
import type { Location } from '../base/source';
import { allScriptCommandsOf, SCRIPT_NAME } from '../library/bundle/commands';
import { basesOf, follow, pagesOf, pathsIn } from '../library/bundle/paths';
import { importedFiles, importsOf, usedScriptsOf } from '../library/bundle/used-scripts';
import { MATERIAL } from '../library/cases/cases';
import { entryOf } from '../library/entry';
import type { Instructions } from '../library/instructions';
import { linksOf } from '../library/markdown';
import { EXAMPLES_FOLDER, INSTRUCTIONS_FILE, type Skill } from '../library/skill';
import type { LeftOutReason } from '../protocol/packing';
import { ancestorsOf, basename, childOf, dirname, isInside, relative } from '../protocol/paths';
import type { Contents } from './contents';
import type { Objection } from './refusals';

interface Reference {
  file: string;
  location: Location;
}

/** The files that the skill needs and the archive would lack, each once. */
export function referenceObjections(skill: Skill, { files, leftOut }: Contents): Objection[] {
  const packed = new Set(files.flatMap(({ path }) => [path, ...ancestorsOf(path)]));
  const reasonOf = (file: string): LeftOutReason | 'outside' | undefined => {
    if (!isInside(file, skill.folder)) return isSkillOrItsPage(skill, file) ? undefined : 'outside';
    if (packed.has(file)) return undefined;
    return [...leftOut].find(([path]) => isInside(file, path) || isInside(path, file))?.[1];
  };
  const pages = pagesOf(skill).filter(({ source }) => packed.has(source.path));
  const scripts = usedScriptsOf(skill).filter(({ path }) => packed.has(path));
  const entry = entryOf(skill);
  const references: Reference[] = [
    ...(entry ? [{ file: entry.path, location: entry.field?.location ?? skill.location }] : []),
    ...pages.flatMap((page) => linkedFiles(skill, page, (file) => reasonOf(file) !== undefined)),
    ...allScriptCommandsOf(skill).map(({ entry: name, script }) => ({
      file: childOf(skill.folder, name),
      location: script,
    })),
    ...scripts
      .flatMap(importsOf)
      .filter(({ isRequired }) => isRequired)
      .flatMap((each) =>
        importedFiles(skill, each)
          .slice(0, 1)
          .map((file) => ({ file, location: each.location })),
      ),
    ...namedFiles(skill).filter(({ file }) => isNeededWhenNamed(relative(skill.folder, file), reasonOf(file))),
  ];
  const objections = new Map<string, Objection>();
  for (const { file, location } of references) {
    const reason = packed.has(location.path) && !objections.has(file) && reasonOf(file);
    if (reason)
      objections.set(file, { rule: 'left-out-file', message: explain(relative(skill.folder, file), reason), location });
  }
  return [...objections.values()];
}

/** A link to another skill names it, which is of use even where the link is dead. */
function isSkillOrItsPage({ files }: Skill, path: string): boolean {
  return basename(path) === INSTRUCTIONS_FILE || files.kindOf(`${path}/${INSTRUCTIONS_FILE}`) !== undefined;
}

/** The page is parsed only if a plain search finds a link to a file that `isMissing`. */
function linkedFiles(skill: Skill, page: Instructions, isMissing: (file: string) => boolean): Reference[] {
  const fileOf = (target: string): string | undefined => {
    const written = unescape(target.replace(/[#?].*/s, ''));
    const file = written ? follow(skill, written, [dirname(page.source.path)])?.found : undefined;
    return file && isMissing(file) ? file : undefined;
  };
  if (
    !Array.from(page.body.matchAll(/\](?:\(|:)\s*(?:<([^>\n]+)>|([^\s)]+))/g)).some(([, a, b]) => fileOf(a ?? b ?? ''))
  )
    return [];
  return linksOf(page).flatMap((link) => {
    const file = fileOf(link.target);
    return file ? { file, location: link } : [];
  });
}

/** The paths in SKILL.md's prose and code that lead to a file. */
function namedFiles(skill: Skill): Reference[] {
  const page = skill.instructions;
  if (!page) return [];
  return pathsIn(page).flatMap((location) => {
    const { found, anchor } = follow(skill, location.written, basesOf(skill, page)) ?? {};
    return found && anchor !== 'unknown' ? { file: found, location } : [];
  });
}

/**
 * A path that is merely named may be the user's own `.env`, an output, the evals of a skill that this one writes, or a
 * test in a list of the skill's files.
 */
function isNeededWhenNamed(name: string, reason: LeftOutReason | 'outside' | undefined): boolean {
  if (reason === 'outside') return basename(name) !== 'README.md' && (name.endsWith('.md') || SCRIPT_NAME.test(name));
  if (reason === 'ignored') return MATERIAL.test(name) || SCRIPT_NAME.test(name) || /^[^/]+\.md$/.test(name);
  if (reason === 'test') return !SCRIPT_NAME.test(name);
  return reason === 'case' && name.startsWith(`${EXAMPLES_FOLDER}/`);
}

function explain(name: string, reason: LeftOutReason | 'outside'): string {
  if (reason === 'outside')
    return t('The skill refers to {0}, which lies outside its folder. Copy it into the folder.', name);
  if (reason === 'local' || reason === 'archive')
    return t('The skill refers to {0}, which is never packed. Remove the reference.', name);
  const why = { test: t('a test'), case: t('an example or eval case'), ignored: t('an ignored file') }[reason];
  return t(
    'The skill refers to {0}, which is left out as {1}. Remove the reference, or pack the file with --keep.',
    name,
    why,
  );
}
