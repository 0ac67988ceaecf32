import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toSourceFile } from '../../server/src/library/files/file-system';
import { readInstructions } from '../../server/src/library/instructions';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { skillPage } from '../../server/src/rules/samples';
import { findings, temporaryFolder, type Files } from '../support/library';
import { pageText, skillSaying } from './fixtures';
import { codexPlugin, graded, severities, SKILL, withBody } from './tides';

test.each<[string, Files, string[]]>([
  [
    'further reading in a copied page',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: '[B](b.md) and [C](c.md)' }),
    ['info: broken-link'],
  ],
  [
    'a cited page',
    withBody('The reasons are in [the plan](../../plan.md).', { 'plan.md': '' }),
    ['info: link-outside-skill'],
  ],
  [
    'a page to read',
    withBody('First read [the plan](../../plan.md).', { 'plan.md': '' }),
    ['warning: link-outside-skill'],
  ],
  ["an absent skill's folder", withBody('See [berth-fees](../berth-fees/).'), ['info: broken-link']],
  [
    'one dead link in a page',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: 'See [B](b.md).' }),
    ['warning: broken-link'],
  ],
  [
    'a page that a build makes',
    withBody('See [the ports](made/ports.md).', { '.git/HEAD': '', '.gitignore': 'made/' }),
    [],
  ],
  [
    'a dead link in a skill that git ignores whole',
    {
      '.git/HEAD': '',
      '.gitignore': '.claude/',
      ...skillPage({ path: '.claude/skills/tide-times/SKILL.md', body: 'See [the ports](made/ports.md).' }),
    },
    ['warning: broken-link'],
  ],
  [
    'a stale index of skills',
    withBody(['fees', 'fuel', 'locks', 'winds'].map((name) => `- [${name}](./${name}/SKILL.md)`).join('\n')),
    ['info: broken-link'],
  ],
  [
    'a page of dead links',
    withBody(['fees', 'fuel', 'locks', 'winds'].map((name) => `Read [${name}](notes/${name}.md).`).join('\n')),
    ['warning: broken-link'],
  ],
  ["a link into the user's project", withBody('Say: see [the log](.tides/log.md).'), []],
  [
    'a link to a translation that was left behind',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: 'English | [中文](README_zh.md)' }),
    ['info: broken-link'],
  ],
  ['a dead credit', withBody('Based on [an almanac](../../vendor/almanac.md).'), ['info: broken-link']],
  ['a dead link out that is to be read', withBody('Read [it](../../vendor/almanac.md).'), ['warning: broken-link']],
  [
    'a link back in the wrong case',
    withBody('Read [the ports](references/ports.md).', { [`${SKILL}/references/ports.md`]: '[Back](../skill.md)' }),
    ['info: broken-link'],
  ],
  [
    'a link in a sample that an inner fence cuts',
    withBody('Read [the form](references/form.md).', {
      [`${SKILL}/references/form.md`]: '```markdown\n```sh\nmake\n```\nSee [more](docs/more.md).\n```\n',
    }),
    [],
  ],
  [
    'a link within one plugin of a marketplace',
    {
      ...skillPage({ path: `harbour/${SKILL}/SKILL.md`, body: 'See [this](../../README.md).' }),
      'harbour/README.md': '',
      '.claude-plugin/marketplace.json':
        '{"name": "sea", "owner": {"name": "A"}, "plugins": [{"name": "harbour", "source": "./harbour"}]}',
    },
    ['info: link-outside-skill'],
  ],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test('a page whose lines end in a lone carriage return has a body', () => {
  const [[path, text]] = Object.entries(withBody('See [the ports](ports.md).')) as [[string, string]];
  expect(readInstructions(toSourceFile(path, text.replaceAll('\n', '\r'))).body).toBe('See [the ports](ports.md).\r');
});

test('a dead link is never taken to mean its own page', () => {
  const files = withBody('See references/ports.md.', { [`${SKILL}/references/ports.md`]: '[More](old/ports.md)' });
  expect(findings(files)).toMatchObject([{ rule: 'broken-link', fixes: [] }]);
});

test('the paths of a SKILL.md that is a link were written for its target', () => {
  const body = 'Read [the ports](ports.md), and run `python ${CLAUDE_SKILL_DIR}/a.py`.';
  const root = temporaryFolder({ ...skillPage({ path: 'source/tides.md', body }), [`${SKILL}/.keep`]: '' });
  symlinkSync('../../source/tides.md', `${root}/${SKILL}/SKILL.md`);
  expect(checkWorkspace(openWorkspace([root]))).toMatchObject([{ rule: 'undiscovered-skill' }]);
});

