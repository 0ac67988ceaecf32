// From a tried call to an example on disk, with real processes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EditorJob } from '../../server/src/adapters/editor-runner/job';
import { WarmWorkspace } from '../../server/src/adapters/editor-runner/server';
import { Trials } from '../../server/src/adapters/editor-runner/trials';
import { saveExamples } from '../../server/src/editing/save-example';
import { Reaper } from '../../server/src/execution/reaper';
import { Runner } from '../../server/src/execution/runner';
import { createFile } from '../../server/src/library/files/replace-file';
import { copyFiles, writeEdits } from '../../server/src/library/files/write';
import { CallInputs, snapshot } from '../../server/src/recording/inputs';
import type { TriedCall } from '../../server/src/protocol/trials';
import { temporaryFolder, type Files } from '../support/library';

const SKILL = '---\nname: demo\ndescription: Makes reports.\n---\n';
const ZIP = `import sys, zipfile
with zipfile.ZipFile(sys.argv[-1], "w") as out:
    out.writestr("all.txt", "".join(open(path.split("=")[-1]).read() for path in sys.argv[1:-1]))
`;

function start(own: Files, others: Files = {}) {
  const inSkill = Object.entries({ 'SKILL.md': SKILL, ...own }).map(([path, text]) => [`skills/demo/${path}`, text]);
  const root = temporaryFolder({ ...Object.fromEntries(inSkill), ...others });
  const folder = `${root}/skills/demo`;
  const [runner, reaper, workspace] = [new Runner(), new Reaper(), new WarmWorkspace()];
  onTestFinished(async () => void (await Promise.all([runner.dispose(), reaper.dispose()])));
  workspace.sync([root], []);
  const trials = new Trials(reaper);
  const editor = { report: vi.fn(), confirm: vi.fn(async () => true) };
  let jobs = 0;
  const job = () =>
    new EditorJob({ id: ++jobs, pythons: {} }, runner, workspace, editor as any, () => reaper.newFolder());
  const run = (call: Partial<TriedCall>) => trials.run(job(), { folder, ...call });
  const record = (id: number, isAsLogged = false) => trials.record(job(), id, { isAsLogged });

  async function save(call: Partial<TriedCall>) {
    const draft = await record((await run(call)).id, Boolean(call.logged));
    const skill = workspace.read([folder])[0]!;
    const proposal = 'refusal' in draft ? draft : saveExamples(skill, [draft.example]);
    if ('refusal' in proposal) throw new Error(proposal.refusal);
    const { copies = [], creates = [], edits = [] } = proposal.changes;
    for (const { path, text } of creates) createFile(path, Buffer.from(text));
    expect([await copyFiles(copies), await writeEdits(edits, skill.files)]).toEqual([[], []]);
    return {
      yaml: readFileSync(`${folder}/examples/examples.yaml`, 'utf8'),
      notes: 'notes' in draft ? draft.notes : [],
    };
  }
  async function verdicts() {
    editor.report.mockClear();
    await job().test([{ folder }]);
    return editor.report.mock.calls.map(([, { status }]) => status);
  }
  return { root, folder, editor, run, record, save, verdicts };
}

