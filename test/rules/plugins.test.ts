import { describe, expect, test } from 'vitest';
import { rivalsOf } from '../../server/src/descriptions/rivals';
import { inMemory } from '../../server/src/library/files/file-system';
import { candidatesWith } from '../../server/src/library/overview';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { targetHosts } from '../../server/src/rules/hosts/targets';
import { marketplace, pluginManifest, skillPage } from '../../server/src/rules/samples';
import { findings, memoryWorkspace, ROOT, type Files } from '../support/library';
import { afterFix, faults, marks, pageText } from './fixtures';
import { codexPlugin, graded, severities, SKILL, withBody } from './tides';

const [CLAUDE, CODEX, COPILOT] = ['.claude-plugin', '.agents/plugins', '.github/plugin'];
const json = (value: object) => JSON.stringify(value, undefined, '\t');
const skill = (folder: string, name = folder.split('/').at(-1)!, fields = ''): Files => ({
  [`${folder}/SKILL.md`]: pageText({ name, fields }),
});
const manifest = (fields: object = {}, folder = '.claude-plugin'): Files => ({
  [`${folder}/plugin.json`]: json({ name: 'orchard', ...fields }),
});
const market = (entries: object[], folder = CLAUDE, top: object = {}): Files => ({
  [`${folder}/marketplace.json`]: json({
    name: 'farm',
    owner: { name: 'Ada' },
    plugins: entries.map((entry) => ({ name: 'orchard', source: './', ...entry })),
    ...top,
  }),
});

test.each([
  ['Orchard Tools', ['Change to "orchard-tools"']],
  ['果园 Tools', []],
])('the fix for the name %j loses no letter', (name, titles) => {
  expect(findings(manifest({ name }), 'invalid-plugin')[0]?.fixes?.map(({ title }) => title)).toEqual(titles);
});

test("a skill's path that starts at the marketplace is corrected to start at its plugin", () => {
  const entry = { source: './plugins/orchard', skills: ['./plugins/orchard/skills/prune'] };
  const files = { ...market([entry]), ...skill('plugins/orchard/skills/prune') };
  expect(findings(files, 'plugin-path')).toMatchObject([{ message: expect.stringContaining('mean ./skills/prune?') }]);
});

test('a skill is not left out where a folder inside it is listed', () => {
  const skills = { ...skill('prune'), ...skill('graft'), ...skill('spray'), ...skill('spray/skills/spray') };
  const left = (...more: string[]) =>
    findings({ ...skills, ...manifest({ skills: ['./prune', './graft', ...more] }) }, 'unlisted-skill').length;
  expect([left(), left('./spray/skills')]).toEqual([1, 0]);
});

test.each([
  ['npx skills add ada/farm', ['info']],
  ['npx skills add ada/farm, or /plugin marketplace add ada/farm', ['error']],
  ['', ['error']],
])('an entry with skills and no source, beside the README %j, gets %j', (readme, grades) => {
  const files = { ...market([{ source: undefined, skills: ['./prune'] }]), ...skill('prune'), 'README.md': readme };
  expect(findings(files, 'invalid-plugin').map(({ severity }) => severity)).toEqual(grades);
});

describe('syntax', () => {
  const file = '.claude-plugin/plugin.json';
  test.each(['{"name": "a",}', '{\n"name": "a"\n"version": "1"}'])('%j is mended by its fix', (text) => {
    expect(faults({ [file]: text })).toEqual(['plugin-syntax']);
    expect(findings(afterFix({ [file]: text }, 'plugin-syntax'))).toEqual([]);
  });
  test.each(['', '{"name": "A b", ', "{'name': 'a'}", '// c\n{}', 'name: a'])('%j gives one finding', (text) =>
    expect(faults({ [file]: text })).toEqual(['plugin-syntax']),
  );
  test('only Codex minds a byte order mark', () => {
    const text = '\ufeff{\r\n"name": "a"\r\n}';
    expect([faults({ [file]: text }), faults({ '.codex-plugin/plugin.json': text })]).toEqual([[], ['plugin-syntax']]);
  });
  test("another tool's plugin.json is left alone", () =>
    expect(findings({ 'plugin.json': '{"id": "panel", "name": "A Panel", "version": 1}' })).toEqual([]));
});