test.each<[string, Files, number]>([
  ['broken-link', withBody('See [the client](docs/api/client).'), 0],
  [
    'backslash-path',
    withBody('Run `a\\b.py`, then `a\\c.py`.', { [`${SKILL}/a/b.py`]: '', [`${SKILL}/a/c.py`]: '' }),
    1,
  ],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each(['[A](reference/a.md) and [B](reference/b.md#top)', 'Read `assets/a.md`. Read `assets/b.md`.'])(
  'one wrong folder in %j makes one finding, whose fix mends each path',
  (body) => {
    const pages = { [`${SKILL}/references/a.md`]: '', [`${SKILL}/references/b.md`]: '' };
    const anchored = body.replaceAll('`assets', '`${CLAUDE_SKILL_DIR}/assets');
    const edits = ['a', 'b'].map((name) => ({ text: expect.stringContaining(`references/${name}.md`) }));
    expect(findings(withBody(anchored, pages))).toMatchObject([{ fixes: [{ edits }] }]);
  },
);

test("a link may mean a file at the plugin's top", () => {
  const files = withBody('See [the ports](references/ports.md).', { ...codexPlugin(''), 'references/ports.md': '' });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('mean ../../references/ports.md?') }]);
});

const inReference = (text: string): Files => withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: text });

test.each<[string, Files, string[]]>([
  ['further reading', inReference('Tides vary (see [the neaps](neaps.md)).'), ['info: broken-link']],
  ['a verb of another clause', inReference('To use the tables, look at [these](b.md).'), ['info: broken-link']],
  ['a script', inReference('See [the script](../scripts/a.py).'), ['warning: broken-link']],
  ['a file to make', withBody('Save the table to [it](table.md). Then check [it](table.md).'), []],
  ['a file that set-up makes', withBody('- [Ports](ports.md): the list (created by `init`)'), []],
  ['a page in words to say', withBody('Cite it so: "From [the page](pages/dover.md)."'), []],
  ['another skill', withBody('Use [fees](skills/berth-fees/SKILL.md).'), ['info: broken-link']],
  ['an aside', withBody('Use one port (see [why](../../why.md)).', { 'why.md': '' }), ['info: link-outside-skill']],
  [
    'the skill around it',
    withBody('', {
      ...skillPage({ path: `${SKILL}/skills/neaps/SKILL.md`, name: 'neaps', body: 'Read [this](../../moon.md).' }),
      [`${SKILL}/moon.md`]: '',
    }),
    ['info: link-outside-skill'],
  ],
])('a link to %s is a warning only if a step needs it', (_, files, expected) => {
  expect(graded(files).filter((each) => each.includes('link'))).toEqual(expected);
});

test.each<[string, Files]>([
  ['a lesson on skills', skillPage({ name: 'skill-builder', body: 'Write: See [the forms](forms.md).' })],
  ['a copied source', withBody('See sources/a.md.', { [`${SKILL}/sources/a.md`]: 'Read [this](b.md).' })],
])('the dead links of %s are not its own', (_, files) => {
  expect(findings(files, 'broken-link')).toEqual([]);
});

test.each<[string, Files, string]>([
  ['a page of the skill', withBody('More is in [the guide](guides/ports.md).'), 'warning'],
  ["what may be a project's code", withBody('> Changed: [the hook](hooks/berth.js)'), 'info'],
  ["what may be a project's page", withBody('> Saved: [the plan](docs/plan.md)'), 'info'],
  ['the same, to be read', withBody('Read [the plan](docs/plan.md).'), 'warning'],
])('broken-link: %s', (_, files, severity) => {
  expect(severities(files, 'broken-link')).toEqual([severity]);
});

const SHARED_PAGE = withBody('Read [the ports](../../docs/ports.md).', { ...codexPlugin(''), 'docs/ports.md': '' });

test.each<[string, Files, string]>([
  ['a file of its plugin', SHARED_PAGE, 'info'],
  [
    'a file of a plugin whose skills are installed singly',
    { ...SHARED_PAGE, 'README.md': 'npx skills add ada/harbour' },
    'warning',
  ],
  [
    'a script that is only cited',
    withBody('It mirrors [the checker](../../tools/check.py).', { 'tools/check.py': '' }),
    'info',
  ],
])('link-outside-skill: %s', (_, files, severity) => {
  expect(severities(files, 'link-outside-skill')).toEqual([severity]);
});

