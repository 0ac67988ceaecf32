import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { evalCasesOf } from '../../server/src/library/cases/cases';
import { readConfig } from '../../server/src/library/config';
import { openWorkspace } from '../../server/src/library/workspace';
import { page, SHOP, TRACK } from '../descriptions/support';
import { temporaryFolder } from '../support/library';
import { shop, SKILL } from './support';

const SCENARIOS = { scenarios: [{ prompt: 'Q' }] };
const TRIGGERS = [{ query: 'Q', should_trigger: true }];
const ALONE = page('track-parcel', TRACK);
const pluginCase = (grader: object, keys = {}) => ({ execution: { prompt: 'Q' }, graders: [grader], ...keys });
const inPlugin = (plugin: string) => Object.entries(ALONE).map(([path, text]) => [`plugins/${plugin}/${path}`, text]);

describe('a case file', () => {
  it.each<[string, unknown]>([
    [`${SKILL}/tests/eval.yaml`, SCENARIOS],
    ['tests/track-parcel/eval.yaml', SCENARIOS],
    ['evals/track-parcel/eval.yaml', SCENARIOS],
    ['evals/track-parcel/routing.json', TRIGGERS],
    ['evals/triggers/track-parcel.json', TRIGGERS],
    ['evals/smoke/evals.json', { skill_name: 'track-parcel', evals: [{ prompt: 'Q' }] }],
    ['evals/refund-order/track-parcel/eval.yaml', SCENARIOS],
    ['evals/track-parcel/refund-order.eval.yaml', { tags: { skill: 'track-parcel' }, stimuli: [{ prompt: 'Q' }] }],
    ['evals/all.eval.yaml', { stimuli: [{ prompt: 'Q', tags: { skill: 'track-parcel' } }, { prompt: 'Other' }] }],
    ['evals/a/case.yaml', pluginCase({ type: 'llm', criteria: 'C' }, { tags: ['track-parcel'] })],
  ])('at %s belongs to one skill', (path, content) => {
    const { owners, cases, found } = shop({ [path]: content });
    expect([owners, cases.map(({ question }) => question), found()]).toEqual([[SKILL], ['Q'], []]);
  });

  it.each<[string, unknown]>([
    ['.github/workflows/eval.yaml', { jobs: { a: { steps: [{ prompt: 'track-parcel' }] } } }],
    ['evals/track-parcel/results/evals.json', '{"evals": [{"prompt"'],
    ['evals/track-parcel/fixtures/eval.yaml', SCENARIOS],
    ['evals/agents/track-parcel/eval.yaml', SCENARIOS],
    ['evals/dataset.json', [{ question: 'track-parcel', ground_truth: 'A' }]],
    ['evals/a/prompt.md', 'For another tool: track-parcel'],
    ['tests/track-parcel/data.json', TRIGGERS],
  ])('at %s is none', (path, content) => {
    const { owners, found } = shop({ [path]: content });
    expect([owners, found()]).toEqual([[], []]);
  });

  it('goes to the plugin that its path names', () => {
    const base = Object.fromEntries([...inPlugin('post'), ...inPlugin('rail')]);
    for (const top of ['tests', 'evals'])
      expect(shop({ [`${top}/rail/track-parcel/eval.yaml`]: SCENARIOS }, base).owners).toEqual([
        `plugins/rail/${SKILL}`,
      ]);
  });

  it('that names no skill goes to the only one, or is reported', () => {
    const files = { 'evals/a/case.yaml': pluginCase({ type: 'tool_used', tool: 'Skill' }) };
    expect(shop(files, ALONE).owners).toEqual([SKILL]);
    expect(shop(files).owners).toEqual([]);
    expect(shop(files).found()).toMatchObject([
      { file: 'evals/a/case.yaml', message: expect.stringContaining('names no skill') },
    ]);
  });

  it.each(['{"evals": [{"prompt": "Where is it?"}]}', '{"evals": [{"prompt": '])('in %s is reported', (text) => {
    expect(shop({ 'evals/evals.json': text }).found()).toMatchObject([
      { file: 'evals/evals.json', message: expect.stringContaining('names no skill') },
    ]);
  });

  it('that forbids every skill is an anti-example of each', () => {
    const { owners, cases } = shop({
      'evals/a/case.yaml': pluginCase({ type: 'tool_used', tool: 'Skill', min: 0, max: 0 }),
    });
    expect([owners.length, cases[0]?.shouldTrigger]).toEqual([3, false]);
  });

  it.each([
    ['tests/track-parcel/eval.yaml', 'scenarios: [{ prompt: Q', 'warning'],
    ['evals/a/eval.yaml', 'stimuli: [{ prompt: Q, tags: { skill: track-parcel', 'warning'],
    ['tests/track-parcel/eval.yaml', 'trials: [{ ask: Q }]', 'info'],
    [`${SKILL}/evals/eval.yaml`, 'tasks: [tasks/*.yaml]', 'warning'],
  ])('at %s with %j is reported', (file, text, severity) => {
    expect(shop({ [file]: text }).found()).toMatchObject([{ file, severity }]);
  });
});

it('reads the places that the settings name, and reports those that give nothing', () => {
  const { owners, found } = shop({
    'skillwright.yaml': 'eval:\n  cases: [quality, stray.json, gone]\n',
    'quality/track-parcel.json': TRIGGERS,
    'stray.json': TRIGGERS,
  });
  expect(owners).toEqual([SKILL]);
  expect(found().map(({ underlined }) => underlined)).toEqual(['stray.json', 'gone']);
});

it.each([
  ['{ pass_threshold: 0.5 }', 0.5, 1, 0],
  ['{ pass_threshold: 0, trigger_threshold: 80 }', 1, 1, 2],
])('reads the thresholds %s', (written, passThreshold, triggerThreshold, faults) => {
  const text = `eval: ${written}\n`;
  expect(readConfig({ path: '/skillwright.yaml', text, hasByteOrderMark: false }).eval).toEqual({
    cases: [],
    passThreshold,
    triggerThreshold,
  });
  expect(shop({ 'skillwright.yaml': text }).found('invalid-config')).toHaveLength(faults);
});

it.each(['../../../private.txt', 'link.txt'])('takes no fixture from outside the repository by %s', (fixture) => {
  const files = {
    ...SHOP,
    '.git/HEAD': '',
    [`${SKILL}/evals/evals.json`]: JSON.stringify({ evals: [{ prompt: 'Q', files: [fixture] }] }),
  };
  const folder = temporaryFolder({
    'private.txt': '',
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`repository/${path}`, text])),
  });
  symlinkSync(`${folder}/private.txt`, `${folder}/repository/${SKILL}/link.txt`);
  expect(openWorkspace([`${folder}/repository`]).skills.flatMap(evalCasesOf)).toMatchObject([
    { fixtures: [], fault: expect.stringContaining('outside the repository') },
  ]);
});