test.each<[Files, string[]]>([
  [manifest({ version: 1 }), ['error: "version"']],
  [manifest({ author: 'Ada' }), ['warning: "author"']],
  [manifest({ skill: './x' }), ['warning: "skill"']],
  [market([{}], CLAUDE, { name: 'agent-skills' }), ['error: "agent-skills"']],
  [market([{}], CLAUDE, { owner: undefined }), ['error: {']],
  [market([{}], CODEX, { owner: undefined, name: 'agent-skills' }), []],
  [market([{}, {}]), ['error: "orchard"']],
  [market([{ source: { source: 'local', path: './' } }]), ['error: "local"']],
  [market([{ source: { source: 'github' } }]), ['error: "source"']],
  [{ ...manifest(), ...market([{ strict: false, skills: [] }]) }, ['error: false']],
])('form %#', (files, expected) => expect(marks(files, 'invalid-plugin')).toEqual(expected));

test('paths are held to the host whose file they are in', () => {
  const files = (folder: string) => ({ ...market([{ source: 'p' }], folder), ...skill('p/skills/a') });
  expect([CLAUDE, COPILOT].map((folder) => marks(files(folder), 'plugin-path'))).toEqual([['error: "p"'], []]);
  expect(faults(afterFix(files(CLAUDE), 'plugin-path'))).toEqual([]);
  const rooted = market([{ source: 'p' }], CLAUDE, { metadata: { pluginRoot: './all' } });
  expect(faults({ ...rooted, ...skill('all/p/skills/a') })).toEqual([]);
});

test("the variable for the plugin's root is replaced by ./", () => {
  const files = { ...manifest({ skills: '${CLAUDE_PLUGIN_ROOT}/skills' }), ...skill('skills/a') };
  expect(afterFix(files, 'plugin-path')).toMatchObject(manifest({ skills: './skills' }));
});

test('a path that is gone is removed by its fix', () => {
  const files = { ...manifest({ skills: ['./skills/a', './skills/vanished'] }), ...skill('skills/a') };
  expect(faults(files)).toEqual(['plugin-path']);
  expect(faults(afterFix(files, 'plugin-path'))).toEqual([]);
});

test('names and versions must agree', () => {
  const own = manifest({ name: 'other', version: '1.0.0' });
  const entry = [{ version: '2.0.0' }];
  expect(marks({ ...own, ...market(entry) }, 'plugin-mismatch')).toEqual(['info: "orchard"', 'warning: "2.0.0"']);
  expect(marks({ ...own, ...market([{}], CODEX) }, 'plugin-mismatch')).toEqual(['error: "orchard"']);
});

describe('lists', () => {
  const two = { ...skill('skills/a'), ...skill('skills/b') };
  const list = { skills: ['./skills/a'] };
  test.each<[string, Files]>([
    ['an entry at the root', { ...two, ...market([list]) }],
    ["Codex's manifest", { ...two, ...manifest(list, '.codex-plugin') }],
    ['a category folder', { ...skill('skills/fruit/a'), ...manifest() }],
    [
      'a marketplace',
      {
        ...market([{ source: './a' }]),
        ...manifest({}, 'a/.claude-plugin'),
        ...manifest({ name: 'b' }, 'b/.claude-plugin'),
      },
    ],
  ])('%s that leaves one out is mended by the fix', (_, files) => {
    expect(findings(files, 'unlisted-skill')).toHaveLength(1);
    expect(faults(afterFix(files, 'unlisted-skill')).filter((rule) => rule !== 'overlapping-skills')).toEqual([]);
  });
  test.each<[string, Files]>([
    ["Claude Code's manifest adds to skills/", { ...two, ...manifest(list) }],
    ['another entry has it', { ...two, ...market([list, { name: 'b', skills: ['./skills/b'] }]) }],
    ['a selection', { ...two, ...skill('skills/c'), ...market([list]) }],
    ['an internal skill', { ...two, ...skill('skills/b', 'b', 'metadata:\n  internal: true'), ...market([list]) }],
  ])('nothing is missing: %s', (_, files) => expect(findings(files, 'unlisted-skill')).toEqual([]));
});

test("a plugin's kind names the host, unless settings do", () => {
  const hostsIn = (files: Files) => targetHosts(memoryWorkspace({ ...skill('skills/a'), ...files }).skills[0]!);
  expect(hostsIn(manifest({}, '.codex-plugin'))).toEqual(['codex']);
  expect(hostsIn(market([{}]))).toEqual(['claude-code']);
  expect(hostsIn({ ...manifest(), 'skillwright.yaml': 'hosts: [codex]' })).toEqual(['codex']);
});

