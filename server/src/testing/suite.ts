import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import { memoize } from '../base/memoize';
import type { RunOptions } from '../execution/call';
import { mayWrite, reachableFrom } from '../execution/gate';
import type { Runner } from '../execution/runner';
import { exampleProblems } from '../library/example-problems';
import { examplesOf, type Example } from '../library/examples';
import type { Library } from '../library/library';
import { blockingProblem } from '../library/manifest-problems';
import { sideEffectsOf } from '../library/side-effects';
import type { Skill } from '../library/skill';
import { suiteFilesOf } from '../library/suites';
import type { Workspace } from '../library/workspace';
import { basename } from '../protocol/paths';
import { testIdOf, type TestId, type TestKind, type TestResult } from '../protocol/results';
import { modelResult, type ModelRun } from './model/chain';
import { SuiteRun } from './own-suite';
import { probesOf, runProbe } from './probes';
import { estimateFor, planTriggerTests, type TriggerCase } from './triggers';
import { exampleRequest, hasExpectation, verdictOf, type Verdict } from './verdict';

/** Skills mostly wait, so even a small machine runs several. */
export const SKILLS_AT_ONCE = Math.max(4, availableParallelism());

export interface SuiteOptions extends RunOptions {
  /** All of the workspace's if absent. */
  skills?: Skill[];
  /** Runs and triggers if absent. */
  kinds?: TestKind[];
  /** Asked once about each test, in the order of the files. A suite's file is asked about first, and stands for all its tests. */
  select?: (test: TestId) => boolean;
  /** Judges triggers with a model, in place of the offline estimates. */
  model?: Omit<ModelRun, 'runExample' | 'signal'>;
  /** A folder for the files that the examples write, in which each gets one of its own. */
  keepIn?: string;
  onPlan?: (tests: TestId[]) => void;
  onStart?: (test: TestId) => void;
  onResult?: (result: TestResult) => void;
}

/** One test, or the chosen tests of one file of a suite. */
interface Turn {
  ids: TestId[];
  run(): Promise<TestResult[]>;
}

interface Test {
  id: TestId;
  run(): Promise<TestResult>;
}

/**
 * Runs skills side by side. A skill's own tests take turns, since they may share a file or a port, unless it declares
 * that it has no side effects. Results are in the order of the files.
 */
export async function runSuite(
  runner: Runner,
  workspace: Workspace,
  options: SuiteOptions = {},
): Promise<TestResult[]> {
  const { skills = workspace.skills, kinds = ['run', 'trigger'], select = () => true } = options;
  const queues = skills.flatMap((skill) => {
    const library = workspace.libraryOf(skill);
    const turns = testsOf(runner, skill, library, kinds, options)
      .filter(({ id }) => kinds.includes(id.kind) && select(id))
      .map(({ id, run }): Turn => ({ ids: [id], run: async () => [await run()] }));
    const suites = kinds.includes('suite') ? suiteTurns(runner, skill, library, options) : [];
    const reached = reachableFrom(skill, library, { callbacks: skill.config.callbacks });
    const isIndependent = !options.debug && reached.every((each) => sideEffectsOf(each) === 'none');
    // The files of a suite share the skill's folder.
    return isIndependent ? [...turns.map((turn) => [turn]), suites] : [[...turns, ...suites]];
  });
  options.onPlan?.(queues.flat().flatMap(({ ids }) => ids));

  const runInTurn = async (turns: Turn[]): Promise<TestResult[]> => {
    const results: TestResult[] = [];
    for (const { ids, run } of turns) {
      for (const id of ids) options.onStart?.(id);
      for (const result of await run()) {
        results.push(result);
        options.onResult?.(result);
      }
    }
    return results;
  };
  return (await pLimit(SKILLS_AT_ONCE).map(queues, runInTurn)).flat();
}

