import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { cp, lstat, readFile, realpath, stat } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { RUN_LIMITS } from '../base/limits';
import { isInWorkspace } from '../library/example-problems';
import { withScratch } from '../library/scratch';
import { isInside, normalize, resolve } from '../protocol/paths';
import { CallRefused, type CallRequest, type WrittenFiles } from './call';

/** Links are copied as the files they point at, so that nothing a skill writes can reach the original. */
export async function copyFixtures({ skill, fixtures = [] }: CallRequest, folder: string): Promise<void> {
  for (const { from, to } of fixtures) {
    const target = resolve(folder, to);
    if (!isInside(target, folder) || fixtures.some((other) => other.to === to && other.from !== from))
      throw new CallRefused(t('The fixture {0} has no place of its own in the scratch folder. Rename it.', to));
    const real = skill.files.realPath(from);
    const filter = (source: string): boolean => {
      const path = normalize(source);
      if (isInside(skill.files.realPath(path), real) || isInWorkspace(skill, path)) return true;
      throw new CallRefused(t('The fixture {0} lies outside the workspace. Copy it into examples/.', path));
    };
    await cp(from, target, { recursive: true, dereference: true, filter }).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof CallRefused) throw error;
      throw new CallRefused(t('The fixture {0} cannot be copied ({1}).', to, String(error.code)));
    });
  }
}

export async function readOutputs({ outputs: names = [] }: CallRequest, folder: string): Promise<WrittenFiles> {
  const outputs: [string, string][] = [];
  const others: string[] = [];
  for (const name of names) {
    const written = resolve(folder, withScratch(name, folder));
    const path = await realpath(written).then(normalize, () => undefined);
    const stats = path && isInside(path, folder) ? await stat(path) : undefined;
    if (stats?.isFile() && stats.size > RUN_LIMITS.resultBytes)
      return {
        texts: {},
        others,
        fault: t('The output {0} is over {1} MB, too large to compare.', name, RUN_LIMITS.resultBytes / 1e6),
      };
    if (path && stats?.isFile()) outputs.push([name, textOf(await readFile(path))]);
    else if (await lstat(written).catch(() => undefined)) others.push(name);
  }
  return { texts: Object.fromEntries(outputs), others };
}

/** Every byte that is not UTF-8 reads as the same character, so a digest keeps two such files from matching. */
function textOf(bytes: Buffer): string {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (isUtf8(bytes)) return text;
  return text.replace('\ufffd', `[not UTF-8: ${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}]$&`);
}