describe('a marketplace', () => {
  const entries = market([{ source: './x' }, { name: 'y', source: './y' }]);
  test('makes rivals of its plugins, also where one alone is named', () => {
    const files = { ...entries, ...skill('x/skills/a'), ...skill('y/skills/b'), ...skill('z/skills/c') };
    const texts = new Map(Object.entries(files).map(([path, text]) => [`${ROOT}/${path}`, text]));
    const workspace = openWorkspace([`${ROOT}/x`], inMemory(texts));
    const [a] = workspace.skills;
    const library = workspace.libraryOf(a!);
    expect(rivalsOf(a!, library).map((rival) => rival.skill.name)).toEqual(['b']);
    expect(candidatesWith(a!, library).map(({ name }) => name)).toEqual(['a', 'b']);
  });
  test.each([
    ['x/skills/a', 'y/skills/a'],
    ['x', 'y'],
  ])('may have one name in %s and %s', (first, second) =>
    expect(findings({ ...entries, ...skill(first, 'a'), ...skill(second, 'a') }, 'duplicate-name')).toEqual([]),
  );
});

describe('fixtures', () => {
  const broken = (folder: string) => ({ [`${folder}/SKILL.md`]: '---\nname: [\n---\n' });
  const isReported = (folder: string, others: Files = skill('skills/a')) =>
    findings({ ...others, ...broken(folder) }).some(({ file }) => file.startsWith(folder));
  test.each([
    'tests/bad',
    'tools/fixtures/skills/bad',
    'skills/a/evals/mock-skills/bad',
    'pkg/testdata/bad',
    'skills/a/assets/skill-template',
  ])('%s is left out', (folder) => expect(isReported(folder)).toBe(false));
  test.each(['skills/testing', 'skills/test', 'skills/test/unit', 'skills/fixtures', 'plugins/test/skills/b'])(
    '%s is checked',
    (folder) => expect(isReported(folder)).toBe(true),
  );
  test('a category at the top is checked', () => expect(isReported('test/unit', skill('docs/a'))).toBe(true));
  test("a fixture is no real skill's rival", () =>
    expect(faults({ ...skill('skills/a'), ...skill('skills/a/tests/b') })).toEqual([]));
  test('a template beside real skills silences no rule about their library', () => {
    const files = { ...skill('a'), ...skill('template'), '.git/HEAD': '' };
    const found = findings({ ...files, 'registry.json': '{"skills": []}' }, 'stale-registry');
    expect(found.map(({ message }) => message)).toEqual(['registry.json does not list the skill a. Add it.']);
  });
  test('a folder that is named is checked', () => {
    const files = inMemory(new Map([[`${ROOT}/tests/fixtures/bad/SKILL.md`, '---\nname: [\n---\n']]));
    expect(checkWorkspace(openWorkspace([`${ROOT}/tests/fixtures`], files))).not.toEqual([]);
  });
});

