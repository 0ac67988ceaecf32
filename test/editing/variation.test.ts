import { expect, test } from 'vitest';
import { circumstancesOf } from '../../server/src/editing/expectation';
import { steadyExpectationOf } from '../../server/src/editing/variation';
import { differences } from '../../server/src/testing/match';
import { open, returned } from './support';

const SKILL = '---\nname: demo\ndescription: Makes reports.\n---\n';

test.each<[string, unknown, unknown, unknown, unknown]>([
  [
    'a column',
    [
      { n: 1, r: 3 },
      { n: 2, r: 5 },
    ],
    [
      { n: 1, r: 3 },
      { n: 2, r: 6 },
    ],
    [
      { n: 1, r: 4 },
      { n: 2, r: 1 },
    ],
    [
      { n: 1, r: 3 },
      { n: 3, r: 5 },
    ],
  ],
  ['the order of a list', ['a', 'b', 'c'], ['b', 'a', 'c'], ['c', 'b', 'a'], ['a', 'b', 'd']],
  ['the order of lines', 'ab\ncd\nef', 'cd\nab\nef', 'ef\ncd\nab', 'ab\ncd\neg'],
  [
    'a number in a text',
    'Job 1234 done: 7 rows',
    'Job 1239 done: 7 rows',
    'Job 8 done: 7 rows',
    'Job 1234 done: 8 rows',
  ],
  [
    'a date in Chinese',
    '生成于2027年1月2日，共三页',
    '生成于2027年1月3日，共三页',
    '生成于2030年12月9日，共三页',
    '生成于2027年1月2日，共四页',
  ],
  [
    'a line that comes and goes',
    'start\nretrying\nend',
    'start\nend',
    'start\nretrying\nretrying\nend',
    'start\nfailed',
  ],
])('where %s varies between two runs, a third passes and a wrong one fails', (_, first, second, third, wrong) => {
  const { skill } = open({ 'skills/demo/SKILL.md': SKILL });
  const { expected } = steadyExpectationOf(first, second, circumstancesOf(skill, [], returned(first), {}));
  expect([first, second, third].flatMap((each) => differences(expected, each))).toEqual([]);
  expect(differences(expected, wrong)).not.toEqual([]);
});
