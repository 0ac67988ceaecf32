import { expect, test } from 'vitest';
import { marketplace, pluginManifest } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { DESCRIPTION, forHosts, pageText } from './fixtures';
import { severities } from './tides';

const skills = (length: number, textOf: (name: string) => string, prefix = 'tree'): Files =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`skills/${prefix}-${n}/SKILL.md`, textOf(`${prefix}-${n}`)]));

test('skills that Codex is not shown take none of its listing', () => {
  const wordy = forHosts(
    'codex',
    skills(25, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) })),
  );
  const hidden = Object.keys(wordy)
    .slice(0, 10)
    .map((path) => [path.replace('SKILL.md', 'agents/openai.yaml'), 'policy: {allow_implicit_invocation: false}']);
  const namesCodex = (files: Files) =>
    findings(files, 'overview-budget').some(({ message }) => message.includes('Codex'));
  expect([namesCodex(wordy), namesCodex({ ...wordy, ...Object.fromEntries(hidden) })]).toEqual([true, false]);
});

test('a long page inside another skill is read on demand, and gets advice', () => {
  const long = pageText({ body: 'Cut above a bud.\n'.repeat(3000) });
  const files = { 'skills/a/SKILL.md': long, 'skills/a/pears/SKILL.md': long };
  expect(severities(files, 'oversized-skill-md')).toEqual(['warning', 'info']);
});

test.each([
  ['Edits <name>.json files.', 'info'],
  ['Edits <name>.json files of a <variety>.', 'warning'],
])('a placeholder in %j gets %s', (description, grade) => {
  expect(severities({ 'skills/a/SKILL.md': pageText({ description }) }, 'angle-brackets')).toEqual([grade]);
});

test('the padding of tables makes no page a warning', () => {
  const body = `| Bud | Cut ${' '.repeat(60)}|\n`.repeat(700);
  expect(severities({ 'skills/a/SKILL.md': pageText({ body }) }, 'oversized-skill-md')).toEqual(['info']);
});

test('an experimental namesake gets advice, and the skill in use nothing', () => {
  const files = {
    'skills/custom/prune-trees/SKILL.md': pageText(),
    'skills/experimental/prune-trees/SKILL.md': pageText({ body: 'New.' }),
  };
  expect(findings(files, 'duplicate-name')).toMatchObject([
    { severity: 'info', file: expect.stringContaining('experimental') },
  ]);
});

test.each([
  ['PRUNE TREES', []],
  ['thin the crown', ['warning']],
])('the trigger %s of prune-trees gives %j', (trigger, expected) => {
  const text = pageText({ description: 'Tables of cuts for apple trees.', fields: `trigger: ${trigger}` });
  expect(severities({ 'skills/prune-trees/SKILL.md': text }, 'unread-triggers')).toEqual(expected);
});

test("a bare plugin.json in another host's marketplace makes Copilot no target", () => {
  const plugin = {
    'orchard/plugin.json': '{"name": "orchard", "skills": ["./skills/prune-trees/SKILL.md"]}',
    'orchard/skills/prune-trees/SKILL.md': pageText({ fields: 'argument-hint: [tree]' }),
  };
  const marketplace = JSON.stringify({
    name: 'farm',
    owner: { name: 'Ada' },
    plugins: [{ name: 'orchard', source: './orchard' }],
  });
  const errors = (files: Files) => findings(files).flatMap(({ rule, severity }) => (severity === 'error' ? rule : []));
  expect(errors(plugin)).toEqual(['plugin-path', 'invalid-field']);
  expect(errors({ ...plugin, '.claude-plugin/marketplace.json': marketplace })).toEqual([]);
});

test.each<[string, string, Files, Files]>([
  [
    'import-outside-skill',
    'a neighbour that compatibility names',
    {
      'skills/a/SKILL.md': pageText({ body: '`node scripts/cut.mjs -v`' }),
      'skills/a/scripts/cut.mjs': "import '../../saws/saw.mjs';",
      'skills/saws/saw.mjs': 'export {};',
    },
    {
      'skills/a/SKILL.md': pageText({
        body: '`node scripts/cut.mjs -v`',
        fields: 'compatibility: Needs the saws skill.',
      }),
    },
  ],
  [
    'undeclared-package',
    "a package's own name",
    { 'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v`' }), 'skills/a/scripts/cut.py': 'import cv2' },
    { 'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v` needs OpenCV.' }) },
  ],
  [
    'missing-run-bit',
    'an interpreter for a script that is only listed',
    { 'skills/a/SKILL.md': pageText({ body: '```\n./scripts/cut.py\n```' }), 'skills/a/scripts/cut.py': 'print(1)' },
    { 'skills/a/SKILL.md': pageText({ body: '```\n./scripts/cut.py\n```\n\nRun `python scripts/cut.py`.' }) },
  ],
])('%s is satisfied by %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], []]);
});

