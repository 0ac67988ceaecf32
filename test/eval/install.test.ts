import { expect, test } from 'vitest';
import { openWorkspace } from '../../server/src/library/workspace';
import { filesOf } from '../../server/src/testing/eval/install';
import { pageText } from '../rules/fixtures';
import { temporaryFolder } from '../support/library';

const installed = (body: string) => {
  const root = temporaryFolder({
    'a/SKILL.md': pageText({ body }),
    'a/examples/cuts.yaml': '- question: Where?\n  files: [tree.csv]\n  outputs: {plan.md: {$file: expected.md}}\n',
    ...Object.fromEntries(
      ['tree.csv', 'expected.md', 'hedge.md', 'draft.txt'].map((name) => [`a/examples/${name}`, '']),
    ),
  });
  return filesOf(openWorkspace([root]).skills[0]!).map(({ to }) => to.replace('prune-trees/', ''));
};

test('an agent gets the material in examples/ that the skill names, and never an example, its input or its result', () => {
  expect(installed('Cut.')).toEqual(['SKILL.md']);
  expect(installed('See examples/hedge.md, examples/cuts.yaml, examples/tree.csv and examples/expected.md.')).toEqual([
    'SKILL.md',
    'examples/hedge.md',
  ]);
});
