import { cp, readFile, realpath, stat } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { normalize, resolve } from 'pathe';
import { withScratch } from '../matching/scratch';
import { isInWorkspace } from '../skill/example-problems';
import { isInside } from '../text/source';
import { RUN_LIMITS } from './limits';
import { Refusal, type CallRequest } from './request';

/** Links are copied as the files they point at, so that nothing a skill writes can reach the original. */
export async function copyFixtures({ skill, fixtures = [] }: CallRequest, folder: string): Promise<void> {
  for (const { from, to } of fixtures) {
    const target = resolve(folder, to);
    if (!isInside(target, folder) || fixtures.some((other) => other.to === to && other.from !== from))
      throw new Refusal(t('The fixture {0} has no place of its own in the scratch folder. Rename it.', to));
    const real = skill.files.realPath(from);
    const filter = (source: string): boolean => {
      const path = normalize(source);
      if (isInside(skill.files.realPath(path), real) || isInWorkspace(skill, path)) return true;
      throw new Refusal(t('The fixture {0} lies outside the workspace. Copy it into examples/.', path));
    };
    await cp(from, target, { recursive: true, dereference: true, filter }).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof Refusal) throw error;
      throw new Refusal(t('The fixture {0} cannot be copied ({1}).', to, String(error.code)));
    });
  }
}

/** The text of those that are files inside the folder. A pipe or a link to elsewhere counts as not written. */
export async function readOutputs(names: string[], folder: string): Promise<Record<string, string>> {
  const outputs: [string, string][] = [];
  for (const name of names) {
    const path = await realpath(resolve(folder, withScratch(name, folder))).then(normalize, () => undefined);
    const stats = path && isInside(path, folder) ? await stat(path) : undefined;
    if (!path || !stats?.isFile()) continue;
    if (stats.size > RUN_LIMITS.resultBytes)
      throw new Refusal(t('The output {0} is over {1} MB, too large to compare.', name, RUN_LIMITS.resultBytes / 1e6));
    outputs.push([name, new TextDecoder().decode(await readFile(path)).replace(/\r\n?/g, '\n')]);
  }
  return Object.fromEntries(outputs);
}
