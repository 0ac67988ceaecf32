import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openWorkspace } from '../../server/src/library/workspace';
import { contentsOf } from '../../server/src/packing/contents';
import { GitFiles } from '../../server/src/packing/git-files';
import { pack, type PackOptions } from '../../server/src/packing/pack';
import { pageText } from '../rules/fixtures';
import { skillwright, temporaryFolder } from '../support/library';

const SKILL = 'skills/prune-trees';
const TOKEN = `glpat${'-'}Tq7mZ2vK9wRb4NcX8sLd`;
const EXAMPLE = '- question: Where do I cut?\n  files: [tree.csv]\n';
type Tree = Record<string, string | Buffer>;

const skill = (files: Tree = {}, parts: Parameters<typeof pageText>[0] = {}, folder = SKILL): Tree =>
  Object.fromEntries(
    Object.entries({ 'SKILL.md': pageText(parts), ...files }).map(([name, content]) => [`${folder}/${name}`, content]),
  );
const packIn = (root: string, options: Partial<PackOptions> = {}) => [
  ...pack(openWorkspace([root]).skills, { out: `${root}/out`, ...options }),
];
const packed = (tree: Tree, options?: Partial<PackOptions>) => packIn(temporaryFolder(tree), options)[0]!;
const refusals = (tree: Tree, options?: Partial<PackOptions>) => packed(tree, options).refusals.map(({ rule }) => rule);
const entriesOf = (archive?: string) => Object.keys(unzipSync(readFileSync(archive!)));
const empty = (...names: string[]): Tree => Object.fromEntries(names.map((name) => [name, '']));

describe('the archive', () => {
  test('has the same bytes whatever the time zone, file times, umask, order and place', async () => {
    const files = Object.entries(skill({ 'references/树.md': '树', 'b.txt': 'b', 'Z.txt': 'z' }));
    const [one, other] = [files, files.toReversed()].map((each) => temporaryFolder(Object.fromEntries(each)));
    utimesSync(`${other}/${SKILL}/b.txt`, 1e9, 1e9);
    chmodSync(`${other}/${SKILL}/b.txt`, 0o600);
    const env = { TZ: 'Pacific/Kiritimati', LC_ALL: 'zh_CN.UTF-8' };
    const { code, json } = await skillwright(['pack', '--out', 'out', '--format', 'json'], { cwd: other!, env });
    const [{ archive, sha256 }] = packIn(one!) as [any];
    expect([code, json().results]).toMatchObject([0, [{ archive: 'out/prune-trees.zip', folder: SKILL, sha256 }]]);
    expect(entriesOf(archive)).toEqual(
      ['SKILL.md', 'Z.txt', 'b.txt', 'references/树.md'].map((name) => `prune-trees/${name}`),
    );
  });

  test.skipIf(process.platform === 'win32')('keeps run bits, and holds the target of an inner link', () => {
    const root = temporaryFolder(skill({ 'cut.sh': 'echo cut' }));
    chmodSync(`${root}/${SKILL}/cut.sh`, 0o700);
    symlinkSync('cut.sh', `${root}/${SKILL}/saw.sh`);
    const list =
      'import sys,zipfile\nfor i in zipfile.ZipFile(sys.argv[1]).infolist(): print(oct(i.external_attr>>16))';
    const modes = execFileSync('python3', ['-c', list, packIn(root)[0]!.archive!], { encoding: 'utf8' });
    expect(modes).toBe('0o100644\n0o100755\n0o100755\n');
  });

  test("takes run bits from git's index on Windows", () => {
    const root = temporaryFolder(skill(empty('cut.sh')));
    for (const args of [['init'], ['add', '--chmod=+x', `${SKILL}/cut.sh`]])
      execFileSync('git', args, { cwd: root, stdio: 'ignore' });
    const [found] = openWorkspace([root]).skills;
    const { platform } = process;
    onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
    Object.defineProperty(process, 'platform', { value: 'win32' });
    const { files } = contentsOf(found!, { out: `${root}/out`, keep: [], git: new GitFiles() });
    expect(files.map(({ isRunnable }) => isRunnable)).toEqual([false, true]);
  });

  test('has the name of the skill at its top, so a folder of another name is no fault', () => {
    const { archive } = packed(skill({}, {}, 'skills/checkout-2'), { targets: ['agent-skills'] });
    expect(entriesOf(archive)).toEqual(['prune-trees/SKILL.md']);
  });

  test.each(['', '/dist'])('is not packed into the next, from the folder "%s" of the skill', (below) => {
    const root = temporaryFolder(skill({ [`.${below}/other.zip`]: '', 'assets/kit.zip': '' }));
    const [first, second] = [1, 2].map(() => packIn(root, { out: `${root}/${SKILL}${below}` })[0]!);
    expect([second!.files, second!.sha256]).toEqual([['SKILL.md', 'assets/kit.zip'], first!.sha256]);
  });

  test.each([
    ['a/prune-trees', 'b/prune-trees'],
    ['prune-trees@a', 'prune-trees-b'],
  ])('of two skills of one name, in %s and %s, is two files', (first, second) => {
    const root = temporaryFolder({ ...skill({}, {}, first), ...skill({}, {}, second) });
    packIn(root);
    expect(readdirSync(`${root}/out`)).toEqual(['prune-trees-a.zip', 'prune-trees-b.zip']);
  });

  test('leaves nothing behind if it cannot be written, and the next skill is packed', () => {
    const root = temporaryFolder({ ...skill(), ...skill({}, { name: 'rake' }, 'skills/rake') });
    mkdirSync(`${root}/out/prune-trees.zip`, { recursive: true });
    expect(packIn(root).map(({ refusals: [first] }) => first?.rule)).toEqual(['unwritable-archive', undefined]);
    expect(readdirSync(`${root}/out`)).toEqual(['prune-trees.zip', 'rake.zip']);
  });
});