describe('a saved call', () => {
  test('has its own copies of every input and output, and fails when the script is broken', async () => {
    const outside = temporaryFolder({ 'a/rows.csv': 'far\n', 'b/rows.csv': 'attached\n' });
    const { root, folder, save, verdicts } = start({ 'scripts/pack.py': ZIP }, { 'data/rows.csv': 'near\n' });
    const args = ['rows.csv', `--in=${outside}/a/rows.csv`, 'data/rows.csv', `${outside}/all.zip`];
    const call = { entry: 'scripts/pack.py', args, files: [`${outside}/b/rows.csv`] };
    expect((await save(call)).yaml).toBe(`- name: pack.py rows.csv --in=2/rows.csv data/rows.csv all.zip
  entry: scripts/pack.py
  files:
    rows.csv: pack/input/rows.csv
    2/rows.csv: pack/input/2/rows.csv
    data/rows.csv: pack/input/data/rows.csv
  args:
    - rows.csv
    - --in=2/rows.csv
    - data/rows.csv
    - all.zip
  outputs:
    all.zip:
      $file: pack/expected/all.zip
`);
    await expect(save(call)).rejects.toThrow('already saved');
    for (const live of [outside, `${root}/data`]) rmSync(live, { recursive: true });
    expect(await verdicts()).toEqual(['passed']);
    for (const broken of ['', ZIP.replace('.read()', '.read().upper()'), 'open("all.zip", "w").write("garbage")']) {
      writeFileSync(`${folder}/scripts/pack.py`, broken);
      expect(await verdicts()).toEqual(['failed']);
    }
  });

  test('does not take the output of an earlier run, or a folder named like a command, as a fixture', async () => {
    const script = 'import sys\nopen(sys.argv[2], "w").write(sys.argv[1])\n';
    const { folder, save, verdicts } = start({ 'make.py': script }, { 'out.txt': 'build', 'build/old.txt': 'old' });
    expect((await save({ entry: 'make.py', args: ['build', 'out.txt'] })).yaml).not.toContain('files');
    writeFileSync(`${folder}/make.py`, '');
    expect(await verdicts()).toEqual(['failed']);
  });

  test.each(['out/report.txt', 'out/'])(
    'fails when nothing is written over an earlier run’s output in %s',
    async (arg) => {
      const script = 'open("out/report.txt", "w").write("Total: 7")\nprint("Done")\n';
      const { folder, save, verdicts } = start({ 'a.py': script }, { 'out/report.txt': 'Total: 7' });
      await save({ entry: 'a.py', args: [arg] });
      expect(await verdicts()).toEqual(['passed']);
      writeFileSync(`${folder}/a.py`, 'print("Done")');
      expect(await verdicts()).toEqual(['failed']);
    },
  );

  test('passes with a folder that has empty ones, and with the examples folder itself', async () => {
    const script = 'import glob, sys\nprint(sorted(glob.glob(sys.argv[1] + "/**", recursive=True)))\n';
    const { root, save, verdicts } = start({ 'a.py': script, 'examples/a.txt': 'a' }, { '资料 夹/a.txt': 'a' });
    mkdirSync(`${root}/资料 夹/empty`);
    for (const input of ['examples', '资料 夹']) await save({ entry: 'a.py', args: [input] });
    expect(await verdicts()).toEqual(['passed', 'passed']);
  });

  test('holds no home, workspace, size of an archive, or key from a .env file', async () => {
    const script = `import os, sys, zipfile
with zipfile.ZipFile("a.zip", "w") as out: out.writestr("a.txt", "a" * 1000)
size = os.path.getsize("a.zip")
print(f"{size} or {size:,} bytes, in", os.path.expanduser("~/cache"), "and", os.path.abspath(__file__ + "/../../../data"))
sys.exit("Refused\\nBad: " + open(os.path.dirname(__file__) + "/.env").read().split("=")[1])
`;
    const { root, save } = start({ 'a.py': script, '.env': 'SHOP_TOKEN=made-up-value' });
    const { yaml } = await save({ entry: 'a.py', args: [] });
    expect(yaml).toContain('stderr: Refused');
    for (const passing of [root, homedir(), '108']) expect(yaml).not.toContain(passing);
  });

  test('keeps what the model said as a stub, and asks it only once', async () => {
    const entry = 'def execute_skill(parameters, context):\n    return {"sql": context.ask("Total?").lower()}\n';
    const { editor, save, verdicts } = start(
      { 'entry.py': entry },
      { 'skillwright.yaml': 'callbacks: { ask: $model }' },
    );
    const chat = vi.fn(async () => ({ text: 'SELECT 1' }));
    Object.assign(editor, { chat, configuredModel: async () => ({ provider: 'editor', name: 'small' }) });
    expect((await save({ parameters: '{}' })).yaml).toMatch(/stubs:\s+ask: SELECT 1[^]*sql: select 1/);
    expect(await verdicts()).toEqual(['passed']);
    expect(chat).toHaveBeenCalledOnce();
  });

  test('leaves out what varies, today’s date, secrets and this machine, and says so', async () => {
    const entry = `import datetime, os, random
def execute_skill(parameters, context):
    today = datetime.date.today().strftime("%B %d, %Y")
    open("report.md", "w").write(f"# Sales\\nMade on {today} for you\\nTotal: 7\\n")
    open(f"log-{random.random()}.txt", "w").write("x")
    return {"id": parameters["id"] + 1, "roll": random.random(), "report": os.path.abspath("report.md"),
            "here": __file__, "key": os.environ["SHOP_TOKEN"]}
`;
    vi.stubEnv('SHOP_TOKEN', 'first-secret');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { root, folder, save, verdicts } = start({ 'entry.py': entry });
    const { yaml, notes } = await save({ parameters: '{"id": 9007199254740993123}' });
    expect(yaml).toContain('id: 9007199254740993124');
    for (const passing of [root, 'first-secret', 'roll', String(new Date().getFullYear()) + ' for', 'log-'])
      expect(yaml).not.toContain(passing);
    expect(notes).toEqual(
      expect.arrayContaining(['roll', 'log-', 'report.md'].map((name) => expect.stringContaining(name))),
    );
    vi.stubEnv('SHOP_TOKEN', 'second-secret');
    writeFileSync(`${folder}/entry.py`, entry.replace('date.today()', 'date(2091, 7, 4)'));
    expect(await verdicts()).toEqual(['passed']);
    writeFileSync(`${folder}/entry.py`, entry.replace('Total: 7', 'Total: 8'));
    expect(await verdicts()).toEqual(['failed']);
  });

  test.each([
    ['the local date', 'date.today().strftime("%d %b")'],
    ['the date in UTC', 'datetime.now(datetime.timezone.utc).strftime("%Y-%m-%d")'],
  ])('compares the rest of a document that holds %s', async (_, today) => {
    const script = `import datetime, zipfile
with zipfile.ZipFile("report.zip", "w") as out:
    out.writestr("a.txt", datetime.${today} + "\\nTotal: 7")
`;
    const { folder, save, verdicts } = start({ 'a.py': script });
    expect((await save({ entry: 'a.py', args: [] })).yaml).toMatch(/\$except:\n +- a.txt line 1\n/);
    const edits = [
      [today, 'date(2091, 7, 4).isoformat()', 'passed'],
      ['Total: 7', 'Total: 8', 'failed'],
      ['a.txt', 'b.txt', 'failed'],
    ];
    for (const [from, to, verdict] of edits) {
      writeFileSync(`${folder}/a.py`, script.replace(from!, to!));
      expect(await verdicts()).toEqual([verdict]);
    }
  });

  test('can be a usage error, or a module', async () => {
    const { save, verdicts } = start({
      'SKILL.md': `${SKILL}Run \`python -m scripts.greet\`.\n`,
      'scripts/need.py': 'import argparse\np = argparse.ArgumentParser()\np.add_argument("name")\np.parse_args()\n',
      'scripts/greet.py': 'from scripts.words import HELLO\nprint(HELLO)\n',
      'scripts/words.py': 'HELLO = "hello"\n',
    });
    expect((await save({ entry: 'scripts/need.py', args: [] })).yaml).toMatch(/exit: 2\n +stderr: .*required: name/);
    expect((await save({ entry: 'scripts/greet.py', args: [] })).yaml).toContain('call: module');
    expect(await verdicts()).toEqual(['passed', 'passed']);
  });

  test('with side effects is made again only after a second question', async () => {
    const { root, editor, run, record } = start({
      'manifest.yaml': 'name: demo\ndescription: Posts.\nside_effects: [posts]\n',
      'entry.py':
        'import os\ndef execute_skill(parameters, context):\n    open(os.path.dirname(__file__) + "/../../sent", "a").write("x")\n    return 1\n',
    });
    const { id } = await run({});
    editor.confirm.mockResolvedValueOnce(false);
    expect(await record(id)).toEqual({ refusal: expect.stringContaining('not run again') });
    expect(await record(id)).toHaveProperty('example');
    expect(editor.confirm.mock.calls.map(([, [{ count }]]: any) => count)).toEqual([1, 2, 2]);
    expect(readFileSync(`${root}/sent`, 'utf8')).toBe('xxx');
  });
});

