import { expect, test, vi } from 'vitest';
import type { CallRecord } from '../../server/src/protocol/calls';
import { CallLog } from '../../server/src/serving/call-log';
import { skillwright, temporaryFolder } from '../support/library';
import { call } from './support';

const manifest = (name: string, description: string, version = '1.0.0') =>
  `name: ${name}\nversion: ${version}\ndescription: ${description}\n`;
const FILES = {
  'skills/plan_firing@1.0.0/manifest.yaml': manifest('plan_firing', 'Plans a kiln firing.'),
  'skills/plan_firing@2.0.0/manifest.yaml': manifest('plan_firing', 'Plans a kiln firing.', '2.0.0'),
  'skills/mix_glaze/manifest.yaml': manifest('mix_glaze', 'Mixes a glaze from a recipe.'),
  'skillwright.yaml': 'versions: { plan_firing: { pin: 1.0.0, candidate: 2.0.0 } }',
};

function logged(calls: Partial<CallRecord>[]) {
  const [cwd, home] = [temporaryFolder(FILES), temporaryFolder()];
  vi.stubEnv('SKILLWRIGHT_HOME', home);
  const log = new CallLog();
  calls.forEach((each, at) => log.append(cwd, call(at, { folder: `${cwd}/skills/gone`, version: '1.0.0', ...each })));
  const text = async (...args: string[]) =>
    (await skillwright(['calls', ...args], { cwd, env: { SKILLWRIGHT_HOME: home } })).stdout;
  return { text, json: async (...args: string[]) => JSON.parse(await text('--format', 'json', ...args)) };
}

const outcomes = (version: string, succeeded: number, of: number): Partial<CallRecord>[] =>
  Array.from({ length: of }, (_, at) => ({ version, outcome: at < succeeded ? 'succeeded' : 'failed' }));

test('a candidate is held against its pin', async () => {
  const { text, json } = logged([...outcomes('1.0.0', 56, 70), ...outcomes('2.0.0', 48, 80), { outcome: 'refused' }]);
  // Newcombe's own worked example.
  expect((await json()).summary.trials).toMatchObject([
    { verdict: 'worse', interval: [expect.closeTo(-0.3339, 3), expect.closeTo(-0.0524, 3)] },
  ]);
  expect(await text()).toMatch(
    /plan_firing +1.0.0 +70 +80%[^]*not counted: 1[^]*less often[^]*routing was not checked/,
  );
  expect(await json('skills/mix_glaze')).toMatchObject({ calls: [], summary: { trials: [] } });
});

test('a few calls decide nothing', async () => {
  const { json } = logged([...outcomes('1.0.0', 3, 4), ...outcomes('2.0.0', 2, 2)]);
  expect((await json()).summary.trials).toMatchObject([{ verdict: 'unclear' }]);
});

test('logged questions are put to the library as it is now', async () => {
  const first = (skill: string) => [{ skill, score: 1 }];
  const { text, json } = logged([
    { question: 'Plan a firing', candidates: first('plan_firing') },
    // The model passed over the first skill then, so nothing has changed.
    { question: 'A glaze recipe', candidates: first('mix_glaze') },
    { question: 'Mix a glaze', candidates: first('plan_firing') },
    { question: 'Mix a glaze', candidates: first('plan_firing') },
    { question: 'Wedge the clay\x1b[2J', skill: 'wedge_clay' },
  ]);
  expect((await json()).summary).toMatchObject({
    questions: 4,
    rerouted: [
      { called: 'wedge_clay' },
      { question: 'Mix a glaze', called: 'plan_firing', calls: 2, was: 'plan_firing', now: 'mix_glaze' },
    ],
  });
  expect(await text()).not.toContain('\x1b[2J');
});

test('a question that went to two skills is counted once', async () => {
  const { text } = logged(['wedge_clay', 'knead_clay'].map((skill) => ({ question: 'Wedge the clay', skill })));
  expect(await text()).toContain('Logged questions: 1. Ranked differently today: 1.');
});