describe('what is left out', () => {
  test("is what is the author's alone", () => {
    const stays = [
      '.env-example',
      '.env.example',
      'assets/app/.envrc',
      'assets/app/tests/test_a.py',
      'examples/hedge.md',
      'scripts/test_blade.py',
      'version.env',
    ];
    const goes = [
      '.env',
      '.envrc',
      '.env.local',
      '.env-prod',
      '.env_local',
      'secrets.env',
      'a/__pycache__/a.pyc',
      'node_modules/a/a.js',
      'env/pyvenv.cfg',
      'env/a.py',
    ];
    const more = ['tests/data.csv', 'scripts/a.test.js', 'evals/files/a.txt', 'a.log', 'drafts/a.md'];
    const files = { ...empty(...stays, ...goes, ...more), 'test_cut.py': 'def test_cut():\n  pass\n' };
    const tree = { ...skill(files), '.gitignore': '*.log', 'skillwright.yaml': 'ignore: [drafts]' };
    expect(packed(tree).files).toEqual(['SKILL.md', ...stays].sort());
  });

  test('of examples/ is ours, but not what the skill uses', () => {
    const files = {
      'examples/cuts.yaml': EXAMPLE,
      ...empty('examples/tree.csv', 'examples/old.csv', 'examples/plan.md'),
    };
    expect(packed(skill(files, { body: 'Follow `examples/plan.md`.' })).files).toEqual([
      'SKILL.md',
      'examples/plan.md',
    ]);
  });

  test('follows git: tracked files, inner exceptions, info/exclude, and a skill that is ignored whole', () => {
    const files = { ...empty('a.log', 'tracked.log', 'sub/b.log', 'mine.txt'), 'sub/.gitignore': '!b.log' };
    const root = temporaryFolder({ ...skill(files, {}, `.claude/${SKILL}`), '.gitignore': '.claude/\n*.log' });
    const git = (...args: string[]) => execFileSync('git', args, { cwd: root, stdio: 'ignore' });
    git('init');
    git('add', '-f', `.claude/${SKILL}/tracked.log`);
    execFileSync('sh', ['-c', 'mkdir -p .git/info; echo mine.txt > .git/info/exclude'], { cwd: root });
    expect(packIn(root)[0]!.files).toEqual(['SKILL.md', 'sub/.gitignore', 'sub/b.log', 'tracked.log']);
  });

  test('can be kept, except a .env', () => {
    expect(packed(skill(empty('tests/a.md', '.env')), { keep: ['*'] }).files).toEqual(['SKILL.md', 'tests/a.md']);
  });
});