describe('a call is not saved', () => {
  test.each<[string, string, RegExp]>([
    ['that crashes', '1 / 0', /did not return/],
    ['that does nothing', '', /empty script would pass/],
    ['that only prints a random number', 'import random\nprint(random.random())', /nothing to compare/],
    ['whose input holds a key', 'import sys\nprint(len(open(sys.argv[1]).read()))', /seems to hold a key/],
  ])('%s', async (title, script, reason) => {
    const { save } = start({ 'a.py': script }, { 'keys.txt': `token=ghp_${'a1B2'.repeat(9)}\n` });
    await expect(save({ entry: 'a.py', args: title.includes('key') ? ['keys.txt'] : [] })).rejects.toThrow(reason);
  });

  test.each([
    ['in UTF-16', Buffer.from('\ufeffmade-up-value', 'utf16le')],
    ['beside a mask', Buffer.from(`[secret] ghp_${'a1B2'.repeat(9)}`)],
    ['compressed', gzipSync('made-up-value')],
  ])('whose input holds a key %s', async (_, bytes) => {
    const { root, save } = start({ 'a.py': 'print("Read")', '.env': 'SHOP_TOKEN=made-up-value' });
    writeFileSync(`${root}/in.dat`, bytes);
    await expect(save({ entry: 'a.py', args: ['in.dat'] })).rejects.toThrow('seems to hold a key');
  });

  test('that names a file of this machine inside an argument or an input', async () => {
    const { root, save } = start({ 'a.py': 'print("Read")' }, { 'my data/a.csv': '1', 'b.csv': '2' });
    writeFileSync(`${root}/list.txt`, `${root}/b.csv\n`);
    for (const arg of [`{"in": "${root}/my data/a.csv"}`, `@${root}/b.csv`, 'list.txt'])
      await expect(save({ entry: 'a.py', args: [arg] })).rejects.toThrow('of this machine');
    await save({ entry: 'a.py', args: ['GET /api/users/1 with /usr/bin/env'] });
  });

  test('that failed for want of a declared package', async () => {
    const script = 'try: import no_such_package\nexcept ImportError: raise SystemExit("Install it")\n';
    const { editor, save } = start({ 'a.py': script, 'requirements.txt': 'no-such-package' });
    Object.assign(editor, { confirmInstall: async () => false });
    await expect(save({ entry: 'a.py', args: [] })).rejects.toThrow('not installed');
  });

  test.each(['a.py', 'examples/in.txt'])('once %s has changed', async (path) => {
    const { folder, run, record } = start({ 'a.py': 'print("Total: 1 of 9")', 'examples/in.txt': '1' });
    const { id } = await run({ entry: 'a.py', args: ['examples/in.txt'] });
    writeFileSync(`${folder}/${path}`, 'print("Total: 2 of 9")');
    expect(await record(id)).toEqual({ refusal: expect.stringContaining('has changed') });
  });
});

