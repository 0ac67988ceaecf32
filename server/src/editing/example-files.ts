// Gives a recorded example its own copies of the files that it names, so that it points at nothing live.
import { t } from '@vscode/l10n';
import type { FileCopy, Refusal } from '../base/changes';
import { maskSecrets, secretsIn } from '../base/secrets';
import { isValues, type Values } from '../base/values';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import { basename, extname, isInside, relative } from '../protocol/paths';

/** For examples whose `files` and `$file` hold absolute paths. `folder` is that of the file that they go to. */
export function withOwnFiles(
  skill: Skill,
  examples: Values[],
  folder: string,
): { examples: Values[]; copies: FileCopy[] } {
  const copies: FileCopy[] = [];
  const isTaken = (path: string): boolean =>
    Boolean(skill.files.kindOf(path)) || copies.some(({ to }) => isInside(to, path));
  const placed = examples.map((example) => {
    // Functions share one examples/, so each keeps its files in the folder of its name.
    const isShared = skill.registration && folder === `${skill.home}/${EXAMPLES_FOLDER}`;
    const stem = `${folder}/${isShared ? `${basename(skill.folder)}/` : ''}${stemOf(example)}`;
    let own = stem;
    for (let number = 2; isTaken(own); number++) own = `${stem}-${number}`;
    const copy = (from: string, to: string): string => {
      if (isAmongExamples(skill, from)) return relative(folder, from);
      copies.push(...filesIn(skill, from).map((file) => ({ from: file, to: to + file.slice(from.length) })));
      return relative(folder, to);
    };
    const files = mapValues(example.files, (from, name) => copy(String(from), `${own}/input/${name}`));
    const outputs = mapValues(example.outputs, (expected, name) =>
      isValues(expected) && typeof expected.$file === 'string'
        ? { ...expected, $file: copy(expected.$file, `${own}/expected/${name}`) }
        : expected,
    );
    return { ...example, ...(files && { files }), ...(outputs && { outputs }) };
  });
  return { examples: placed, copies };
}

/** Such a file is the author's own fixture already, and is not copied. */
export function isAmongExamples({ home, files }: Skill, path: string): boolean {
  const examples = `${home}/${EXAMPLES_FOLDER}`;
  // Neither the folder itself, which each save changes, nor a link to a live file.
  return isInside(path, examples) && files.realPath(path).startsWith(`${files.realPath(examples)}/`);
}

/** A copy would bring the secret into the repository. */
export function secretAmong(skill: Skill, fixtures: string[]): Refusal | undefined {
  const path = filesToCopy(skill, fixtures).find((each) => {
    const text = skill.files.read(each)?.text ?? '';
    return /^\.env(\.local)?$/.test(basename(each)) || maskSecrets(text, secretsIn(process.env)) !== text;
  });
  return path ? secretIn(path) : undefined;
}

export function filesToCopy(skill: Skill, fixtures: string[]): string[] {
  return fixtures.filter((each) => !isAmongExamples(skill, each)).flatMap((each) => filesIn(skill, each));
}

export function secretIn(path: string): Refusal {
  return {
    refusal: t(
      '{0} seems to hold a key, token or password, so it is not copied. If that is made up, put the file in examples/ yourself and attach it from there.',
      basename(path),
    ),
  };
}

/** The file itself, or all that a folder holds. */
export function filesIn(skill: Skill, path: string): string[] {
  if (skill.files.kindOf(path) !== 'folder') return [path];
  // A link to a folder may lead in a circle.
  return skill.files
    .list(path)
    .flatMap(({ name, isFolder, isLink }) => (isFolder && isLink ? [] : filesIn(skill, `${path}/${name}`)));
}

function stemOf({ entry }: Values): string {
  return typeof entry === 'string' ? basename(entry, extname(entry)) : 'files';
}

function mapValues(map: unknown, change: (value: unknown, key: string) => unknown): Values | undefined {
  if (!isValues(map)) return undefined;
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
}
