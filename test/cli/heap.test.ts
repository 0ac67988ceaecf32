import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';

// Node and our libraries run patterns before a command starts, and again while it works.
const PATTERN_BEFORE_AND_AFTER = `
const pattern = /[ab]\\d/g;
pattern.test('');
process.on('exit', () => console.error('a1 b2 a3'.replace(pattern, () => '_')));
`;

test.each(['check', 'lsp'])(
  '%s leaves patterns that were compiled before it started in working order',
  async (name) => {
    const cwd = temporaryFolder({ 'preload.cjs': PATTERN_BEFORE_AND_AFTER, 'skills/ship/SKILL.md': '' });
    const { stderr } = await skillwright([name], { cwd, env: { NODE_OPTIONS: '--require ./preload.cjs' } });
    expect(stderr).toBe('_ _ _\n');
  },
);
