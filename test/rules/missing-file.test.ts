import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { pageText, skillSaying } from './fixtures';
import { codexPlugin, graded, severities, SKILL, withBody } from './tides';

test.each<[string, Files, string[]]>([
  [
    'files that stayed in a sibling',
    withBody('Read `references/ports.md` and `references/tables.md`.', {
      ...codexPlugin(''),
      'skills/almanac/references/ports.md': '',
      'skills/almanac/references/tables.md': '',
    }),
    ['warning: missing-file'],
  ],
  [
    "data in the user's project",
    withBody('See `references/a.md`, `references/b.md` and `references/log.json`.', {
      [`${SKILL}/references/a.md`]: '',
      [`${SKILL}/references/b.md`]: '',
    }),
    [],
  ],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each<[string, Files, number]>([
  [
    'missing-file',
    withBody('It maintains `kits/skills/fees`. Read `references/a.md`.', {
      '.git/HEAD': '',
      'kits/skills/fees/references/a.md': '',
    }),
    0,
  ],
  ['missing-file', withBody('```sh\nbun <plugin_root>/cli.ts\n```', codexPlugin('')), 0],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each([
  ["Follow the harbour kit's\n`references/c.md`. Then read `references/c.md`.", 0],
  ["Follow the harbour-kits' `references/c.md`. Then read `references/c.md`.", 0],
  ["If `references/c.md` doesn't exist, use the defaults.\n\nRead `references/c.md`.", 0],
  ["Type 'tides' `references/c.md`. Then read `references/c.md`.", 1],
  ['See `references/c.md` in the `almanac` skill.', 0],
  ['See `references/c.md` from `noon` on.', 1],
  ['See `references/c.md` (stub, to be written when somebody asks for it).', 0],
  ['使用技能前先阅读 `references/c.md`。', 1],
  ['Read `references/c.md` before you take rows from `tide-table`.', 1],
  ['```sh\nOTHER_SKILL=~/.claude/skills/fees\npython ${CLAUDE_SKILL_DIR}/scripts/c.py\n```', 1],
  ['详见入口技能 `references/c.md`。', 0],
  ['详见本技能 `references/c.md`。', 1],
  ['```sh\npython scripts/deploy.py\n```', 0],
  ['```sh\npython SCRIPTS/tides.py\n```', 0],
  ['#### Incorrect\n\n```sh\nsh scripts/tides.sh\n```', 0],
  ['```sh\n# Wrong: the old name\npython scripts/tide.py\n```', 0],
  ['```sh\n# Wrong\nls\n# Right\npython scripts/tide.py\n```', 1],
  ['Do not work the times out by hand. Run this:\n\n```sh\npython scripts/tide.py\n```', 1],
  ['If a guide exists, load it:\n\n- `references/c.md`', 0],
  ['From https://tides.test, `skills/tide-times/c.md`.', 0],
  ['Check if `scripts/c.py` exists.\n\n```sh\npython scripts/c.py\n```', 0],
  ['| Kind | Example |\n| - | - |\n| Relative | `references/c.md` |', 0],
  ['Name a page `references/filename.md`.', 0],
  ['Later, write a converter under\n`scripts/c.py`.', 0],
  ['The site starts when `scripts/main.js` has loaded.', 0],
  ['```sh\ncd <project>\nsh scripts/build.sh\n```', 0],
  ['```sh\nfor skill_dir in */; do cat "$skill_dir/skill.md"; done\n```', 0],
  ['Look it up in `references/port-XX.md`.', 0],
  ['Use `almanac-kit` (`references/c.md`).', 0],
  ['- Old script: `scripts/convert.py`', 0],
  ['```markdown\nSee [it](scripts/TIDES.py).\n```', 0],
  ['```sh\nsh scripts/install.sh\n```', 0],
  ['```sh\nnode ${CLAUDE_SKILL_DIR}/dist/c.js\n```', 0],
  ["Read this skill's `references/c.md`.", 1],
  ['Then run\n`scripts/convert.py`.', 1],
])('%j names %i missing files', (body, count) => {
  const paths = ['scripts/tides.py', 'scripts/ports.py'];
  const files = Object.fromEntries(paths.map((path) => [`${SKILL}/${path}`, 'pass']));
  const listed = paths.map((path) => `- \`${path}\``).join('\n');
  expect(findings(withBody(`${listed}\n\n${body}`, files), 'missing-file')).toHaveLength(count);
});

test.each<[string, Files]>([
  [
    'a bare path on a page that starts its own at the skill',
    withBody('```sh\npython <skill-dir>/scripts/a.py\npython scripts/survey.py\n```', {
      [`${SKILL}/scripts/a.py`]: '',
    }),
  ],
  [
    'a page that a script writes',
    withBody('Run `python scripts/a.py`, and read `references/year.md`.', {
      [`${SKILL}/scripts/a.py`]: 'Path("references/year.md").write_text("")',
    }),
  ],
  ["a plugin's data", withBody('Read `${CLAUDE_PLUGIN_ROOT}/scripts/ports.json`.', codexPlugin(''))],
])('%s is no missing file', (_, files) => {
  expect(findings(files, 'missing-file')).toEqual([]);
});

test.each([
  ['', 1],
  [' (coming soon)', 0],
])('a listed reference that ends in %j gives %i findings', (mark, count) => {
  const body = `- \`references/neaps.md\` - The tables for neap tides, port by port along the coast${mark}`;
  expect(findings(withBody(body), 'missing-file')).toHaveLength(count);
});

test.each<[string, Files, string]>([
  ['an order to read', withBody('Read `references/ports.md` first.'), 'warning'],
  ['an entry of a list', withBody('- `references/ports.md`: every port'), 'warning'],
  ['a listed picture', withBody('- `${CLAUDE_SKILL_DIR}/assets/chart.png`: the chart'), 'info'],
  ['an order that is wrapped', withBody('First read\n`references/ports.md`, all of it.'), 'warning'],
  ['a mention that is wrapped', withBody('It follows (as it once did in\n`references/ports.md`) the tide.'), 'info'],
  ['a command that may be absent', withBody('If present, run `node ${CLAUDE_SKILL_DIR}/scripts/a.mjs -v`.'), 'info'],
  ['a file of an absent folder', withBody('Read `${CLAUDE_SKILL_DIR}/reports/may.md`.'), 'info'],
  [
    'a script that its block looks for first',
    withBody('```sh\nif [ -x "$SKILL_DIR/scripts/a.py" ]; then\n  python "$SKILL_DIR/scripts/a.py"\nfi\n```'),
    'info',
  ],
  [
    'a script that has only its test',
    withBody('`python scripts/tides.py`', { [`${SKILL}/scripts/test_tides.py`]: '' }),
    'warning',
  ],
  ['a command in an absent folder', withBody('`python ${CLAUDE_SKILL_DIR}/bin/tides.py`'), 'warning'],
  ['a passing mention', withBody('The fault was once in `${CLAUDE_SKILL_DIR}/references/ports.md`.'), 'info'],
  [
    'a mention in a reference',
    withBody('Read `references/a.md`.', {
      [`${SKILL}/references/a.md`]: 'See `${CLAUDE_SKILL_DIR}/references/ports.md`.',
    }),
    'info',
  ],
  [
    'a command in a reference',
    withBody('Read `references/a.md`.', {
      [`${SKILL}/references/a.md`]: '`python ${CLAUDE_SKILL_DIR}/scripts/tides.py`',
    }),
    'warning',
  ],
  [
    'a file that is there with a prefix',
    withBody('`python scripts/tides.py`', { [`${SKILL}/scripts/executable_tides.py`]: '' }),
    'info',
  ],
])('missing-file: %s', (_, files, severity) => {
  expect(severities(files, 'missing-file')).toEqual([severity]);
});

test("a path to the skill's namesake in another folder is followed as it is written", () => {
  const files = withBody('Run `python ports/dover/skills/tide-times/scripts/tides.py -v`.');
  const withNamesake = { ...files, 'ports/dover/skills/tide-times/scripts/tides.py': '' };
  expect([files, withNamesake].map((each) => severities(each, 'missing-file'))).toEqual([['warning'], []]);
});

test.each([
  ['a', ['warning']],
  ['saws', []],
])('a script under a variable that is set to the folder of %s gives %j', (folder, expected) => {
  const body = `\`\`\`sh\nSKILL_DIR=~/.claude/skills/${folder}\n\`\`\`\n\n\`\`\`sh\npython "$SKILL_DIR/scripts/cut.py"\n\`\`\``;
  expect(severities({ 'skills/a/SKILL.md': pageText({ body }) }, 'missing-file')).toEqual(expected);
});

const CUTS_AND_SAWS = '```sh\npython scripts/cut.py\npython scripts/sharpen.py -v\n```';

test.each<[string, string, Files, Files]>([
  [
    'missing-file',
    'a step that is taken in another place',
    { ...skillSaying(`Then run:\n\n${CUTS_AND_SAWS}`), 'skills/a/scripts/cut.py': 'print(1)' },
    skillSaying(`In \`/srv/orchard\`, run:\n\n${CUTS_AND_SAWS}`),
  ],
  [
    'missing-file',
    'a plain path that only a reference runs',
    { ...skillSaying(CUTS_AND_SAWS), 'skills/a/scripts/cut.py': 'print(1)', 'skills/a/scripts/sow.py': 'print(2)' },
    { ...skillSaying('Read [more](more.md).'), 'skills/a/more.md': `\`python scripts/sow.py\`\n\n${CUTS_AND_SAWS}` },
  ],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});

test('a list of future files names no missing one', () => {
  const under = (intro: string) =>
    severities(skillSaying(`${intro}\n\n- \`references/pears.md\`: pears`), 'missing-file');
  expect(['The pages:', 'Future pages may include:'].map(under)).toEqual([['warning'], []]);
});

test('the paths in a dated note are those of its day', () => {
  const noteAt = (path: string): Files => ({
    ...skillSaying(`Read [it](${path}).`),
    [`skills/a/${path}`]: 'See `references/Pears.md`.',
    'skills/a/references/pears.md': '',
  });
  expect(['notes.md', '2026-03-01-notes.md'].map((path) => severities(noteAt(path), 'missing-file'))).toEqual([
    ['warning'],
    [],
  ]);
});

test.each([
  ['a', ['warning']],
  ['a/scripts', []],
])('a script at the top of a variable that is set to %s gives %j', (folder, expected) => {
  const body = `\`\`\`sh\nSKILL_DIR=~/.claude/skills/${folder}\npython "$SKILL_DIR/cut.py"\n\`\`\``;
  expect(severities({ ...skillSaying(body), 'skills/a/scripts/cut.py': '' }, 'missing-file')).toEqual(expected);
});