test("pages inside a skill of Claude Code's take none of its listing", () => {
  const pages = Object.entries(skills(30, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) })));
  const under = (folder: string) =>
    Object.fromEntries(pages.map(([path, text]) => [path.replace('skills', folder), text]));
  const top = { '.claude/skills/prune-trees/SKILL.md': pageText() };
  expect(severities({ ...top, ...under('.claude/skills') }, 'overview-budget')).toEqual(['warning']);
  expect(severities({ ...top, ...under('.claude/skills/prune-trees') }, 'overview-budget')).toEqual([]);
});

test('an import from a neighbour that the page names gets advice', () => {
  const files = (note: string) => ({
    'skills/a/SKILL.md': pageText({ body: `${note}\n\n\`node scripts/cut.mjs -v\`` }),
    'skills/a/scripts/cut.mjs': "import '../../saws/saw.mjs';",
    'skills/saws/saw.mjs': 'export {};',
  });
  expect(
    ['It sharpens saws.', 'Install `saws` first.'].flatMap((note) => severities(files(note), 'import-outside-skill')),
  ).toEqual(['warning', 'info']);
});

test.each([
  ['CHANGELOG.md', 'info'],
  ['references/changelog.md', 'warning'],
])('a dead link to %s gets %s', (file, grade) => {
  expect(severities({ 'skills/a/SKILL.md': pageText({ body: `See [it](${file}).` }) }, 'broken-link')).toEqual([grade]);
});

test.each([
  ['a', ['warning']],
  ['saws', []],
])('a script under a variable that is set to the folder of %s gives %j', (folder, expected) => {
  const body = `\`\`\`sh\nSKILL_DIR=~/.claude/skills/${folder}\n\`\`\`\n\n\`\`\`sh\npython "$SKILL_DIR/scripts/cut.py"\n\`\`\``;
  expect(severities({ 'skills/a/SKILL.md': pageText({ body }) }, 'missing-file')).toEqual(expected);
});

const RUNS_CUT = { 'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v`' }) };
const ADDS_FOLDER =
  'import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).parent / "lib"))\nimport saws';

