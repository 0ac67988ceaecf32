import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, temporaryFolder, type Files } from '../support/library';
import {
  afterFix,
  DESCRIPTION,
  faults,
  forHosts,
  manifest,
  marks,
  onDisk,
  PAGE,
  page,
  pageText,
  skillSaying,
  under,
} from './fixtures';
import { codexPlugin, graded, severities, SKILL, withBody } from './tides';

const withMark = { [PAGE]: `\ufeff${pageText()}` };
const padded = (length: number, filler = 'x') => `${DESCRIPTION} ${filler.repeat(length - DESCRIPTION.length - 1)}`;

describe('grading by host', () => {
  test.each<[string, Files, string[]]>([
    ['no host named', withMark, ['warning']],
    ['the shared .agents folder', under('.agents', withMark), ['warning']],
    ['a host that refuses the skill', under('.codex', withMark), ['error']],
    ['a host that tolerates the fault', under('.claude', withMark), []],
    ['settings, which outrank the folder', forHosts('codex', under('.claude', withMark)), ['error']],
  ])('%s', (_, files, severities) => {
    expect(findings(files, 'byte-order-mark').map(({ severity }) => severity)).toEqual(severities);
  });

  test('the message names only the target hosts, and what they do', () => {
    const [{ message }] = findings(under('.codex', withMark), 'byte-order-mark') as any;
    expect(message).toContain('Codex will refuse the skill');
    expect(message).not.toContain('skills-ref');
  });

  test('an inferred refusal is no error', () => {
    expect(marks(under('.cursor', page({ name: 'trim-trees' })), 'folder-name')).toEqual(['warning: trim-trees']);
  });

  test('faulty YAML is graded by what each host makes of the whole front matter', () => {
    const colon = page({ description: 'Prunes in two steps: thin, then head.' });
    const severity = (files: Files) => findings(files, 'yaml-syntax').map((finding) => finding.severity);
    expect(severity(colon)).toEqual(['warning']);
    expect(severity(under('.claude', colon))).toEqual(['info']);
    expect(severity(forHosts('agent-skills', colon))).toEqual(['error']);
    expect(severity(under('.github', colon))).toEqual(['error']);
    const fields = 'argument-hint: [tree] [age]';
    expect(severity(under('.claude', page({ fields })))).toEqual(['info']);
    expect(severity(under('.claude', page({ fields, description: `>\n  ${DESCRIPTION}` })))).toEqual(['warning']);
    const openQuote = page({ description: '"Prunes trees.' });
    expect(severity(openQuote)).toEqual(['error']);
    expect(severity(under('.claude', openQuote))).toEqual(['warning']);
    expect(severity(under('.claude', { ...openQuote, ...manifest('', 'prune-trees') }))).toEqual(['error']);
  });

  test('a fault that the host tolerates still says that the skill is not checked', () => {
    const [finding] = findings(under('.claude', page({ fields: 'license: MIT\nlicense: ISC' })), 'yaml-syntax');
    expect(finding).toMatchObject({ severity: 'info', message: expect.stringContaining('other checks') });
  });

  test('a skill for a manifest loader meets no host rule until a host is chosen', () => {
    const files = { ...manifest(), 'skills/prune_trees/SKILL.md': '# Pruning\nA saw costs $9.50.\n' };
    expect(faults(files)).toEqual([]);
    expect(faults(under('.claude', files))).toEqual(['argument-placeholder', 'missing-field']);
  });
});