describe('typed values', () => {
  test('that name different files get different names', () => {
    const [root, outside] = [temporaryFolder({ 'a.csv': 'near' }), temporaryFolder({ 'a.csv': 'far', 'b.csv': '' })];
    const found = new CallInputs([], [root]);
    const typed = [`${outside}/a.csv`, 'a.csv', 'b.csv', `${outside}/b.csv`];
    expect(found.relocate(typed)).toEqual(['2/a.csv', 'a.csv', 'b.csv', '2/b.csv']);
  });

  test('are found after a name and in a list, and get forward slashes', () => {
    const root = temporaryFolder({ 'data/a.csv': '', 'b.csv': '', 'c.csv': '' });
    const typed = ['data\\a.csv', `logo=${root}/b.csv`, `${root}/b.csv,${root}/c.csv`, 'a,b'];
    expect(new CallInputs([], [root]).relocate(typed)).toEqual(['data/a.csv', 'logo=b.csv', 'b.csv,c.csv', 'a,b']);
  });

  test('that only look like paths stay as they are', () => {
    const root = temporaryFolder({ 'a.csv': '' });
    mkdirSync(`${root}/build`);
    const found = new CallInputs([], [root]);
    const typed = ['build', '/', '\\', './', '~', '... and/or more', '\\d+', '/api/users'];
    expect([found.relocate(typed), found.inputs]).toEqual([typed, []]);
  });

  test.skipIf(process.platform === 'win32')('lead round no circle of links, and into no pipe', async () => {
    const [root, copies] = [temporaryFolder({ 'data/a.csv': '' }), temporaryFolder({})];
    symlinkSync('.', `${root}/data/again`);
    execFileSync('mkfifo', [`${root}/data/pipe`]);
    const [copy] = await snapshot([{ from: `${root}/data`, to: 'data' }], copies);
    expect(readdirSync(copy!.from)).toEqual(['a.csv']);
    await expect(snapshot([{ from: `${root}/data/pipe`, to: 'pipe' }], copies)).rejects.toThrow('no file');
  });
});