test.each<[string, string, Files, Files]>([
  [
    'plugin-path',
    'a submodule that was not fetched',
    {
      '.claude-plugin/marketplace.json': JSON.stringify({
        name: 'farm',
        owner: { name: 'Ada' },
        plugins: [{ name: 'saws', source: './saws' }],
      }),
    },
    { '.gitmodules': '[submodule "saws"]\n\tpath = saws\n' },
  ],
  [
    'undiscovered-skill',
    'a page of another skill',
    { 'skills/a/pears/skill.md': pageText() },
    { 'skills/a/SKILL.md': pageText() },
  ],
  [
    'undeclared-package',
    'a module that may lie in an absent folder',
    { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' },
    { 'skills/a/scripts/cut.py': ADDS_FOLDER },
  ],
])('%s says nothing of %s', (rule, _, files, changed) => {
  expect([severities(files, rule).length, severities({ ...files, ...changed }, rule).length]).toEqual([1, 0]);
});

test('triggers whose words the description has get advice', () => {
  const text = pageText({
    description: 'Tables of cuts for apple trees.',
    fields: 'triggers: [apple cuts, cut a tree]',
  });
  expect(severities({ 'skills/a/SKILL.md': text }, 'unread-triggers')).toEqual(['info']);
});

test('an exact copy in a folder of the same name gets advice, whatever the skill is called', () => {
  const files = { 'skills/apples/cut/SKILL.md': pageText(), 'skills/pears/cut/SKILL.md': pageText() };
  expect(severities(files, 'duplicate-name')).toEqual(['info', 'info']);
});

test('a link to a folder that git ignores is left alone', () => {
  const files = { '.git/HEAD': '', 'skills/a/SKILL.md': pageText({ body: 'See [these](references/).' }) };
  expect([files, { ...files, '.gitignore': 'references/' }].map((each) => severities(each, 'broken-link'))).toEqual([
    ['warning'],
    [],
  ]);
});

test.each([
  ['On Solana: TOKEN', 0],
  ['On Solana: API_KEY', 1],
  ['TOKEN', 1],
])('a value in base 58 after %j gives %i findings', (lead, count) => {
  const body = `${lead} = "7kQx2mVb9RtW4nHs6YcJ3pLd8FgZ5aEu1TiK2oMw9BxC"`;
  expect(findings({ 'skills/a/SKILL.md': pageText({ body }) }, 'committed-secret')).toHaveLength(count);
});

const page = (body: string, description = DESCRIPTION): Files => ({
  'skills/a/SKILL.md': pageText({ body, description }),
});
const listed = (version: string): Files => ({ ...marketplace({ version }), ...pluginManifest({ version: '1.9.0' }) });
const hinted = (hint: string): Files => ({
  'skills/a/SKILL.md': pageText({ fields: `argument-hint: "${hint}"`, body: "```sh\nawk '{print $1}' trees\n```" }),
});
const withWhenToUse = (description: string): Files => ({
  'skills/a/SKILL.md': pageText({ description, fields: 'whenToUse: When a tree is overgrown.' }),
});
const CUTS_AND_SAWS = '```sh\npython scripts/cut.py\npython scripts/sharpen.py -v\n```';

test.each<[string, string, Files, Files]>([
  [
    'angle-brackets',
    'a README that offers no upload',
    { ...page('', 'Prunes a <variety>.'), 'README.md': 'Upload it to claude.ai.' },
    { 'README.md': 'Skills for the orchard.' },
  ],
  [
    'missing-file',
    'a step that is taken in another place',
    { ...page(`Then run:\n\n${CUTS_AND_SAWS}`), 'skills/a/scripts/cut.py': 'print(1)' },
    page(`In \`/srv/orchard\`, run:\n\n${CUTS_AND_SAWS}`),
  ],
  [
    'missing-file',
    'a plain path that only a reference runs',
    { ...page(CUTS_AND_SAWS), 'skills/a/scripts/cut.py': 'print(1)', 'skills/a/scripts/sow.py': 'print(2)' },
    { ...page('Read [more](more.md).'), 'skills/a/more.md': `\`python scripts/sow.py\`\n\n${CUTS_AND_SAWS}` },
  ],
  [
    'undeclared-package',
    'a script that no command runs',
    { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' },
    page('A worker loads `scripts/cut.py`.'),
  ],
  [
    'undeclared-package',
    'a script that installs packages',
    { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' },
    { 'skills/a/scripts/cut.py': 'import subprocess\nsubprocess.run(["pip", "install", "toolshed"])\nimport saws' },
  ],
  ['broken-link', 'a folder that a project may get', page('[Notes](references/)'), page('[Notes](diary/)')],
  ['broken-link', 'data that a step may make', page('Read [it](trees.json).'), page('Verify [it](trees.json).')],
  [
    'link-outside-skill',
    'a file that the README tells of',
    { ...page('Read [this](../../shared/saws.md).'), 'shared/saws.md': '', 'README.md': '`cp -r skills/a .`' },
    { 'README.md': '`cp -r skills/a .`, and take shared/saws.md along.' },
  ],
  ['plugin-mismatch', 'an entry that lags behind', listed('1.10.0'), listed('1.8.0')],
  ['argument-placeholder', 'a hint that is a sentence', hinted('tree branch'), hinted('Name of the tree')],
  ['argument-placeholder', 'a hint of alternatives', hinted('[tree] [branch]'), hinted('apple | pear (the default)')],
  ['misspelt-key', 'triggers that the description has too', withWhenToUse('Cuts.'), withWhenToUse(DESCRIPTION)],
  ['broken-link', "a source file of the user's project", page('[It](cut.py)'), page('[It](Orchard.php)')],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});

test('a list of future files names no missing one', () => {
  const under = (intro: string) => severities(page(`${intro}\n\n- \`references/pears.md\`: pears`), 'missing-file');
  expect(['The pages:', 'Future pages may include:'].map(under)).toEqual([['warning'], []]);
});

test('a Python script that is called .sh is read as Python', () => {
  const script = (code: string) => ({
    ...page('`python3 scripts/cut.sh`'),
    'skills/a/scripts/cut.sh': `#!/usr/bin/env python3\n${code}\n`,
  });
  expect(['print(1)', 'print(1'].map((code) => severities(script(code), 'script-syntax'))).toEqual([[], ['error']]);
});

test('an aside runs a script by its path harmlessly, if the step names the interpreter', () => {
  const files = (step: string) => ({
    ...page(`${step}\n\nSee \`./scripts/cut.py --help\`.`),
    'skills/a/scripts/cut.py': 'print(1)',
  });
  expect(['', '`python scripts/cut.py`'].map((step) => severities(files(step), 'missing-run-bit'))).toEqual([
    ['warning'],
    [],
  ]);
});

test('a plugin.json has no source, so no key of it is a slip for that', () => {
  expect(findings(pluginManifest({ sources: { tides: 'The harbour office' } }), 'invalid-plugin')).toEqual([]);
});

test('the paths in a dated note are those of its day', () => {
  const noteAt = (path: string): Files => ({
    ...page(`Read [it](${path}).`),
    [`skills/a/${path}`]: 'See `references/Pears.md`.',
    'skills/a/references/pears.md': '',
  });
  expect(['notes.md', '2026-03-01-notes.md'].map((path) => severities(noteAt(path), 'missing-file'))).toEqual([
    ['warning'],
    [],
  ]);
});

test('the listing of an archived plugin gets advice', () => {
  const wordy = skills(30, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) }));
  const under = (folder: string): Files =>
    Object.fromEntries(Object.entries({ ...wordy, ...pluginManifest() }).map(([path, text]) => [folder + path, text]));
  expect(['plugins/a/', 'archive/a/'].map((folder) => severities(under(folder), 'overview-budget'))).toEqual([
    ['warning'],
    ['info'],
  ]);
});

