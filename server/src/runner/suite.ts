import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Library } from '../library/library';
import type { TestId, TestKind, TestResult } from '../protocol/results';
import { planTriggerTests } from '../routing/cases';
import { modelResults, type ModelRun } from '../routing/chain/model-results';
import { triggerResults } from '../routing/trigger-results';
import { exampleProblems, expectsRun } from '../skill/example-problems';
import { examplesOf, type Example } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { lazy, memoize } from '../text/memoize';
import type { Values } from '../text/values';
import type { Workspace } from '../workspace/workspace';
import { probesOf, runProbe } from './probes';
import type { RunOptions } from './request';
import { runExample, runIdOf } from './run-example';
import type { Runner } from './runner';
import { mayWrite } from './side-effect-gate';

/** Skills mostly wait, so even a small machine runs several. */
export const SKILLS_AT_ONCE = Math.max(4, availableParallelism());

export interface SuiteOptions extends RunOptions {
  /** All of the workspace's if absent. */
  skills?: Skill[];
  /** Runs and triggers if absent. */
  kinds?: TestKind[];
  /** Asked once about each test, in the order of the files. */
  select?: (test: TestId) => boolean;
  /** Judges triggers with a model, in place of the offline estimates. */
  model?: Omit<ModelRun, 'runExample' | 'signal' | 'includes' | 'onResult'>;
  onPlan?: (tests: TestId[]) => void;
  onStart?: (test: TestId) => void;
  onResult?: (result: TestResult) => void;
}

interface Test {
  id: TestId;
  run(): Promise<TestResult | undefined>;
}

/** Runs skills side by side, and each skill's tests in turn on one warm worker. Results are in the order of the files. */
export async function runSuite(
  runner: Runner,
  workspace: Workspace,
  options: SuiteOptions = {},
): Promise<TestResult[]> {
  const { skills = workspace.skills, kinds = ['run', 'trigger'], select = () => true } = options;
  const groups = skills.map((skill) =>
    testsOf(runner, skill, workspace.libraryOf(skill), kinds, options).filter(
      ({ id }) => kinds.includes(id.kind) && select(id),
    ),
  );
  options.onPlan?.(groups.flat().map(({ id }) => id));

  const runInTurn = async (tests: Test[]): Promise<TestResult[]> => {
    const results: TestResult[] = [];
    for (const test of tests) {
      options.onStart?.(test.id);
      const result = await test.run();
      if (!result) continue;
      results.push(result);
      options.onResult?.(result);
    }
    return results;
  };
  return (await pLimit(SKILLS_AT_ONCE).map(groups, runInTurn)).flat();
}

function testsOf(runner: Runner, skill: Skill, library: Library, kinds: TestKind[], options: SuiteOptions): Test[] {
  const runOnce = memoize((example: Example) => runExample(runner, skill, library, example, options));
  const runs = examplesOf(skill)
    .filter((example) => expectsRun(example) || exampleProblems(skill, example).length > 0)
    .map((example) => ({ id: runIdOf(skill, example), run: () => runOnce(example) }));
  const probes = kinds.includes('probe') ? probesOf(skill, library) : [];
  return [
    ...runs,
    ...triggerTests(skill, library, options, runOnce),
    ...probes.map((probe) => ({ id: probe.id, run: () => runProbe(runner, probe, options) })),
  ];
}

function triggerTests(
  skill: Skill,
  library: Library,
  { model, signal }: SuiteOptions,
  runOnce: (example: Example) => Promise<TestResult>,
): Test[] {
  const { cases, settled } = planTriggerTests(skill);
  const estimates = lazy(
    () =>
      new Map(
        triggerResults(skill, library)
          .filter(isTrigger)
          .map((result) => [result.exampleId, result]),
      ),
  );
  // A skill that writes must not run twice for one example, nor with parameters that a model made up.
  const runForModel = (_: Skill, filled: Example): Promise<TestResult> => {
    const writes = mayWrite(skill, library, filled.field?.get('stubs')?.value as Values | undefined);
    return runOnce((writes && examplesOf(skill).find(({ id }) => id === filled.id)) || filled);
  };
  const judge = async (exampleId: string): Promise<TestResult | undefined> => {
    if (!model) return estimates().get(exampleId);
    const includes = ({ id }: { id: string }): boolean => id === exampleId;
    return (await modelResults(skill, library, { ...model, signal, includes, runExample: runForModel })).find(
      isTrigger,
    );
  };
  return [
    ...cases.map(({ id, name }): Test => ({
      id: { skill: skill.name, folder: skill.folder, example: name, exampleId: id, kind: 'trigger' },
      run: () => judge(id),
    })),
    ...settled.map((result) => ({ id: result, run: async () => result })),
  ];
}

function isTrigger({ kind }: TestResult): boolean {
  return kind === 'trigger';
}
