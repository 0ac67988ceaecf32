import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { EvalRun } from '../../server/src/protocol/evals';
import { caseVerdictsOf, pairedInterval, summariesOf } from '../../server/src/testing/eval/statistics';

const TRIALS = 2_000;

/** The share of simulated evals whose interval lies above zero. `rates` draws a case's pass rates with and without. */
function shareCalledHelpful(cases: number, runs: number, rates: (random: () => number) => [number, number]) {
  const [source] = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat(999_999)))), {
    seed: 20_270_102,
    numRuns: 1,
  });
  const random = () => (source!.next().value as number) / 1e6;
  const observed = (rate: number) => Array.from({ length: runs }, random).filter((draw) => draw < rate).length / runs;
  const gain = () =>
    rates(random)
      .map(observed)
      .reduce((withSkill, without) => withSkill - without);
  const intervals = Array.from({ length: TRIALS }, () => pairedInterval(Array.from({ length: cases }, gain)));
  return intervals.filter(([low]) => low > 0).length / TRIALS;
}

test.each<[string, (random: () => number) => [number, number]]>([
  ['cases that pass half the time', () => [0.5, 0.5]],
  ['cases of any difficulty', (random) => Array(2).fill(random()) as [number, number]],
  ['cases that it fixes and breaks equally often', (random) => (random() < 0.5 ? [1, 0] : [0, 1])],
])('on %s, a useless skill is called helpful at most 5%% of the time', (_, rates) => {
  const shares = [2, 4, 5, 6, 8, 12, 30].flatMap((cases) =>
    [1, 3].map((runs) => shareCalledHelpful(cases, runs, rates)),
  );
  expect(Math.max(...shares)).toBeLessThanOrEqual(0.05);
});

test('a skill that takes ten cases from 30% to 90% is nearly always called helpful', () => {
  expect(shareCalledHelpful(10, 3, () => [0.9, 0.3])).toBeGreaterThan(0.9);
});

const run = (caseId: number, arm: string, status: string) =>
  ({
    skill: 'a',
    folder: 'a',
    agent: 'x',
    caseId: String(caseId),
    arm,
    status,
    checks: [{ text: 'c', status }],
    message: status,
  }) as EvalRun;

test.each([
  [5, 'passed', 'failed', 'helps'],
  [5, 'failed', 'passed', 'hurts'],
  [4, 'passed', 'failed', 'unclear'],
  [9, 'passed', 'passed', 'unclear'],
  [9, 'passed', 'errored', 'unclear'],
  [9, 'passed', 'skipped', 'unclear'],
])('%i cases that are %s with the skill and %s without: %s', (count, withSkill, without, verdict) => {
  const runs = Array.from({ length: count }, (_, index) => [
    run(index, 'with', withSkill),
    run(index, 'without', without),
  ]);
  expect(summariesOf(runs.flat())).toMatchObject([{ verdict }]);
});

test('cases that share their conversations count as one', () => {
  const runs = [0, 1, 2, 3, 4].flatMap((index) => [run(index, 'with', 'passed'), run(index, 'without', 'failed')]);
  const shared = runs.map((each) => ({ ...each, conversation: each.arm }));
  expect(summariesOf(shared)).toMatchObject([{ cases: 1, gain: 1, verdict: 'unclear' }]);

  const unpaired = [
    run(0, 'with', 'failed'),
    run(0, 'without', 'failed'),
    run(1, 'with', 'passed'),
    run(1, 'without', 'errored'),
  ];
  expect(summariesOf(unpaired.map((each) => ({ ...each, conversation: each.arm })))).toMatchObject([{ gain: 0 }]);
});

test.each([
  [['passed', 'passed', 'failed'], 1, 'failed'],
  [['passed', 'passed', 'failed'], 0.6, 'passed'],
  [['passed', 'passed', 'errored'], 0.6, 'errored'],
  [['passed', 'skipped', 'skipped'], 0.6, 'skipped'],
])('runs that are %j, against a threshold of %d, make a case that is %s', (statuses, threshold, status) => {
  expect(
    caseVerdictsOf(
      statuses.map((each) => run(0, 'with', each)),
      () => threshold,
    ),
  ).toMatchObject([{ status }]);
});
