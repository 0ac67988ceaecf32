import { expect, it } from 'vitest';
import { skill, verdicts } from '../execution/support';
import { shop, SKILL } from './support';

const FILE = `${SKILL}/examples/a.yaml`;

it('makes a case of each example with a question', () => {
  const example = {
    question: 'Read a.txt',
    files: ['data/a.txt'],
    follow_ups: ['And now?'],
    result: 'A',
    commands: [],
    outputs: { 'b.md': 'B' },
    expect: ['Is brief'],
  };
  const { cases, hidden } = shop({
    [FILE]: [example, { parameters: {}, result: 1 }],
    [`${SKILL}/examples/data/a.txt`]: '',
    [`${SKILL}/examples/letter.md`]: 'A model for the agent to follow.',
  });
  expect(cases).toMatchObject([
    {
      id: 'examples/a.yaml#0',
      followUps: ['And now?'],
      fixtures: [{ to: 'a.txt' }],
      checks: [
        { kind: 'answer', expected: 'A' },
        { kind: 'commands', expected: [] },
        { kind: 'output', path: 'b.md', expected: 'B' },
        { kind: 'judged', text: 'Is brief' },
      ],
    },
  ]);
  expect(hidden()).toEqual(['examples/a.yaml', 'examples/data/a.txt']);
});

it('does not take the result of code for the answer', () => {
  const { cases } = shop({ [FILE]: { question: 'Q', parameters: {}, result: 1 }, [`${SKILL}/entry.py`]: '' });
  expect(cases).toMatchObject([{ checks: [] }]);
});

it.each([
  [{ answer: 'A' }, 'needs a question'],
  [{ question: 'Q', trigger: false, expect: ['A'] }, 'anti-example'],
  [{ question: 'Q', answer: 'A', result: 'A' }, 'Keep one'],
  [{ question: 'Q', answer: { $all: [] } }, '$all'],
  [{ question: 'Q', commands: { $not: { $regex: '(' } } }, 'regular expression'],
  [{ question: 'Q', outputs: { a: { $file: 'b' } } }, 'does not exist'],
])('refuses %j', (example, words) => {
  const { cases, found } = shop({ [FILE]: [{ question: 'Sound' }, example] });
  expect(found('invalid-example')).toMatchObject([{ message: expect.stringContaining(words) }]);
  expect(cases[1]).toMatchObject({ fault: expect.stringContaining(words), checks: [] });
});

it('holds joined matchers against all that a script gives, and calls nothing for an agent', async () => {
  const expected = {
    'args: [], result: {$not: {$contains: warning}}': 'failed',
    'args: [], result: {$all: [{$contains: warning}, {$not: {$regex: error}}]}': 'passed',
    'args: [], result: {$any: [{total: 2}, {total: 3}]}': 'passed',
    'args: [], result: {$not: "warning\\n{\\"total\\": 3}\\n"}': 'failed',
    'args: [], stderr: {$not: slow}': 'failed',
    'args: [], stderr: {$any: [fast, slow]}': 'passed',
    'args: [100000], stderr: {$not: middle}': 'failed',
    'args: [], outputs: {a.json: {$not: {$contains: secret}}}': 'failed',
    'args: [], outputs: {a.json: {$any: [{$absent: true}, {key: secret}]}}': 'passed',
    'args: [], outputs: {none.txt: {$not: {$contains: a}}}': 'failed',
    'answer: a': 'skipped',
    'answer: a, outputs: {a.json: {key: secret}}': 'skipped',
  };
  const script = `echo '{"key": "secret"}' > a.json; echo warning; echo '{"total": 3}'
    { echo too slow; seq \${1:-0}; echo middle; seq \${1:-0}; } >&2`;
  const examples = Object.keys(expected)
    .map((keys) => `- {question: q, ${keys}}`)
    .join('\n');
  const results = await verdicts(skill('count', { manifest: 'entry: a.sh', 'a.sh': script, examples }));
  expect(results.map((result) => result.split(':')[0])).toEqual(Object.values(expected));
});

it('does not pass over what is expected of a call, where there is no code to call', () => {
  const { cases } = shop({ [FILE]: { question: 'Q', answer: 'A', exit: 4, stderr: 'Lost' } });
  expect(cases[0]?.checks.map(({ kind }) => kind)).toEqual(['answer', 'unknown', 'unknown']);
});
