// What an agent's workspace starts with, as a flat list whose digest is that of the content.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { folderNameOf } from '../../agents/firing';
import { digestOf, digestOfBytes } from '../../base/digest';
import { memoize } from '../../base/memoize';
import { reachableFrom } from '../../execution/gate';
import type { Fixture } from '../../library/eval-case';
import { isInWorkspace } from '../../library/example-problems';
import { examplesOf } from '../../library/examples';
import { disk } from '../../library/files/disk';
import type { Library } from '../../library/library';
import { sideEffectsOf } from '../../library/side-effects';
import { EXAMPLES_FOLDER, INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { holdsCases, isLocalFile, isReport, usesFile } from '../../library/withheld';
import { basename, dirname, isInside } from '../../protocol/paths';

const MOST_FILES = 20_000;
/** Files of a size that people edit are held in memory, so that an edit during an eval reaches none of its runs. */
const LARGEST_COPY = 1_000_000;
const STAND_IN = 'This skill has side effects and is switched off here. Do nothing, and tell the user so.\n';

export type WorkspaceFile = Fixture & { digest: string };

/** A skill or a fixture that cannot be put into a workspace. */
export class CannotInstall extends Error {}

/** What to digest for a list of files, whose bytes already have a digest each. */
export const contentOf = (files: WorkspaceFile[]): string[] => files.map(({ to, digest }) => `${to} ${digest}`).sort();

/** Without anything that gives away what is expected. */
export const filesOf = memoize((skill: Skill): WorkspaceFile[] => {
  const fixtures = examplesOf(skill).flatMap((example) => example.fixtures);
  const isHidden = (path: string): boolean => {
    if (isLocalFile(path) || holdsCases(skill, path)) return true;
    const isFile = disk.kindOf(path) === 'file';
    if (isInside(path, `${skill.folder}/${EXAMPLES_FOLDER}`)) {
      // Many skills keep material here. What they do not name may be a draft of an example.
      if (fixtures.some((fixture) => isInside(path, fixture)) || (isFile && !usesFile(skill, path))) return true;
    } else if (basename(path) === EXAMPLES_FOLDER && existsSync(`${dirname(path)}/${INSTRUCTIONS_FILE}`)) return true;
    return isFile && isReport(path, () => readFileSync(path, 'utf8'));
  };
  return flattened(skill, { from: skill.folder, to: folderNameOf(skill.name) }, isHidden);
});

/** It competes for questions as the skill does, but can do nothing. */
function standInFor(skill: Skill): WorkspaceFile[] {
  const frontMatter = ['name', 'description'] as const;
  const text = `---\n${frontMatter.map((key) => `${key}: ${JSON.stringify(skill[key])}\n`).join('')}---\n${STAND_IN}`;
  return flattened(skill, { to: `${folderNameOf(skill.name)}/${INSTRUCTIONS_FILE}`, text });
}

export function flattened(skill: Skill, fixture: Fixture, isHidden?: (path: string) => boolean): WorkspaceFile[] {
  if ('text' in fixture) return [{ ...fixture, digest: digestOf(fixture.text) }];
  const files: WorkspaceFile[] = [];
  const visit = (from: string, to: string, above: string[]): void => {
    const real = disk.realPath(from);
    const stats = statSync(from, { throwIfNoEntry: false });
    if (!stats || above.includes(real)) return;
    // Packages are linked rather than copied, and an installation changes their folder's time.
    if (basename(from) === 'node_modules') return void files.push({ from, to, digest: String(stats.mtimeMs) });
    if (!isInWorkspace(skill, from))
      throw new CannotInstall(t('{0} leads outside the workspace, so it is not given to an agent.', from));
    if (files.length >= MOST_FILES)
      throw new CannotInstall(t('{0} has more than {1} files.', fixture.from, MOST_FILES));
    if (stats.isFile()) {
      const bytes = readFileSync(from);
      const digest = digestOf(digestOfBytes(bytes), stats.mode & 0o100);
      files.push({ from, to, digest, copy: bytes.length <= LARGEST_COPY ? { bytes, mode: stats.mode } : undefined });
    }
    for (const { name } of disk.list(from))
      if (!isHidden?.(`${from}/${name}`))
        visit(`${from}/${name}`, to === '.' ? name : `${to}/${name}`, [...above, real]);
  };
  try {
    visit(fixture.from, fixture.to, []);
  } catch (error) {
    throw new CannotInstall((error as Error).message);
  }
  return files;
}

/** The library as one arm has it. */
export interface Installation {
  skills: string[];
  files: WorkspaceFile[];
  digest: string;
}

/** The whole library, with `version` in the tested skill's place. Any skill may fire, but consent covers only its reach. */
export function install(
  tested: Skill,
  version: Skill | undefined,
  library: Library,
  skillsFolder: string,
): Installation {
  const allowed = [tested, version ?? []].flat().flatMap((each) => reachableFrom(each, library));
  const others = library.active().filter(({ name, instructions }) => instructions && name !== tested.name);
  const skills = [...others, ...(version ? [version] : [])];
  const files = skills
    .flatMap((skill) =>
      sideEffectsOf(skill) === 'writes' && !allowed.includes(skill) ? standInFor(skill) : filesOf(skill),
    )
    .map((file) => ({ ...file, to: `${skillsFolder}/${file.to}` }));
  return { skills: skills.map(({ name }) => name), files, digest: digestOf(contentOf(files)) };
}
