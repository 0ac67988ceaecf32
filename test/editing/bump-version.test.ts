import { expect, test } from 'vitest';
import { bumpVersion } from '../../server/src/editing/bump-version';
import { applied, open } from './support';

const withFields = (fields: string) => ({ 'skills/demo/SKILL.md': `---\nname: demo\n${fields}---\nBody.\n` });

test.each([
  ['', 'metadata:\n  version: 1.0.0\n', '1.0.0'],
  ['metadata: # mine\nlicense: MIT\n', 'metadata: # mine\n  version: 1.0.0\nlicense: MIT\n', '1.0.0'],
  ['metadata:\n  author: a\n', 'metadata:\n  author: a\n  version: 1.0.0\n', '1.0.0'],
  ['metadata:\n  version: "1.2"\n', 'metadata:\n  version: "1.3.0"\n', '1.3.0'],
])('with no manifest, %j becomes %j', (before, after, version) => {
  const { skill, library } = open(withFields(before));
  expect(applied(withFields(before), bumpVersion(skill, library, version))).toEqual(withFields(after));
});

test('a version is never lowered', () => {
  const { skill, library } = open(withFields('metadata:\n  version: 1.10.0\n'));
  expect(bumpVersion(skill, library, '1.9.0')).toEqual({ refusal: expect.stringContaining('lower') });
});