describe('what a host will not take', () => {
  const whenToUse = `when_to_use: ${'y'.repeat(700)}`;
  test.each<[string, Files, string[]]>([
    ['undiscovered-skill', { 'skills/prune-trees/skill.md': pageText() }, ['warning: ---']],
    ['undiscovered-skill', { '.claude/skills/garden/prune-trees/SKILL.md': pageText() }, ['error: ---']],
    ['undiscovered-skill', under('.codex', manifest()), ['error: prune_trees']],
    ['front-matter-start', { [PAGE]: `\n${pageText()}` }, ['warning: \n']],
    ['front-matter-start', forHosts('claude-upload', { [PAGE]: pageText().replace('---', '--- ') }), ['error: --- ']],
    ['missing-field', { [PAGE]: '# Pruning\n' }, ['warning: # Pruning']],
    ['missing-field', under('.codex', page({ description: '""' })), ['error: description']],
    ['missing-field', { [PAGE]: '---\n- prune\n---\n' }, ['warning: - prune']],
    ['missing-field', { [PAGE]: '---\n---\n# Pruning\n' }, ['warning: ---']],
    ['misspelt-key', page({ fields: 'user_invocable: false' }), ['warning: user_invocable']],
    ['misspelt-key', page({ fields: 'allowed_tools: Read' }), ['warning: allowed_tools']],
    ['invalid-field', under('.github', page({ fields: 'argument-hint: [tree]' })), ['error: argument-hint']],
    ['invalid-field', page({ description: '[TODO]' }), ['warning: description']],
    ['invalid-field', under('.claude', page({ fields: 'effort: hgih' })), ['warning: hgih']],
    ['invalid-field', under('.claude', page({ fields: 'context: frok' })), ['warning: frok']],
    ['invalid-field', under('.claude', page({ fields: 'context: inline' })), ['info: inline']],
    ['invalid-field', page({ fields: 'user-invocable: nope' }), ['warning: nope']],
    ['invalid-field', page({ fields: `compatibility: ${'z'.repeat(501)}` }), [`info: ${'z'.repeat(501)}`]],
    ['invalid-name', page({ name: 'Prune_Trees' }), ['warning: Prune_Trees']],
    ['invalid-name', under('.github', page({ name: '修剪' })), ['error: 修剪']],
    ['invalid-name', under('.codex', page({ name: 'a'.repeat(65) })), [`error: ${'a'.repeat(65)}`]],
    ['invalid-name', forHosts('claude-upload', page({ name: 'claude-prunes' })), ['error: claude-prunes']],
    ['long-description', under('.github', page({ description: padded(1025) })), [`error: ${padded(1025)}`]],
    [
      'long-description',
      under('.claude', page({ description: padded(900), fields: whenToUse })),
      [`warning: ${padded(900)}`],
    ],
    ['angle-brackets', page({ description: 'Prunes a <variety> tree.' }), ['warning: <variety>']],
    [
      'cut-by-comment',
      page({ description: 'Prunes with a #2 saw. Use in winter.' }),
      ['warning: #2 saw. Use in winter.'],
    ],
    ['cut-by-comment', manifest('when_to_use:\n  - Given the # of trees.'), ['warning: # of trees.']],
    ['argument-placeholder', page({ body: 'A blade costs $4.20, a saw $9 each.' }), ['warning: $4']],
    ['argument-placeholder', page({ body: "```sh\nawk '{print $0}' trees\n```" }), ['warning: $0']],
    ['accidental-command', under('.claude', page({ body: 'Mark it `cut !` or `keep`.' })), ['warning: !`']],
    ['unsupported-field', forHosts('claude-upload', page({ fields: 'version: 1.0.0' })), ['error: version']],
    ['unsupported-field', forHosts('agent-skills', page({ fields: 'allowed-tools: [Read]' })), ['error: [Read]']],
    [
      'unsupported-field',
      under('.codex', page({ fields: 'disable-model-invocation: true' })),
      ['warning: disable-model-invocation'],
    ],
    [
      'codex-settings',
      { ...page(), 'skills/prune-trees/agents/openai.yaml': 'interface:\n  brand_color: red' },
      ['info: red'],
    ],
  ])('%s, case %#', (rule, files, expected) => {
    expect(marks(files, rule)).toEqual(expected);
  });

  test('a linked SKILL.md', () => {
    const folder = temporaryFolder({ 'notes/pruning.md': pageText(), '.codex/skills/prune-trees/saws.txt': '' });
    symlinkSync(`${folder}/notes/pruning.md`, `${folder}/.codex/${PAGE}`);
    expect(onDisk(folder, 'undiscovered-skill')).toMatchObject([{ severity: 'error' }]);
  });

  test('a UTF-16 file gives one finding, which names the cause', () => {
    const folder = temporaryFolder({ [PAGE]: Buffer.from(`\ufeff${pageText()}`, 'utf16le') });
    expect(onDisk(folder, 'unreadable-file')[0]?.message).toContain('UTF-16');
    expect(onDisk(folder, 'missing-field')).toEqual([]);
  });
});

