import { Environments } from '../../execution/environments/environments';
import { environmentsFor, environmentToBuild, type EnvironmentToBuild } from '../../execution/environments/needs';
import type { Runtime } from '../../execution/launch';
import type { Skill } from '../../library/skill';
import type { Arm } from '../../protocol/evals';
import type { EvalOptions } from './plan';

/** Undefined for a skill that declares no package, and an error where its build failed. */
export type ArmRuntimes = Record<Arm, Runtime | Error | undefined>;

/** Finds the packages for the agent's shell. */
export class Shells {
  readonly unbuilt: EnvironmentToBuild[] = [];

  constructor(private readonly options: Pick<EvalOptions, 'python' | 'install' | 'signal'>) {}

  /** A baseline with no skill has the same packages, so that a gain is the skill's and not theirs. */
  async forArms(skill: Skill, old: Skill | undefined): Promise<ArmRuntimes> {
    const python = this.options.python?.(skill);
    const current = await this.runtimeOf(skill, python);
    const unbuilt = this.options.install ? undefined : await environmentToBuild(skill, { python });
    if (unbuilt && !unbuilt.isShared) this.unbuilt.push(unbuilt);
    const isAlike = !old || declaredBy(old, python) === declaredBy(skill, python);
    return { with: current, without: isAlike ? current : await this.runtimeOf(old, python) };
  }

  private async runtimeOf(skill: Skill, python: string | undefined): Promise<ArmRuntimes[Arm]> {
    if (environmentsFor(skill, { python }).length === 0) return undefined;
    const environments = new Environments(this.options.install);
    try {
      const runtime = await environments.prepare(skill, { python }, this.options.signal);
      return runtime.python || runtime.nodeModules ? runtime : undefined;
    } catch (error) {
      return error as Error;
    } finally {
      await environments.dispose();
    }
  }
}

/** An old version lies in another folder, away from any .venv, so only what it declares is compared. */
function declaredBy(skill: Skill, python: string | undefined): string {
  const packages = environmentsFor(skill, { python }).flatMap((environment) => environment.packages);
  return packages.map(({ name, requirement }) => `${name} ${requirement}`).join('\n');
}