test('a file that has been written is no dead link', () => {
  expect(graded(withBody('Check that it was written to [the log](log.md).'))).toEqual([]);
});

test.each([
  ['npx skills add ada/harbour', 'warning'],
  ['cp -r skills/tide-times ~/.claude/skills', 'warning'],
  ['Open this repository in your editor.', 'info'],
])('a link out of the skill, beside the README %j, gets %s', (readme, grade) => {
  const files = withBody('Read [the ports](../../docs/ports.md).', { 'docs/ports.md': '', 'README.md': readme });
  expect(severities(files, 'link-outside-skill')).toEqual([grade]);
});

test.each(['/home/ada/.claude/skills/tide-times/ports.md', 'file:///C:/Users/ada/skills/tide-times/ports.md'])(
  'a link to its own file by the path %s is made relative',
  (path) => {
    expect(
      findings(withBody(`Read [it](${path}).`, { [`${SKILL}/ports.md`]: '' }), 'link-outside-skill'),
    ).toMatchObject([{ severity: 'warning', fixes: [{ edits: [{ text: 'ports.md' }] }] }]);
  },
);

test('a link by such a path hides no other', () => {
  const own = '/home/ada/.claude/skills/tide-times';
  const body = `Read [it](${own}/ports.md), [this](${own}/moon.md) and [the plan](../../plan.md).`;
  const files = withBody(body, { [`${SKILL}/ports.md`]: '', [`${SKILL}/moon.md`]: '', 'plan.md': '' });
  expect(findings(files, 'link-outside-skill')).toMatchObject([
    { underlined: `${own}/ports.md`, related: { length: 1 } },
    { underlined: '../../plan.md', related: [] },
  ]);
});

test('a link out of a plugin is a warning whatever the README says', () => {
  const page = skillPage({ path: 'harbour/skills/tide-times/SKILL.md', body: 'Read [the ports](../../../ports.md).' });
  const files = { '.git/HEAD': '', 'README.md': '# Coast', 'ports.md': '', ...codexPlugin('harbour/'), ...page };
  expect(severities(files, 'link-outside-skill')).toEqual(['warning']);
});

test.each([
  ['CHANGELOG.md', 'info'],
  ['references/changelog.md', 'warning'],
])('a dead link to %s gets %s', (file, grade) => {
  expect(severities({ 'skills/a/SKILL.md': pageText({ body: `See [it](${file}).` }) }, 'broken-link')).toEqual([grade]);
});

test('a link to a folder that git ignores is left alone', () => {
  const files = { '.git/HEAD': '', 'skills/a/SKILL.md': pageText({ body: 'See [these](references/).' }) };
  expect([files, { ...files, '.gitignore': 'references/' }].map((each) => severities(each, 'broken-link'))).toEqual([
    ['warning'],
    [],
  ]);
});

test.each<[string, string, Files, Files]>([
  [
    'broken-link',
    'a folder that a project may get',
    skillSaying('[Notes](references/)'),
    skillSaying('[Notes](diary/)'),
  ],
  [
    'broken-link',
    'data that a step may make',
    skillSaying('Read [it](trees.json).'),
    skillSaying('Verify [it](trees.json).'),
  ],
  [
    'link-outside-skill',
    'a file that the README tells of',
    { ...skillSaying('Read [this](../../shared/saws.md).'), 'shared/saws.md': '', 'README.md': '`cp -r skills/a .`' },
    { 'README.md': '`cp -r skills/a .`, and take shared/saws.md along.' },
  ],
  ['broken-link', "a source file of the user's project", skillSaying('[It](cut.py)'), skillSaying('[It](Orchard.php)')],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});

test('each link of a linked image has its own place', () => {
  const files = { 'skills/ship/SKILL.md': '[![map](map.png)](route.md)' };
  expect(findings(files, 'broken-link').map(({ underlined }) => underlined)).toEqual(['map.png', 'route.md']);
});

test('links to other missing files, under one finding, are named', () => {
  const body = ['a', 'b', 'a'].map((name) => `Read [it](references/ports/${name}.md).`).join('\n');
  const [{ related = [] } = {}] = findings(withBody(body, { [`${SKILL}/references/tides.md`]: '' }), 'broken-link');
  expect(related.map(({ message }) => message)).toEqual(['Also references/ports/b.md.', 'Also here.']);
});
