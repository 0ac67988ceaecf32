import { resolve } from 'pathe';
import { onTestFinished, vi } from 'vitest';
import { Reaper } from '../../server/src/execution/reaper';
import { openWorkspace } from '../../server/src/library/workspace';
import { Evaluation, type EvalRunOptions } from '../../server/src/testing/eval/evaluation';
import { planEval, type EvalOptions } from '../../server/src/testing/eval/plan';
import { temporaryFolder, type Files } from '../support/library';

export const FAKE_AGENT = `"${process.execPath}" "${resolve(import.meta.dirname, '../support/fake-agent.mjs')}"`;

/** The fake agent loads it for any question about `topic`, and follows the directives in `body`. */
export function skill(name: string, topic: string, body: string, examples?: string, fields = ''): Files {
  return {
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: For ${topic}.\n${fields}---\n${body}\n`,
    ...(examples && { [`skills/${name}/examples/cases.yaml`]: examples }),
  };
}

export function library(...parts: Files[]) {
  const [folder, home] = [temporaryFolder(Object.assign({}, ...parts)), temporaryFolder()];
  const reaper = new Reaper();
  vi.stubEnv('SKILLWRIGHT_HOME', home);
  onTestFinished(() => reaper.dispose().finally(vi.unstubAllEnvs));
  return {
    folder,
    home,
    async evaluate(options: Partial<EvalOptions> & EvalRunOptions = {}, afterPlanning = () => {}) {
      const plan = await planEval(openWorkspace([folder]), reaper, {
        agents: [{ command: FAKE_AGENT }],
        runs: 1,
        against: 'none',
        ...options,
      });
      afterPlanning();
      return {
        ...(await new Evaluation(plan, reaper, { mayRunUnconfined: true, ...options }).run()),
        outline: plan.outline,
      };
    },
  };
}