function testsOf(runner: Runner, skill: Skill, library: Library, kinds: TestKind[], options: SuiteOptions): Test[] {
  const runOnce = memoize((example: Example) => runExample(runner, skill, library, example, options));
  const runs = examplesOf(skill)
    .filter((example) => example.expectsRun || exampleProblems(skill, example).length > 0)
    .map((example) => ({ id: testIdOf(skill, 'run', example.id, example.name), run: () => runOnce(example) }));
  const probes = kinds.includes('probe') ? probesOf(skill, library) : [];
  return [
    ...runs,
    ...triggerTests(skill, library, options, runOnce),
    ...probes.map((probe) => ({ id: probe.id, run: () => runProbe(runner, probe, options) })),
  ];
}

function suiteTurns(runner: Runner, skill: Skill, library: Library, options: SuiteOptions): Turn[] {
  const isSelected = ({ id }: { id: string }): boolean => options.select?.(testIdOf(skill, 'suite', id)) ?? true;
  return suiteFilesOf(skill).flatMap((file) => {
    const chosen = isSelected(file) ? undefined : file.tests.filter(isSelected);
    if (chosen?.length === 0) return [];
    const listed = chosen ?? (file.tests.length > 0 ? file.tests : [file]);
    return {
      ids: listed.map(({ id }) => testIdOf(skill, 'suite', id)),
      run: () => new SuiteRun(skill, file, chosen, options).run(runner, library),
    };
  });
}

async function runExample(
  runner: Runner,
  skill: Skill,
  library: Library,
  example: Example,
  { signal, allowSideEffects, python, debug, keepIn }: SuiteOptions,
): Promise<TestResult> {
  const id = testIdOf(skill, 'run', example.id, example.name);
  const obstacle = obstacleTo(skill, example);
  if (obstacle) return { ...id, ...obstacle, durationMs: 0 };
  if (!hasExpectation(example)) {
    const message = t('There is nothing to compare. Add a value to result, or outputs, exit or stderr.');
    return { ...id, status: 'skipped', message, durationMs: 0 };
  }
  const called = await runner.call({
    ...exampleRequest(skill, library, example),
    signal,
    allowSideEffects,
    python,
    debug,
    keepIn: keepIn && `${keepIn}/${randomUUID()}`,
  });
  const { report: call } = called;
  return { ...id, ...(await verdictOf(skill, example, called)), durationMs: call.durationMs, call };
}

/** Why an example cannot be run at all. */
export function obstacleTo(skill: Skill, example: Example): Verdict | undefined {
  const problems = exampleProblems(skill, example).map(({ message, location }) => {
    const line = skill.files.read(location.path)?.text.slice(0, location.start).split('\n').length ?? 1;
    return `${message} (${basename(location.path)}:${line})`;
  });
  if (problems.length > 0) return { status: 'errored', message: problems.join('\n') };
  if (example.entry || blockingProblem(skill)) return undefined;
  return { status: 'skipped', message: t('This skill has no code to run. To test a script, name it in entry.') };
}

function triggerTests(
  skill: Skill,
  library: Library,
  { model, signal }: SuiteOptions,
  runOnce: (example: Example) => Promise<TestResult>,
): Test[] {
  const { cases, decided } = planTriggerTests(skill);
  // A skill that writes must not run twice for one example, nor with parameters that a model made up.
  const runForModel = (_: Skill, filled: Example): Promise<TestResult> => {
    const writes = mayWrite(skill, library, filled.stubs);
    return runOnce((writes && examplesOf(skill).find(({ id }) => id === filled.id)) || filled);
  };
  const judge = async (test: TriggerCase): Promise<TestResult> =>
    model
      ? modelResult(skill, library, test, { ...model, signal, runExample: runForModel })
      : estimateFor(skill, library, test);
  return [
    ...cases.map((test) => ({ id: testIdOf(skill, 'trigger', test.id, test.name), run: () => judge(test) })),
    ...decided.map((result) => ({ id: result, run: async () => result })),
  ];
}