describe('a served call', () => {
  const entry = `def execute_skill(parameters, context):
    return {"path": parameters["path"], "lines": len(open(parameters["path"]).readlines()), "latency_ms": 1}
`;
  const served = (root: string, path: string, lines: number, outcome = 'succeeded') => ({
    parameters: JSON.stringify({ path }),
    logged: { workspace: root, outcome: outcome as any, result: JSON.stringify({ path, lines, latency_ms: 9 }) },
  });

  test('is saved where its replay agrees with the log', async () => {
    const { root, run, save, verdicts } = start({ 'entry.py': entry }, { 'data/poem.txt': 'a\nb\n' });
    const call = served(root, `${root}/data/poem.txt`, 2);
    expect((await run(call)).sinceLog).toEqual([]);
    expect((await save(call)).yaml).not.toContain(root);
    expect(await verdicts()).toEqual(['passed']);
  });

  test.each([
    ['another result', 'data/poem.txt', 5, 'succeeded', 'lines'],
    ['an error since fixed', 'data/poem.txt', 2, 'crashed', 'outcome'],
    ['a file since deleted', 'data/gone.txt', 2, 'succeeded', 'outcome'],
  ])('is not saved with %s, and its replay says so', async (_, path, lines, outcome, differing) => {
    const { root, run, save } = start({ 'entry.py': entry }, { 'data/poem.txt': 'a\nb\n' });
    const call = served(root, path, lines, outcome);
    expect((await run(call)).sinceLog).toMatchObject([{ path: differing }]);
    await expect(save(call)).rejects.toThrow(`differs in ${differing}`);
  });

  test('is not called the same as the log where nothing could be compared', async () => {
    const { root, run } = start({ 'entry.py': 'def execute_skill(parameters, context):\n    return {"pid": 1}\n' });
    const logged = { workspace: root, outcome: 'succeeded' as const, result: '{"pid": 2}' };
    expect((await run({ parameters: '{}', logged })).sinceLog).toBeUndefined();
  });

  test('that was refused is replayed without the file that it reached for', async () => {
    const { root, run } = start({ 'entry.py': entry }, { 'data/poem.txt': 'a\n' });
    expect((await run(served(root, 'data/poem.txt', 1, 'refused'))).inputs).toEqual([]);
  });
});

test('a missing import leads to all the packages of its script, and never to a module of the skill', async () => {
  const { run } = start({
    'scripts/a.py': 'import json\nimport no_such_package\nimport helper\n',
    'scripts/helper.py': 'from PIL import Image\n',
    'other/b.py': 'import helper\n',
  });
  const undeclared = { ecosystem: 'python', packages: ['no-such-package', 'pillow'] };
  expect((await run({ entry: 'scripts/a.py', args: [] })).undeclared).toEqual(undeclared);
  expect((await run({ entry: 'other/b.py', args: [] })).undeclared).toBeUndefined();
});

test('packages are offered only where declaring them helps, and then all that the skill lacks', async () => {
  const script = 'import no_such_package\nimport other_package\n';
  const { run } = start(
    { 'a.py': script, 'b.py': `# /// script\n# dependencies = []\n# ///\n${script}` },
    { '.git/HEAD': '', 'pyproject.toml': '[project]\ndependencies = ["other-package; python_version < \'3\'"]\n' },
  );
  expect((await run({ entry: 'b.py', args: [] })).undeclared).toBeUndefined();
  expect((await run({ entry: 'a.py', args: [] })).undeclared?.packages).toEqual(['no-such-package', 'other-package']);
});
