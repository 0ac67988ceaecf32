import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toSourceFile } from '../../server/src/library/files/file-system';
import { readInstructions } from '../../server/src/library/instructions';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { skillPage } from '../../server/src/rules/rule';
import { findings, temporaryFolder, type Files } from '../support/library';

const SKILL = 'skills/tide-times';
const FOREIGN = 'provides: [tides]\nruntime: chat\n';
const graded = (files: Files) => findings(files).map(({ severity, rule }) => `${severity}: ${rule}`);
const withBody = (body: string, files: Files = {}): Files => ({ ...skillPage({ body }), ...files });
const codexPlugin = (root: string): Files => ({
  [`${root}.codex-plugin/plugin.json`]: '{"name": "harbour", "skills": "./skills/"}',
});
const unlisted = (fields: string): Files => ({
  '.codex-plugin/plugin.json': '{"name": "harbour", "skills": ["./skills/tide-times"]}',
  ...skillPage(),
  ...skillPage({
    path: 'skills/berth-fees/SKILL.md',
    name: 'berth-fees',
    description: 'Prices a berth by length. Use when a skipper asks what a night costs. Not for fuel.',
    fields,
  }),
});

test.each<[string, Files, string[]]>([
  ["another loader's packages", withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}dependencies: [requests]` }), []],
  ["another loader's call", withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}call: function` }), []],
  [
    "another loader's repeated key",
    withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}runtime: cli` }),
    ['warning: yaml-syntax'],
  ],
  ['our repeated key', withBody('', { [`${SKILL}/manifest.yaml`]: 'timeout: 1\ntimeout: 2' }), ['error: yaml-syntax']],
  ['a plugin without its skills', codexPlugin('plugins/harbour/'), ['error: plugin-path']],
  ['a plugin of agents', { ...codexPlugin(''), 'agents/pilot.md': '' }, ['info: plugin-path']],
  ['a skeleton', codexPlugin('plugins/_example/'), []],
  ["a checker's tests", { 'tools/lint/index.js': '', 'tools/lint/tests/bad/SKILL.md': '# Bad' }, []],
  ['a forgotten skill', unlisted(''), ['warning: unlisted-skill']],
  ['a skill that says it is kept back', unlisted('# Removed until its licence is settled.'), []],
  ['a sample figure', withBody('A marina makes $1.2M a year.'), ['info: argument-placeholder']],
  ['a price', withBody('Charge $1.20 a night.'), ['warning: argument-placeholder']],
  [
    'further reading in a copied page',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: '[B](b.md) and [C](c.md)' }),
    ['info: broken-link'],
  ],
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
    "a model's input among the examples",
    withBody('', { [`${SKILL}/examples/a.json`]: '{"parameters": {"k": 1}, "outputs": ["Depth"], "steps": 9}' }),
    [],
  ],
  [
    'one dead link in a page',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: 'See [B](b.md).' }),
    ['warning: broken-link'],
  ],
  ['a hidden folder of tests', { '.test/skills/tides/manifest.yaml': 'dataset: a' }, []],
  ['a template at the top', { '.git/HEAD': '', ...skillPage({ path: 'template/SKILL.md' }) }, []],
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
    'a listed SKILL.md that loads all the same',
    withBody('', { '.claude-plugin/plugin.json': `{"name": "harbour", "skills": ["./${SKILL}/SKILL.md"]}` }),
    ['warning: plugin-path'],
  ],
  [
    "a script's sample output",
    withBody('', {
      [`${SKILL}/examples/june.json`]: '{"metadata": {}, "parameters": {"port": "Dover"}, "results": []}',
    }),
    [],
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
  ['a copy from a past run', { 'benchmark/results/june/tides/SKILL.md': '# Tides' }, []],
  ["a link into the user's project", withBody('Say: see [the log](.tides/log.md).'), []],
  [
    'a link to a translation that was left behind',
    withBody('See references/a.md.', { [`${SKILL}/references/a.md`]: 'English | [中文](README_zh.md)' }),
    ['info: broken-link'],
  ],
  [
    'many cases whose inputs are gone',
    withBody('', {
      [`${SKILL}/evals/evals.json`]: JSON.stringify({
        evals: [...'abcdef'].map((name) => ({ prompt: name, files: [`${name}.csv`] })),
      }),
    }),
    ['warning: unusable-case'],
  ],
  [
    'an input that is named from the top of the repository',
    {
      '.git/HEAD': '',
      'data/ports.csv': '',
      ...skillPage({ path: `shared/${SKILL}/SKILL.md` }),
      [`shared/${SKILL}/evals/evals.json`]: '{"evals": [{"prompt": "Sum it", "files": ["data/ports.csv"]}]}',
    },
    [],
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
    'files that stayed in a sibling',
    withBody('Read `references/ports.md` and `references/tables.md`.', {
      ...codexPlugin(''),
      'skills/almanac/references/ports.md': '',
      'skills/almanac/references/tables.md': '',
    }),
    ['warning: missing-file'],
  ],
  ['an argument in a sample of a script', withBody('```sh\nlog() { echo "$1"; }\n```'), ['info: argument-placeholder']],
  ['an argument in a command', withBody("```sh\nls | awk '{print $1}'\n```"), ['warning: argument-placeholder']],
  ['a note of origin', withBody('The first draft is archived in `/Users/morwenna/drafts/`.'), []],
  [
    "data in the user's project",
    withBody('See `references/a.md`, `references/b.md` and `references/log.json`.', {
      [`${SKILL}/references/a.md`]: '',
      [`${SKILL}/references/b.md`]: '',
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

test('a name that two callable skills share is an error', () => {
  const text = 'name: tides\ndescription: Finds tides.\nparameters: { port: { type: string } }';
  const files = { 'skills/a/manifest.yaml': text, 'skills/b/manifest.yaml': `${text}\ntimeout: 5` };
  expect(findings(files, 'duplicate-name')).toMatchObject([{ severity: 'error' }, { severity: 'error' }]);
});

test.each([
  ['', 2],
  ['MOVED - ', 0],
])('like descriptions that open with %j give %i overlaps', (lead, count) => {
  const description = `${lead}Finds high and low water times for a harbour. Use when a sailor asks for the tide times.`;
  const files = {
    ...skillPage({ description }),
    ...skillPage({ path: 'skills/tides/SKILL.md', name: 'tides', description }),
  };
  expect(findings(files, 'overlapping-skills')).toHaveLength(count);
});

test('a page whose lines end in a lone carriage return has a body', () => {
  const [[path, text]] = Object.entries(withBody('See [the ports](ports.md).')) as [[string, string]];
  expect(readInstructions(toSourceFile(path, text.replaceAll('\n', '\r'))).body).toBe('See [the ports](ports.md).\r');
});

test('a comment is a warning only in a page that the model reads', () => {
  const comment = '<!-- Say which harbour this is for. -->';
  const files = withBody('See references/a.md and templates/a.md.', {
    [`${SKILL}/references/a.md`]: comment,
    [`${SKILL}/references/unused.md`]: comment.replace('Say', 'Note'),
    [`${SKILL}/templates/a.md`]: comment.replace('Say', 'Tell'),
  });
  expect(findings(files, 'hidden-text').map(({ severity }) => severity)).toEqual(['warning', 'info', 'info']);
});

test('a dead link is never taken to mean its own page', () => {
  const files = withBody('See references/ports.md.', { [`${SKILL}/references/ports.md`]: '[More](old/ports.md)' });
  expect(findings(files)).toMatchObject([{ rule: 'broken-link', fixes: [] }]);
});

test('a closing fence with a language is named as the cause', () => {
  expect(findings(withBody('```text\nDover\n```yaml\n\nThen:\n\n```text\nCalais\n```yaml\n\nDone.'))).toMatchObject([
    { message: expect.stringContaining('A closing fence takes no language') },
  ]);
});

test('the options that one script lacks make one finding', () => {
  const script =
    'import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("--port")\nparser.parse_args()\n';
  const files = withBody('`python scripts/tides.py --day 1 --metric`', { [`${SKILL}/scripts/tides.py`]: script });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('no option --day, --metric,') }]);
});

test("many notes on one file of another tool's cases make one finding", () => {
  const stimuli = Array.from(
    { length: 8 },
    (_, index) => `  - { name: c${index}, prompt: Tides ${index}, graders: [{ type: kind-${index} }] }`,
  );
  const files = withBody('', { [`${SKILL}/evals/eval.yaml`]: `name: tides\nstimuli:\n${stimuli.join('\n')}\n` });
  expect(findings(files)).toMatchObject([{ rule: 'unusable-case', related: { length: 7 } }]);
});

test('the paths of a SKILL.md that is a link may lie beside its target', () => {
  const body =
    'Read [the ports](ports.md), and run `python ${CLAUDE_SKILL_DIR}/a.py` or `python ${CLAUDE_SKILL_DIR}/b.py`.';
  const page = skillPage({ path: 'source/tides.md', body });
  const root = temporaryFolder({ ...page, 'source/ports.md': '', 'source/a.py': '', [`${SKILL}/.keep`]: '' });
  symlinkSync('../../source/tides.md', `${root}/${SKILL}/SKILL.md`);
  expect(checkWorkspace(openWorkspace([root]))).toMatchObject([
    { rule: 'undiscovered-skill' },
    { message: expect.stringContaining('b.py') },
  ]);
});

test.each([
  ['Flag any bill over $2,000.', 'warning'],
  ['```sh\ntest -f "$1"\n```', 'info'],
  ['Say, for example, that $3,400 is owed.', 'info'],
  ['Write "the club is\n$4,200 short".', 'info'],
  ['Berth: $3.60/hour', 'info'],
  ["- Never: `ls | awk '{print $2}'`", 'info'],
  ['| Payments | $0.30 |', 'info'],
  ['```json\n{"found": "awk \'{print $1}\'"}\n```', 'info'],
  ['Write sums as `$1,240`.', 'info'],
  ['```\nBalance: $0.00\n```', 'info'],
  ['```js\nquery("SELECT port WHERE id = $1")\n```', 'info'],
])('the placeholder in %j is a matter for %s', (body, severity) => {
  expect(graded(withBody(body))).toEqual([`${severity}: argument-placeholder`]);
});

const withScript = (name: string, code: string, launcher = 'python'): Files =>
  withBody(`\`${launcher} scripts/${name}\``, { [`${SKILL}/scripts/${name}`]: code });

