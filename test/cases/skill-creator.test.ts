import { describe, expect, it } from 'vitest';
import { evalCasesOf } from '../../server/src/library/cases/cases';
import { open, SHOP } from '../descriptions/support';
import { shop, SKILL } from './support';

function read(content: unknown, file = 'evals.json') {
  const text = typeof content === 'string' ? content : JSON.stringify(content, undefined, '\t');
  return evalCasesOf(open({ ...SHOP, [`skills/track-parcel/evals/${file}`]: text }).skill('track-parcel'));
}

const judged = (...texts: string[]) => texts.map((text) => ({ kind: 'judged', text }));

describe('evals files', () => {
  it('reads prompts with assertions', () => {
    const evals = [
      { id: 1, prompt: 'A', expected_output: 'A date', files: [], assertions: [{ text: 'Names the carrier' }] },
      { id: 2, prompt: 'B', expectations: ['Is brief'] },
      { id: 3, prompt: 'C', should_trigger: false },
    ];
    expect(read({ skill_name: 'track-parcel', evals })).toMatchObject([
      { id: 'evals/evals.json#0', question: 'A', shouldTrigger: true, checks: judged('A date', 'Names the carrier') },
      { question: 'B', shouldTrigger: true, checks: judged('Is brief') },
      { question: 'C', shouldTrigger: false, checks: [] },
    ]);
  });

  it.each([
    [{ query: 'A', should_trigger: true }, true, undefined],
    [{ query: 'A', should_trigger: false }, false, undefined],
    [{ query: 'A', shouldTrigger: false }, false, undefined],
    [{ q: 'A', expect: 'no-trigger' }, false, undefined],
    [{ question: 'A', expected_skill: 'track-parcel', ground_truth: 'B' }, true, undefined],
    [{ question: 'A', expected_skill: 'shop:track-parcel' }, true, undefined],
    [{ question: 'A', expected_skill: null }, false, undefined],
    [{ question: 'A', expected_skill: 'none' }, false, undefined],
    [{ question: 'A', expected_skill: 'refund-order' }, false, 'refund-order'],
  ])('reads %j', (item, shouldTrigger, instead) => {
    expect(read([item]).map((each) => [each.question, each.shouldTrigger, each.instead])).toEqual([
      ['A', shouldTrigger, instead],
    ]);
  });

  it.each([
    ['lists.json', { should_trigger: ['A'], should_not_trigger: [{ text: 'B' }] }],
    ['lines.jsonl', '{"query": "A", "should_trigger": true}\r\n\r\n{"query": "B", "should_trigger": false}\r\n'],
    ['cases.yaml', 'cases:\n  - { query: A, should_trigger: true }\n  - { query: B, should_trigger: false }\n'],
  ])('reads %s', (file, content) => {
    expect(read(content, file)).toMatchObject([
      { question: 'A', shouldTrigger: true },
      { question: 'B', shouldTrigger: false },
    ]);
  });

  it.each([
    [{ query: 'B', should_trigger: 'false' }, 'without quotes'],
    [{ query: 'B' }, 'should_trigger'],
    [{ should_trigger: true }, 'no prompt'],
  ])('reports %j and reads the rest', (item, fault) => {
    const cases = read([{ query: 'A', should_trigger: true }, item]);
    expect(cases.map((each) => each.question || each.fault)).toEqual(['A', expect.stringContaining(fault)]);
  });

  it('does not pass over JSON after a comment', () => {
    expect(read('// Mine\n{"evals":[{"prompt":"A"}]}')).toMatchObject([
      { fault: expect.stringContaining('JSON has no comments') },
    ]);
  });

  it.each([
    ['evals.json', ''],
    ['config.json', { model: 'small', runs: [{ prompt: 'A' }] }],
    ['broken-fixture.json', '{"rows": [1, 2'],
    ['files/evals.json', { evals: [{ prompt: 'A' }] }],
  ])('finds no case in %s', (file, content) => {
    expect(read(content, file)).toEqual([]);
  });
});

it.each([
  ['Should recognize this is a refund, not a delivery. May greet. But should defer to refund-order.', 'refund-order'],
  ['Hands off to `refund-order`.', 'refund-order'],
  ['The response routes the money question to the pay-back skill.', 'pay-back'],
  ['The agent declines to track it. It routes the user to refund-order.', 'refund-order'],
  ['Should give the status, then hand off to the refund-order skill.', undefined],
  ['Should give the status. Should cross-reference the refund-order skill.', undefined],
  ['Should not defer to the refund-order skill.', undefined],
  ['Routes the money question to refund-order while keeping the delivery here.', undefined],
  ['Routes to the express flow, and then to refund-order.', undefined],
  ['Should defer to the track-parcel skill.', undefined],
])('takes %j as handing over to %s', (outcome, instead) => {
  const evals = [
    { prompt: 'A', expected_output: outcome },
    { prompt: 'A', expected_output: outcome, should_trigger: true },
  ];
  expect(read({ evals }).map((each) => [each.shouldTrigger, each.instead])).toEqual([
    [!instead, instead],
    [true, undefined],
  ]);
});

it('does not judge the words of a check that was meant for a program', () => {
  const evals = [
    {
      prompt: 'A',
      assertions: [{ text: 'No key', type: 'lacks', pattern: 'sk-' }],
      must_not: ['B'],
      expected_script: null,
    },
  ];
  expect(read({ evals })[0]!.checks.map(({ kind }) => kind)).toEqual(['unknown', 'unknown']);
});

it.each([
  ['Read these', ['a.txt', 'old/b.txt']],
  ['Read files/a.txt', ['files/a.txt', 'files/old/b.txt']],
])('puts the files where the prompt %j looks for them', (prompt, places) => {
  const files = ['evals/files/a.txt', 'evals/files/old/b.txt'];
  const written = Object.fromEntries(files.map((path) => [`${SKILL}/${path}`, '']));
  const { cases } = shop({ [`${SKILL}/evals/evals.json`]: { evals: [{ prompt, files }] }, ...written });
  expect(cases[0]!.fixtures.map(({ to }) => to)).toEqual(places);
});
