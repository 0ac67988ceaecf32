import { expect, test } from 'vitest';
import { bumpVersion } from '../../server/src/editing/bump-version';
import { applied, open } from './support';

const withFields = (fields: string) => ({ 'skills/demo/SKILL.md': `---\nname: demo\n${fields}---\nBody.\n` });

test.each([
  ['', 'metadata:\n  version: 1.0.0\n'],
  ['metadata: # mine\nlicense: MIT\n', 'metadata: # mine\n  version: 1.0.0\nlicense: MIT\n'],
  ['metadata:\n  author: a\n', 'metadata:\n  author: a\n  version: 1.0.0\n'],
  ['metadata:\n  version: "1.2"\n', 'metadata:\n  version: "1.3.0"\n'],
])('with no manifest, %j becomes %j', (before, after) => {
  const { skill, library } = open(withFields(before));
  expect(applied(withFields(before), bumpVersion(skill, library, 'minor'))).toEqual(withFields(after));
});

test('a version is never lowered', () => {
  const { skill, library } = open(withFields('metadata:\n  version: 1.10.0\n'));
  expect(bumpVersion(skill, library, { to: '1.9.0' })).toEqual({ refusal: expect.stringContaining('lower') });
});
