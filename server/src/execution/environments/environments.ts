import { once } from 'node:events';
import { t } from '@vscode/l10n';
import { getOrCreate, memoize } from '../../base/memoize';
import type { Skill } from '../../library/skill';
import { CallRefused } from '../call';
import { pythonChosenFor } from '../interpreters';
import type { Runtime } from '../launch';
import type { BuildOptions } from './build';
import { environmentsFor, ifLacking, type EnvironmentToBuild, type Need } from './needs';
import { builtFolderOf } from './store';

/** How long a failed build is remembered, so that a run of many examples tries once, and a server tries again. */
const FAILURE_KEPT_MS = 60_000;

/** Permission to install, and where the installer's output goes. */
export type Install = Pick<BuildOptions, 'onOutput'>;

const surveysOf = memoize<Skill, Map<string, Promise<EnvironmentToBuild | undefined>>>(() => new Map());

/** Chooses where a skill's code finds its packages: its own interpreter if that has them, else a built environment. */
export class Environments {
  private readonly builds = new Map<string, Promise<void>>();
  private readonly stop = new AbortController();

  constructor(private readonly install?: Install) {}

  /** Throws CallRefused if a build fails, or the signal aborts during one. */
  async prepare(skill: Skill, need: Need, signal?: AbortSignal): Promise<Runtime & { isBuilt?: true }> {
    let runtime: Runtime & { isBuilt?: true } = { python: pythonChosenFor(skill, need.python) };
    for (const environment of environmentsFor(skill, need)) {
      const { key, ecosystem } = environment;
      if (!this.install && !builtFolderOf(key)) continue;
      const lacking = await getOrCreate(surveysOf(skill), key, () => ifLacking(skill, environment));
      if (!lacking) continue;
      if (!builtFolderOf(key)) await unlessAborted(this.build(lacking), signal);
      const folder = builtFolderOf(key);
      const built = ecosystem === 'python' ? { python: folder } : { nodeModules: `${folder}/node_modules` };
      if (folder) runtime = { ...runtime, ...built, isBuilt: true };
    }
    return runtime;
  }

  /** Ends the builds that are running, and leaves nothing of them. */
  async dispose(): Promise<void> {
    this.stop.abort();
    await Promise.allSettled(this.builds.values());
  }

  /** Calls share a build, so it goes on when one of them is cancelled. */
  private build(environment: EnvironmentToBuild): Promise<void> {
    const forget = (): boolean => this.builds.delete(environment.key);
    return getOrCreate(this.builds, environment.key, () => {
      const options = { ...this.install, signal: this.stop.signal };
      const built = import('./build').then(({ buildEnvironment }) => buildEnvironment(environment, options));
      built.then(forget, () => setTimeout(forget, FAILURE_KEPT_MS).unref());
      return built;
    });
  }
}

async function unlessAborted(work: Promise<void>, signal: AbortSignal | undefined): Promise<void> {
  const done = new AbortController();
  if (!signal?.aborted)
    await Promise.race([work, ...(signal ? [once(signal, 'abort', { signal: done.signal })] : [])]).finally(() =>
      done.abort(),
    );
  if (signal?.aborted) throw new CallRefused(t('The run was cancelled.'));
}
