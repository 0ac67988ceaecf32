import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect } from './client';

const LONG = `${'潮'.repeat(19_999)}🌊 and the rest`;
const own = {
  'SKILL.md': `---\nname: tides\ndescription: Gives the tides.\n---
See [ports](references/ports.md), \`\${CLAUDE_SKILL_DIR}/scripts/plot.py\`, [a table](<tide table.txt>) and all of forms/.
Write footnotes.txt and notes.txt.bak.
Keys are in ./.env and keys.txt, cases in evals/evals.json, and more in ../other/SKILL.md and linked.txt.`,
  'references/ports.md': 'Each has [its own](dover.md), and chart.png.',
  'references/dover.md': LONG,
  'references/chart.png': '\0PNG',
  'scripts/plot.py': 'print(1)',
  'tide table.txt': 'high',
  'forms/Makefile': 'all:',
  'notes.txt': 'Never named.',
  '.env': 'KEY=made-up',
  'evals/evals.json': '{"skill_name": "tides", "evals": []}',
  '../other/SKILL.md': '---\nname: other\ndescription: Does another job.\n---\n',
};
const FILES = Object.fromEntries(Object.entries(own).map(([path, text]) => [`skills/tides/${path}`, text]));

test('read_skill lists and gives the files that SKILL.md refers to, and no others', async () => {
  const { call, folder } = await connect({ ...FILES, 'private.txt': 'private' });
  symlinkSync(`${folder}/private.txt`, `${folder}/skills/tides/linked.txt`);
  symlinkSync('.env', `${folder}/skills/tides/keys.txt`);
  const read = async (file?: string, offset?: number) => {
    const { text, isError } = await call('read_skill', { name: 'tides', file, offset });
    return { ...JSON.parse(text), isError };
  };

  expect((await read()).files).toEqual([
    'forms/Makefile',
    'references/chart.png',
    'references/dover.md',
    'references/ports.md',
    'scripts/plot.py',
    'tide table.txt',
  ]);
  for (const file of ['scripts/plot.py', './scripts/plot.py', '${CLAUDE_SKILL_DIR}/scripts/plot.py'])
    expect((await read(file)).text).toBe('print(1)');
  const first = await read('dover.md');
  const rest = await read(first.file, first.next_offset);
  expect([first.text + rest.text, rest.text, rest.next_offset]).toEqual([LONG, ' and the rest', undefined]);

  expect((await read('references/chart.png')).error).toContain('cannot be given as text');
  const others = ['notes.txt', '.env', 'keys.txt', 'evals/evals.json', 'linked.txt', '../../private.txt'];
  for (const file of [...others, `${folder}/private.txt`, '../other/SKILL.md'])
    expect((await read(file)).error).toContain('refers to no file');
});