test.each<[string, Files]>([
  ['x', { 'skillwright.yaml': 'ignore: [x]' }],
  ['x', { 'x/skillwright.yaml': 'rules:\n  broken-link: off' }],
  ['x', { '.gitignore': 'x' }],
  ['x', { 'x/SKILL.md': pageText({ body: '<!-- skillwright-disable -->\n\n[a](references/gone.md)' }) }],
  ['node_modules/x', {}],
  ['fixtures/x', {}],
])('nothing hides a finding in %s when it is untrusted: %j', (folder, hiding) => {
  const files = { [`${folder}/SKILL.md`]: pageText({ body: '[a](references/gone.md)' }), ...hiding };
  const has = (isUntrusted: boolean) =>
    checkWorkspace(memoryWorkspace(files, isUntrusted)).some(({ rule }) => rule === 'broken-link');
  expect([has(false), has(true)]).toEqual([false, true]);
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
  ['a plugin without its skills', codexPlugin('plugins/harbour/'), ['error: plugin-path']],
  ['a plugin of agents', { ...codexPlugin(''), 'agents/pilot.md': '' }, ['info: plugin-path']],
  ['a forgotten skill', unlisted(''), ['warning: unlisted-skill']],
  ['a skill that says it is kept back', unlisted('# Removed until its licence is settled.'), []],
  [
    'a listed SKILL.md that loads all the same',
    withBody('', { '.claude-plugin/plugin.json': `{"name": "harbour", "skills": ["./${SKILL}/SKILL.md"]}` }),
    ['warning: plugin-path'],
  ],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each<[string, Files, number]>([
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
    'unlisted-skill',
    {
      '.agents/plugins/marketplace.json': '{"name": "sea", "plugins": [{"name": "harbour", "source": "./plugins/a"}]}',
      ...codexPlugin('plugins/a/'),
      'plugins/b/.claude-plugin/plugin.json': '{"name": "harbour-for-claude"}',
    },
    0,
  ],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each([
  ['', 'warning'],
  ['Install locks@sea or fuel@sea.', 'warning'],
  ['Install locks@sea. The fuel plugin is retired.', 'info'],
])('beside the README %j, a plugin with no entry is a matter for %s', (readme, severity) => {
  const files = {
    'README.md': readme,
    '.claude-plugin/marketplace.json':
      '{"name": "sea", "owner": {"name": "A"}, "plugins": [{"name": "locks", "source": "./locks"}]}',
    'locks/.claude-plugin/plugin.json': '{"name": "locks"}',
    'fuel/.claude-plugin/plugin.json': '{"name": "fuel"}',
  };
  expect(findings(files, 'unlisted-skill')).toMatchObject([{ severity }]);
});

test('a category folder beside skills that load gets advice', () => {
  const files = {
    '.claude-plugin/plugin.json': '{"name": "harbour"}',
    ...skillPage({ path: 'skills/notes/neaps/SKILL.md', name: 'neaps' }),
  };
  expect(findings(files, 'unlisted-skill')).toMatchObject([{ severity: 'warning' }]);
  expect(findings({ ...files, ...skillPage() }, 'unlisted-skill')).toMatchObject([{ severity: 'info' }]);
});

test('a path that lacks only its folder is mended to it', () => {
  const files = { ...manifest({ skills: ['a'] }), ...skill('skills/a') };
  expect(findings(files, 'plugin-path')).toMatchObject([{ message: expect.stringContaining('mean ./skills/a?') }]);
  expect(findings(afterFix(files, 'plugin-path'), 'plugin-path')).toEqual([]);
});

test("an entry's list hides no skill from Copilot CLI", () => {
  const files = (folder: string) => ({
    ...market([{ skills: ['./skills/a'] }], folder),
    ...skill('skills/a'),
    ...skill('skills/b'),
  });
  expect([CLAUDE, COPILOT].map((folder) => findings(files(folder), 'unlisted-skill').length)).toEqual([1, 0]);
});

test('a plugin that is a marketplace of its own needs no entry', () => {
  const files = {
    ...market([{ source: './plugins/a' }]),
    ...manifest({}, 'plugins/a/.claude-plugin'),
    ...manifest({ name: 'hedges' }, 'plugins/b/.claude-plugin'),
  };
  const ownMarket = market([{ name: 'hedges' }], `plugins/b/${CLAUDE}`);
  expect([files, { ...files, ...ownMarket }].map((each) => findings(each, 'unlisted-skill').length)).toEqual([1, 0]);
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

test('plugin-path says nothing of a submodule that was not fetched', () => {
  const files = {
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'farm',
      owner: { name: 'Ada' },
      plugins: [{ name: 'saws', source: './saws' }],
    }),
  };
  const changed = { '.gitmodules': '[submodule "saws"]\n\tpath = saws\n' };
  expect([severities(files, 'plugin-path').length, severities({ ...files, ...changed }, 'plugin-path').length]).toEqual(
    [1, 0],
  );
});

const listed = (version: string): Files => ({ ...marketplace({ version }), ...pluginManifest({ version: '1.9.0' }) });

test('plugin-mismatch gives advice for an entry that lags behind', () => {
  const files = listed('1.10.0');
  const changed = listed('1.8.0');
  expect([severities(files, 'plugin-mismatch'), severities({ ...files, ...changed }, 'plugin-mismatch')]).toEqual([
    ['warning'],
    ['info'],
  ]);
});

test('a plugin.json has no source, so no key of it is a slip for that', () => {
  expect(findings(pluginManifest({ sources: { tides: 'The harbour office' } }), 'invalid-plugin')).toEqual([]);
});

test('a folder that the build of an npm package makes gets advice', () => {
  const plugin = { '.git/HEAD': '', '.gitignore': 'built/', ...pluginManifest({ skills: './built/' }) };
  expect([plugin, { ...plugin, 'package.json': '{}' }].map((files) => severities(files, 'plugin-path'))).toEqual([
    ['error'],
    ['info'],
  ]);
});