test.each<[string, Files]>([
  ['CRLF', { [PAGE]: pageText().replaceAll('\n', '\r\n') }],
  ['a folded description with a colon', page({ description: `>-\n  In winter: yes.\n  ${DESCRIPTION}` })],
  ['1,024 characters of Chinese', page({ description: padded(1024, '树') })],
  [
    'a flow list, and rules in the body',
    page({ fields: 'allowed-tools: [Read, Grep]', body: 'One\n\n---\n\nTwo\n\n---' }),
  ],
  ["Claude Code's own fields", under('.claude', page({ fields: 'context: fork\nagent: Plan\nuser-invocable: no' }))],
  ["an author's own keys", page({ fields: 'version: 1.0.0\nmode: fast\ncontent: trees\nagents: [a]' })],
  ['a list as the hint in Claude Code', under('.claude', page({ fields: 'argument-hint: [tree]' }))],
  ['a real comment, and C#', page({ description: `${DESCRIPTION} Nor C#. # reworded in May` })],
  ['a comparison', page({ description: `${DESCRIPTION} Trees > 3 m only.` })],
  ['meant placeholders', page({ fields: 'argument-hint: tree', body: 'Prune $0.\n```\nlookup $1\n```' })],
  ['escaped and large amounts', page({ body: 'It costs \\$1.50, or $250 a year, or $5K.' })],
  ['a meant command, and a macro', page({ body: 'Today is !`date`. Call `println!` or `!`.' })],
  ['a category folder in a plain repository', { 'skills/garden/prune-trees/SKILL.md': pageText() }],
  ['a page inside a skill', under('.claude', { ...page(), 'skills/prune-trees/pears/SKILL.md': '# Pears\n' })],
])('%s gives no error or warning', (_, files) => {
  expect(faults(files)).toEqual([]);
});

test.each<[string, Files, string]>([
  ['a misspelt description', { [PAGE]: pageText().replace('description', 'descripton') }, 'misspelt-key'],
  ['a description that is all comment', page({ description: '#1 pruning guide' }), 'cut-by-comment'],
  ['a name in capitals', page({ name: 'Prune Trees' }), 'invalid-name'],
])('%s is one finding', (_, files, rule) => {
  expect(faults(files)).toEqual([rule]);
});

describe('quick fixes', () => {
  test.each<[string, string, string]>([
    ['front-matter-start', `\n\n${pageText()}`, pageText()],
    ['front-matter-start', `<!-- draft -->\n${pageText()}`, pageText({ body: '<!-- draft -->\n# Pruning' })],
    ['missing-field', pageText().replace('name: prune-trees\n', ''), pageText()],
    ['missing-field', pageText({ name: '' }), pageText()],
    ['invalid-name', pageText({ name: 'PruneTrees' }), pageText()],
    ['invalid-field', pageText({ fields: 'argument-hint: [a] # b' }), pageText({ fields: 'argument-hint: "[a]" # b' })],
    ['cut-by-comment', pageText({ description: 'A #2 "saw".' }), pageText({ description: '"A #2 \\"saw\\"."' })],
    ['angle-brackets', pageText({ description: '"A <b> c"' }), pageText({ description: '"A [b] c"' })],
    ['argument-placeholder', pageText({ body: '$1.50 or $2.10' }), pageText({ body: '\\$1.50 or \\$2.10' })],
  ])('%s, case %#, with either line ending', (rule, before, after) => {
    for (const ending of ['\n', '\r\n'])
      expect(afterFix({ [PAGE]: before.replaceAll('\n', ending) }, rule)[PAGE]).toBe(after.replaceAll('\n', ending));
  });

  test('front matter is made from the manifest', () => {
    const files = under('.claude', { ...manifest('', 'prune-trees'), [PAGE]: '# Pruning\n' });
    expect(afterFix(files, 'missing-field')[`.claude/${PAGE}`]).toBe(pageText());
  });
});

test.each<[string, Files, boolean]>([
  ['invalid-name', page({ name: 'Prune Trees' }), true],
  ['invalid-name', page({ name: 'a'.repeat(65) }), false],
  ['folder-name', page({ name: 'trim-trees' }), true],
  ['missing-field', { [PAGE]: '# Pruning' }, true],
  ['broken-link', page({ body: '[saws](saws.md)' }), true],
  ['broken-link', page({ body: '![a saw](saw.png)' }), false],
  ['unsupported-field', forHosts('claude-upload', page({ fields: 'author: Ada' })), true],
  ['unsupported-field', forHosts('claude-upload', page({ fields: 'user-invocable: true' })), false],
])('%s is marked where VS Code says the same, case %#', (rule, files, repeats) => {
  expect(findings(files, rule).map(({ repeatsVsCode }) => repeatsVsCode)).toEqual([repeats]);
});