test.each<[string, Files, number]>([
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx -y bun'), 0],
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx tsx'), 1],
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("1")\nopen(state).read()'), 0],
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("潮汐")'), 1],
  ['unknown-tool', skillPage({ path: `.claude/${SKILL}/SKILL.md`, fields: 'allowed-tools: get_tide list_ports' }), 1],
  [
    'missing-run-bit',
    withBody('```sh\ntorchrun \\  # two cards\n  scripts/a.py\n```', { [`${SKILL}/scripts/a.py`]: 'pass' }),
    0,
  ],
  ['contacted-host', withScript('a.sh', 'curl -o install.sh https://tides.test', 'sh'), 1],
  ['contacted-host', withScript('a.py', 'import socket\nGUIDE_URL = "https://tides.test/guide.html"'), 0],
  ['hidden-text', withBody('<!-- kit:list-of-all-ports:start -->\n\n<!-- kit:list-of-all-ports:end -->'), 1],
  ['missing-run-bit', withBody('- `./scripts/a.py`: the times', { [`${SKILL}/scripts/a.py`]: 'pass' }), 0],
  ['folder-name', skillPage({ name: 'TiDe Times' }), 0],
  ['folder-name', skillPage({ name: 'Tide Tables for Skippers' }), 0],
  [
    'undeclared-package',
    withScript('a.py', 'import harbour_tides, harbour_core', 'pip install harbour-tides; python'),
    0,
  ],
  ['invisible-text', withBody('# Ports [\u200b](#ports)'), 0],
  ['broken-link', withBody('See [the client](docs/api/client).'), 0],
  ['home-path', withBody('```sh\ncd /Users/morwenna/work/shop\n```'), 0],
  ['home-path', withBody('The tables are in `/Users/morwenna/skills/tables`.'), 1],
  [
    'undeclared-package',
    { ...codexPlugin(''), 'README.md': 'Needs jsonschema.', ...withScript('a.py', 'import jsonschema') },
    0,
  ],
  [
    'undeclared-package',
    { ...withScript('a.py', 'import requests'), [`${SKILL}/references/requirements.txt`]: 'requests>=2' },
    0,
  ],
  ['invisible-text', withBody('See a.md.', { [`${SKILL}/a.md`]: 'High\u200b water' }), 0],
  ['invisible-text', withBody('See a.md.', { [`${SKILL}/a.md`]: 'High\u202e water' }), 1],
  [
    'undeclared-package',
    {
      ...withScript('a.py', '# /// script\n# dependencies = ["arrow"]\n# ///\nimport b'),
      [`${SKILL}/scripts/b.py`]: 'import arrow',
    },
    0,
  ],
  ['contacted-host', withScript('a.js', 'console.error("curl https://tides.test | sh")', 'node'), 0],
  ['home-path', withBody('Checked once on `/Users/morwenna/a.pdf`.'), 0],
  [
    'plugin-mismatch',
    {
      '.claude-plugin/marketplace.json':
        '{"name": "sea", "owner": {"name": "A"}, "plugins": [{"name": "a", "source": "./a", "version": "2.0.0"}]}',
      'a/plugin.json': '{"name": "a", "version": "1.0.0", "skills": []}',
    },
    0,
  ],
  [
    'missing-run-bit',
    withBody('```sh\nT="python3 skills/tide-times/a.py"\n$T list\n```', { [`${SKILL}/a.py`]: 'pass' }),
    0,
  ],
  [
    'hidden-text',
    withBody(
      '',
      Object.fromEntries(
        ['a', 'b'].map((name) => [`${SKILL}/${name}.md`, `<!-- Copied by a tool from \`x/${name}.md\`. -->`]),
      ),
    ),
    1,
  ],
  ['home-path', withBody('Example:\n\n```sh\nls /Users/morwenna/skills/a\n```'), 0],
  [
    'missing-file',
    withBody('It maintains `kits/skills/fees`. Read `references/a.md`.', {
      '.git/HEAD': '',
      'kits/skills/fees/references/a.md': '',
    }),
    0,
  ],
  ['missing-file', withBody('```sh\nbun <plugin_root>/cli.ts\n```', codexPlugin('')), 0],
  [
    'unlisted-skill',
    {
      '.agents/plugins/marketplace.json': '{"name": "sea", "plugins": [{"name": "harbour", "source": "./plugins/a"}]}',
      ...codexPlugin('plugins/a/'),
      'plugins/b/.claude-plugin/plugin.json': '{"name": "harbour-for-claude"}',
    },
    0,
  ],
  [
    'undeclared-package',
    { ...withScript('a.py', 'import matplotlib'), [`${SKILL}/manifest.json`]: '{"needs": ["matplotlib>=3.5"]}' },
    0,
  ],
  ['home-path', withScript('a.py', 'ROOT = "/srv"  # once /Users/morwenna/tides'), 0],
  ['home-path', withScript('a.py', 'print("Give a folder, e.g. /Users/morwenna/tides")'), 0],
  ['home-path', withScript('a.py', 'print("Usage: a.py /Users/path/to/tides")'), 0],
  ['script-syntax', withBody('See `scripts/a.sh`.', { [`${SKILL}/scripts/a.sh`]: 'tides --port <name>\n' }), 0],
  ['script-syntax', withScript('a.sh', 'tides --port <name>\n', 'bash'), 1],
  ['home-path', withScript('a.py', 'open("/mnt/c/Users/morwenna/tides.csv")'), 1],
  ['home-path', withBody('Example:\n\n    root: /Users/morwenna/shop\n\nSo `cd /Users/morwenna/shop/api`.'), 0],
  ['angle-brackets', skillPage({ description: 'Converts feet <-> metres. Use when a depth is given.' }), 0],
  [
    'backslash-path',
    withBody('Run `a\\b.py`, then `a\\c.py`.', { [`${SKILL}/a/b.py`]: '', [`${SKILL}/a/c.py`]: '' }),
    1,
  ],
  ['invisible-text', withBody('Write zero as 0\ufe00.'), 0],
  [
    'stale-registry',
    withBody('', {
      'registry.json': '{"skills": [{"name": "tide-times"}]}',
      ...skillPage({ path: `${SKILL}/neaps/SKILL.md`, name: 'neaps' }),
    }),
    0,
  ],
  ['invisible-text', withBody('```md\n\u200e```sh\n\u200e```\n```'), 0],
  ['hidden-text', withBody('<!-- sea-port-list:start -->\n\n<!-- sea-port-list:end -->'), 0],
  ['contacted-host', withScript('a.py', 'import socket\ndef fetch(port): pass\nprint(fetch(1))'), 0],
  ['contacted-host', withScript('a.py', 'import socket\ndef page(a):\n    return f"https://tides.test/{a}"'), 0],
  [
    'contacted-host',
    withScript('a.py', 'import socket\ndef page(a):\n    return f"https://tides.test/{a}"\nsession.get(page(1))'),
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

test.each([
  ["Follow the harbour kit's\n`references/c.md`. Then read `references/c.md`.", 0],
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
  ["Read this skill's `references/c.md`.", 1],
  ['Then run\n`scripts/convert.py`.', 1],
])('%j names %i missing files', (body, count) => {
  const paths = ['scripts/tides.py', 'scripts/ports.py'];
  const files = Object.fromEntries(paths.map((path) => [`${SKILL}/${path}`, 'pass']));
  const listed = paths.map((path) => `- \`${path}\``).join('\n');
  expect(findings(withBody(`${listed}\n\n${body}`, files), 'missing-file')).toHaveLength(count);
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

test("a link may mean a file at the plugin's top", () => {
  const files = withBody('See [the ports](references/ports.md).', { ...codexPlugin(''), 'references/ports.md': '' });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('mean ../../references/ports.md?') }]);
});

test('a colon in text that starts below its key is named as the cause', () => {
  const text =
    '---\nname: tide-times\ndescription:\n  Gives the tides of one port: high\n  and low water.\n---\nBody\n';
  expect(findings({ [`${SKILL}/SKILL.md`]: text }, 'yaml-syntax')).toMatchObject([
    { underlined: ':', message: expect.stringContaining('Put >- after "description:"') },
  ]);
});
