import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { graded, SKILL, withBody } from './tides';

test.each<[string, Files, string[]]>([
  [
    'many cases whose inputs are gone',
    withBody('', {
      [`${SKILL}/evals/evals.json`]: JSON.stringify({
        evals: [...'abcdef'].map((name) => ({ prompt: name, files: [`${name}.csv`] })),
      }),
    }),
    ['warning: unusable-case'],
  ],
  [
    'an input that is named from the top of the repository',
    {
      '.git/HEAD': '',
      'data/ports.csv': '',
      ...skillPage({ path: `shared/${SKILL}/SKILL.md` }),
      [`shared/${SKILL}/evals/evals.json`]: '{"evals": [{"prompt": "Sum it", "files": ["data/ports.csv"]}]}',
    },
    [],
  ],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test("many notes on one file of another tool's cases make one finding", () => {
  const stimuli = Array.from(
    { length: 8 },
    (_, index) => `  - { name: c${index}, prompt: Tides ${index}, graders: [{ type: kind-${index} }] }`,
  );
  const files = withBody('', { [`${SKILL}/evals/eval.yaml`]: `name: tides\nstimuli:\n${stimuli.join('\n')}\n` });
  expect(findings(files)).toMatchObject([{ rule: 'unusable-case', related: { length: 7 } }]);
});

test.each([
  ['src/ports/dover.ts', 'info'],
  ['<the_table>', 'info'],
  ['~/notes/dover.csv', 'info'],
  ['a clone of the ports repository', 'info'],
  ['evals/files/dover.csv', 'warning'],
  ['dover.csv', 'warning'],
])('the absent input %s is a matter for %s', (name, severity) => {
  const cases = JSON.stringify({ evals: [{ prompt: 'Sum it', files: [name] }] });
  expect(graded(withBody('', { [`${SKILL}/evals/evals.json`]: cases }))).toEqual([`${severity}: unusable-case`]);
});
