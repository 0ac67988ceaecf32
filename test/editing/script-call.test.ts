import { expect, test } from 'vitest';
import { scriptCallIn } from '../../server/src/editing/script-call';
import { memoryWorkspace, ROOT } from '../support/library';

const [skill] = memoryWorkspace({
  'skills/tides/SKILL.md': '---\nname: tides\ndescription: Gives the tides.\n---\n',
  'skills/tides/scripts/tide.py': '',
  'skills/tides/assets/ports.json': '',
  'data/in.csv': '',
}).skills;
const FIXTURES = [
  { from: `${ROOT}/data`, to: 'input' },
  { text: 'x', to: 'inline.txt' },
];
const SCRIPT = '.claude/skills/tides/scripts/tide.py';
const read = (command: string) => scriptCallIn(command, skill!, FIXTURES);

test.each<[string, string[], string[]?]>([
  [`python3 ${SCRIPT}`, []],
  [`./${SCRIPT} -n 2 2>&1`, ['-n', '2']],
  [
    `/usr/bin/python3.12 "\${scratch}/${SCRIPT}" 'a b' "c|d" e\\ f '' \\\n '{"g":"$h"}'`,
    ['a b', 'c|d', 'e f', '', '{"g":"$h"}'],
  ],
  [`uv run ${SCRIPT} --out=\${scratch}/out.md`, ['--out=${scratch}/out.md']],
  [`python ${SCRIPT} --in=input/in.csv`, ['--in=in.csv'], [`${ROOT}/data/in.csv`]],
  [
    'cd ${scratch}/.agents/skills/tides && python scripts/tide.py assets/ports.json',
    ['ports.json'],
    [`${ROOT}/skills/tides/assets/ports.json`],
  ],
])('%s is a call', (command, args, files = []) => {
  expect(read(command)).toEqual({ entry: 'scripts/tide.py', args, files });
});

test.each([
  '| head',
  '> out',
  '< in',
  '&& ls',
  '; ls',
  '\nls',
  '&',
  '$HOME',
  '"$(date)"',
  '`date`',
  '*.csv',
  '{a,b}',
  '~/x',
  "'open",
])('a call followed by %j needs a shell', (rest) => {
  expect(read(`python ${SCRIPT} ${rest}`)).toEqual({ refusal: expect.stringContaining('needs a shell') });
});

test.each([
  [`A=1 python ${SCRIPT}`, 'needs a shell'],
  [`cat ${SCRIPT}`, 'does not run'],
  [`python -m py_compile ${SCRIPT}`, 'does not run'],
  ['python .claude/skills/other/scripts/tide.py', 'does not run'],
  ['python scripts/tide.py', 'does not run'],
  [`python ${SCRIPT} inline.txt`, 'is no file'],
])('%s is left out', (command, reason) => {
  expect(read(command)).toEqual({ refusal: expect.stringContaining(reason) });
});