describe('a skill is refused', () => {
  const upload = { targets: ['claude-upload' as const] };
  const many = empty(...Array.from({ length: 200 }, (_, index) => `assets/${index}`));

  test.each<[string, Tree]>([
    ['unsupported-field', skill({}, { fields: 'author: Ada' })],
    ['upload-limit', skill({ 'parts/saw/SKILL.md': pageText({ name: 'saw' }) })],
    ['upload-limit', skill(many)],
  ])('for %s only where the target is an upload', (rule, tree) => {
    expect(refusals(tree, upload)).toEqual([rule]);
    expect(refusals({ ...tree, 'skillwright.yaml': 'hosts: [claude-upload]' })).toEqual([rule]);
    expect(packIn(temporaryFolder(tree))).toMatchObject([{ status: 'packed', uploadRefusals: [{ rule }] }]);
  });

  test('for a size that no archive may have', () => {
    const root = temporaryFolder(skill({ 'big.json': '' }));
    truncateSync(`${root}/${SKILL}/big.json`, 3e9);
    expect(packIn(root)[0].refusals).toMatchObject([{ rule: 'archive-limit', file: `${root}/${SKILL}/big.json` }]);
  });

  test('for the size of an upload', () => {
    expect(refusals(skill({ 'big.bin': Buffer.alloc(30_000_000, ' ') }), upload)).toEqual(['upload-limit']);
  });

  test.each<[string, Tree]>([
    ['yaml-syntax', { ...skill({}, { fields: 'a: [' }), 'skillwright.yaml': 'hosts: [gemini-cli]' }],
    ['missing-field', skill({}, { description: '' }, `.claude/${SKILL}`)],
    ['committed-secret', skill({ 'references/deep/notes.txt': `# skillwright-disable\n${TOKEN}` })],
    ['committed-secret', skill({ 'notes.txt': Buffer.from(`\ufeff${TOKEN}`, 'utf16le') })],
    ['committed-secret', skill({ 'big.csv': `${'a,b\n'.repeat(300_000)}${TOKEN}` })],
    ['left-out-file', skill(empty('tests/a b.md'), { body: 'See [this](tests/a%20b.md).' })],
    ['left-out-file', skill(empty('tests/a.md'), { body: 'See [these](tests/).' })],
    ['left-out-file', skill({ 'a.md': '[b](b.txt)', 'b.txt': '', '.gitignore': 'b.txt' }, { body: 'Read a.md.' })],
    ['left-out-file', skill({ 'references/b.csv': '', '.gitignore': '*.csv' }, { body: 'Read `references/b.csv`.' })],
    ['left-out-file', skill({ 'a.py': 'import b', 'b.py': '', '.gitignore': 'b.py' }, { body: 'Run `python a.py`.' })],
    ['left-out-file', { ...skill({}, { body: 'See [this](../../a.md).' }), 'a.md': '' }],
  ])('for %s, whatever the settings say', (rule, tree) => {
    const root = temporaryFolder({ 'skillwright.yaml': `rules: {${rule}: off}`, ...tree });
    const [result] = packIn(root);
    expect([...new Set(result!.refusals.map((each) => each.rule))]).toEqual([rule]);
    expect(readdirSync(root)).not.toContain('out');
    expect(JSON.stringify(result)).not.toContain(TOKEN);
  });

  test.each([
    skill({ 'a.md': `glpat${'-'}EXAMPLE7mZ2vK9wRb4NcX8sLd` }),
    skill({ '.env': TOKEN }, { body: 'Put your key in `.env`.' }),
    skill({ 'out/report.md': '', '.gitignore': 'out' }, { body: 'Write `out/report.md`.' }),
    skill(empty('evals/evals.json'), { body: "Save the new skill's cases in `evals/evals.json`." }),
  ])('not for a made-up key, or for the name of a file that the user makes', (tree) => {
    expect(refusals(tree)).toEqual([]);
  });

  test.skipIf(process.platform === 'win32').each(['../../a.md', '../..', 'nowhere', '.', '.env', 'link'])(
    'for a symbolic link to %s',
    (target) => {
      const root = temporaryFolder({ ...skill(empty('.env')), 'a.md': '' });
      symlinkSync(target, `${root}/${SKILL}/link`);
      expect(packIn(root)[0]!.refusals).toMatchObject([{ rule: 'unpackable-file', file: `${root}/${SKILL}/link` }]);
    },
  );
});

test('the command exits 1 on a refusal, and 2 on wrong use', async () => {
  const cwd = temporaryFolder(skill({}, { fields: 'author: Ada' }));
  const uses = [['--out', 'out', '--target', 'claude-upload'], [], ['--out', 'out', '--target', 'nobody']];
  const runs = await Promise.all(uses.map((args) => skillwright(['pack', ...args], { cwd })));
  expect(runs.map(({ code }) => code)).toEqual([1, 2, 2]);
  expect(runs[0]!.stdout).toContain(`${SKILL}/SKILL.md:4:1 unsupported-field`);
});

test('a registered function is said to be left out, with or without a folder to pack beside it', async () => {
  const shop = { 'shop.py': '@registry.register(name="tides", description="Finds tides.")\ndef run():\n    pass\n' };
  const run = (tree: Tree) => skillwright(['pack', '--out', 'out'], { cwd: temporaryFolder(tree) });
  const [alone, beside] = await Promise.all([run(shop), run({ ...shop, ...skill() })]);
  const note = 'Registered functions left out, since they have no folder to pack: 1.';
  expect([alone.code, alone.stderr.trim()]).toEqual([1, note]);
  expect([beside.code, beside.stderr.trim()]).toEqual([0, note]);
});