test('skills that each dwell on their own format are named apart', () => {
  const about = (format: string): string =>
    `Reads, filters, sorts and converts ${format} tables of trees, from csv to json and back. Use when a grower has a table of trees to read, filter or sort.`;
  const pair = (...formats: string[]): Files =>
    Object.fromEntries(
      ['csv-tools', 'json-tools'].map((name, at) => [
        `skills/${name}/SKILL.md`,
        pageText({ name, description: about(formats[at] ?? '') }),
      ]),
    );
  expect([pair('long', 'wide'), pair('csv', 'json')].map((files) => severities(files, 'overlapping-skills'))).toEqual([
    ['warning', 'warning'],
    ['info', 'info'],
  ]);
});

test.each([
  ['a', ['warning']],
  ['a/scripts', []],
])('a script at the top of a variable that is set to %s gives %j', (folder, expected) => {
  const body = `\`\`\`sh\nSKILL_DIR=~/.claude/skills/${folder}\npython "$SKILL_DIR/cut.py"\n\`\`\``;
  expect(severities({ ...page(body), 'skills/a/scripts/cut.py': '' }, 'missing-file')).toEqual(expected);
});

test('a folder that the build of an npm package makes gets advice', () => {
  const plugin = { '.git/HEAD': '', '.gitignore': 'built/', ...pluginManifest({ skills: './built/' }) };
  expect([plugin, { ...plugin, 'package.json': '{}' }].map((files) => severities(files, 'plugin-path'))).toEqual([
    ['error'],
    ['info'],
  ]);
});

test('backslashes are a warning only where a shell may read them', () => {
  const gradeOf = (body: string) => severities({ ...page(body), 'skills/a/scripts/cut.py': '' }, 'backslash-path');
  expect(['`python scripts\\cut.py`', 'It lies at scripts\\cut.py now.'].map(gradeOf)).toEqual([['warning'], ['info']]);
});

test('a package is known by its name with py in front', () => {
  const gradeOf = (note: string) =>
    severities(
      { ...page(`\`python scripts/cut.py\` needs ${note}.`), 'skills/a/scripts/cut.py': 'import pruner' },
      'undeclared-package',
    );
  expect(['a saw', 'pypruner'].map(gradeOf)).toEqual([['warning'], []]);
});
