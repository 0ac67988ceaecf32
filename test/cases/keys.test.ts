import { expect, test } from 'vitest';
import { keysOf } from '../../server/src/library/cases/keys';
import { memoryWorkspace } from '../support/library';

const keys = (...examples: string[]) => [
  ...keysOf(
    memoryWorkspace({
      'skills/a/SKILL.md': '---\nname: a\ndescription: Adds.\n---\n',
      'skills/a/examples/a.yaml': examples.map((example) => `- { ${example} }\n`).join(''),
    }).skills[0]!,
  ).values(),
];
const EXAMPLES = [
  'question: One?, result: 1',
  'question: Same?, parameters: { n: 1 }, result: 1',
  'question: Same?, parameters: { n: 2 }, result: 2',
  'parameters: { n: 3 }, result: 3',
];

test('an example keeps its key when another is inserted, and when what it expects is edited', () => {
  const edited = EXAMPLES.map((example) => example.replace('result: ', 'result: 9'));
  expect(keys('parameters: { n: 0 }, result: 0', ...edited).slice(1)).toEqual(keys(...EXAMPLES));
});

test('no two examples share a key', () => expect(new Set(keys(...EXAMPLES, ...EXAMPLES)).size).toBe(8));
