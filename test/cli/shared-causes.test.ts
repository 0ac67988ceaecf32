import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { skillwright, temporaryFolder, type Files } from '../support/library';

/** For each heading of a rule in the text report, how many more places are listed under it. */
async function groupsOf(rule: string, files: Files) {
  const { stdout } = await skillwright(['check', '--quiet'], { cwd: temporaryFolder(files) });
  const entries = stdout.split(/^(?=\S)/m).filter((entry) => entry.split('\n', 1)[0]!.endsWith(` ${rule}`));
  return entries.map((entry) => entry.match(/^ {4}\S/gm)?.length ?? 0);
}

const skill = (name: string, parts: Parameters<typeof skillPage>[0] = {}, root = 'skills'): Files =>
  skillPage({ path: `${root}/${name}/SKILL.md`, name, ...parts });
const three = (partsOf: (name: string) => Parameters<typeof skillPage>[0]): Files =>
  Object.assign({}, ...['fees', 'fuel', 'locks'].map((name) => skill(name, partsOf(name))));
const OPEN_FENCE = { body: '```sh\nls\n\nThen.' };
const MOVED = Array.from({ length: 6 }, (_, index) => ({ name: `p${index}`, source: `./p${index}` }));
const DEAD = { body: 'Read [this](gone.md).' };

test.each<[string, string, Files, number[]]>([
  ['one open fence', 'unclosed-fence', skill('a', OPEN_FENCE), [0]],
  ['two open fences', 'unclosed-fence', { ...skill('a', OPEN_FENCE), ...skill('b', OPEN_FENCE) }, [1]],
  [
    'a moved marketplace',
    'plugin-path',
    { '.claude-plugin/marketplace.json': JSON.stringify({ name: 'sea', owner: { name: 'Ada' }, plugins: MOVED }) },
    [5],
  ],
  ['titles for names', 'invalid-name', three((name) => ({ name: `The ${name}` })), [2]],
  [
    'two misspelt keys',
    'misspelt-key',
    three((name) => ({ fields: name === 'fees' ? 'allowed_tools: Read' : 'user_invocable: false' })),
    [0, 1],
  ],
  ['a missing file in each skill', 'broken-link', three((name) => ({ body: `Read [this](${name}.md).` })), [0, 0, 0]],
  ['two titles', 'invalid-name', { ...skill('a', { name: 'The A' }), ...skill('b', { name: 'The B' }) }, [0, 0]],
  [
    'ten skills without their files',
    'broken-link',
    Object.assign({}, ...[...'abcdefghij'].map((name) => skill(name, { body: `Read [this](${name}.md).` }))),
    [9],
  ],
  ['two tools in one list', 'unknown-tool', skill('a', { fields: 'allowed-tools: shell view' }, '.claude/skills'), [1]],
  ['the same missing file', 'broken-link', three(() => DEAD), [2]],
  ['a copy for each host', 'broken-link', { ...skill('fees', DEAD), ...skill('fees', DEAD, '.claude/skills') }, [1]],
  [
    'files of two folders',
    'broken-link',
    skill('fees', { body: '[A](notes/a.md), [B](notes/b.md), [C](c.md)' }),
    [1, 0],
  ],
  [
    "one person's home",
    'home-path',
    three((name) => ({ body: `See \`/Users/${name === 'fees' ? 'ada' : 'morwenna'}/skills/${name}.md\`.` })),
    [0, 1],
  ],
  [
    'one key',
    'committed-secret',
    three(() => ({ body: ['ghp', 'k9Qz4Lm2Xv7Rb1Tn8Wc5Hd3Jf6Gs0Py2Ue4A'].join('_') })),
    [2],
  ],
  ['three rivals', 'overlapping-skills', three(() => ({})), [2]],
  ['two rivals', 'overlapping-skills', { ...skill('a'), ...skill('b') }, [1]],
])('%s: each %s stands for those with its cause', async (_, name, files, expected) => {
  expect(await groupsOf(name, files)).toEqual(expected);
});

test('each place counts, so one more skill with the same fault turns CI red', async () => {
  const cwd = temporaryFolder(three(() => ({ fields: 'allowed_tools: Read' })));
  const { json } = await skillwright(['check', '--quiet', '--format', 'json'], { cwd });
  const { diagnostics } = json();
  expect(diagnostics.filter(({ rule }: any) => rule === 'misspelt-key')).toHaveLength(3);
  const { code, stdout } = await skillwright(['check', '--max-warnings', String(diagnostics.length - 1)], { cwd });
  expect([code, stdout]).toEqual([1, expect.stringContaining(`Errors: 0, warnings: ${diagnostics.length},`)]);
});

test.each(['en_GB.UTF-8', 'zh_CN.UTF-8'])('the text report lists each place of a habit, in %s', async (LC_ALL) => {
  const cwd = temporaryFolder(three((name) => ({ name: `The ${name}` })));
  const { stdout } = await skillwright(['check', '--quiet'], { cwd, env: { LC_ALL } });
  expect(stdout).toMatch(/\n {4}skills\/fuel\/SKILL.md:2:7 .*The fuel.*\n {4}skills\/locks\/SKILL.md:2:7 /);
});