test.each<[string, Files, string[]]>([
  [
    "a page outside a plugin's skills",
    { ...codexPlugin(''), ...skillPage(), 'parts/berth-fees/SKILL.md': '# Fees' },
    ['warning: missing-field'],
  ],
  [
    "a plugin's shared icon, and one that Codex drops",
    withBody('', {
      ...codexPlugin(''),
      [`${SKILL}/agents/openai.yaml`]: 'interface:\n  icon_small: ../../assets/a.svg\n  icon_large: ../a.svg',
    }),
    ['info: codex-settings'],
  ],
  ['a long page for Codex alone', withBody('High water. '.repeat(3000), codexPlugin('')), ['info: oversized-skill-md']],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each<[string, Files, number]>([
  ['unknown-tool', skillPage({ path: `.claude/${SKILL}/SKILL.md`, fields: 'allowed-tools: get_tide list_ports' }), 1],
  ['angle-brackets', skillPage({ description: 'Converts feet <-> metres. Use when a depth is given.' }), 0],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test("a SKILL.md inside another skill meets Claude Code's rules only if its plugin lists it", () => {
  const inner = `${SKILL}/springs`;
  const files = (skills: string[]): Files => ({
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'harbour', skills }),
    ...skillPage(),
    ...skillPage({ path: `${inner}/SKILL.md`, name: 'springs', fields: 'allowed-tools: shell' }),
  });
  expect(findings(files([]), 'unknown-tool')).toEqual([]);
  expect(findings(files([`./${inner}`]), 'unknown-tool')).toHaveLength(1);
});

test('a colon in text that starts below its key is named as the cause', () => {
  const text =
    '---\nname: tide-times\ndescription:\n  Gives the tides of one port: high\n  and low water.\n---\nBody\n';
  expect(findings({ [`${SKILL}/SKILL.md`]: text }, 'yaml-syntax')).toMatchObject([
    { underlined: ':', message: expect.stringContaining('Put >- after "description:"') },
  ]);
});

test('a slash command is no unread trigger', () => {
  const files = skillPage({ description: 'Tables of high and low water for each port.', fields: 'trigger: /tides' });
  expect(findings(files, 'unread-triggers')).toEqual([]);
});

test('lines that end in CR CR LF are read, and have one finding that mends them', () => {
  const clean = page({ body: '# Pruning\n\nRead [the cuts](cuts.md).\n' });
  const ending = (end: string) =>
    Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, text.replaceAll('\n', end)]));
  expect(faults(ending('\r\r\n'))).toEqual(['front-matter-start', ...faults(clean)]);
  expect(faults(clean)).toEqual(['broken-link']);
  expect(afterFix(ending('\r\r\n'), 'front-matter-start')).toEqual(ending('\r\n'));
});

test('in a manifest, where they would change a value, such line ends are named as the cause', () => {
  const files = { 'skills/a/manifest.yaml': 'name: a\r\r\ndescription: |\r\r\n  Prunes.\r\r\n' };
  expect(findings(files, 'yaml-syntax')).toMatchObject([{ message: expect.stringContaining('two carriage returns') }]);
});

test.each([
  ['Edits <name>.json files.', 'info'],
  ['Edits <name>.json files of a <variety>.', 'warning'],
])('a placeholder in %j gets %s', (description, grade) => {
  expect(severities({ 'skills/a/SKILL.md': pageText({ description }) }, 'angle-brackets')).toEqual([grade]);
});

test('undiscovered-skill says nothing of a page of another skill', () => {
  const files = { 'skills/a/pears/skill.md': pageText() };
  const changed = { 'skills/a/SKILL.md': pageText() };
  expect([
    severities(files, 'undiscovered-skill').length,
    severities({ ...files, ...changed }, 'undiscovered-skill').length,
  ]).toEqual([1, 0]);
});

const withWhenToUse = (description: string): Files => ({
  'skills/a/SKILL.md': pageText({ description, fields: 'whenToUse: When a tree is overgrown.' }),
});

test.each<[string, string, Files, Files]>([
  [
    'angle-brackets',
    'a README that offers no upload',
    { ...skillSaying('', 'Prunes a <variety>.'), 'README.md': 'Upload it to claude.ai.' },
    { 'README.md': 'Skills for the orchard.' },
  ],
  ['misspelt-key', 'triggers that the description has too', withWhenToUse('Cuts.'), withWhenToUse(DESCRIPTION)],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});
