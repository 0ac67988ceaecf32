import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'pathe';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { buildEnvironment } from '../../server/src/execution/environments/build';
import { environmentToBuild } from '../../server/src/execution/environments/needs';
import { openWorkspace } from '../../server/src/library/workspace';
import { Dispatcher } from '../../server/src/serving/dispatcher';
import { skillwright, temporaryFolder } from '../support/library';
import { writeWheel } from '../support/packages';
import { hasSandbox } from '../support/sandbox';
import { isRunning, library, python, skill } from './support';

const FAKE_AGENT = `node ${resolve(import.meta.dirname, '../support/fake-agent.mjs')}`;
const OFFLINE = '--no-index\n--find-links ../../wheels\n';
const SECURITY = { 'config/security.yaml': 'network: false\n' };
const NODE_PACKAGE = {
  'tiny/package.json': JSON.stringify({
    name: 'tiny',
    version: '1.0.0',
    scripts: { install: 'touch ran', prepare: 'touch ran' },
  }),
  'tiny/index.js': 'exports.word = "node";',
  'package.json': '{"dependencies": {"tiny": "file:./tiny"}}',
};

afterEach(() => void vi.unstubAllEnvs());

function setUp(...parts: Parameters<typeof library>) {
  const home = temporaryFolder();
  vi.stubEnv('SKILLWRIGHT_HOME', home);
  const opened = library(...parts);
  const { folder } = opened;
  mkdirSync(`${folder}/wheels`);
  return {
    ...opened,
    cli: (...args: string[]) => skillwright([...args, '--format', 'json'], { cwd: folder }),
    listing: () => readdirSync(folder, { recursive: true }).sort(),
    toBuild: (script?: string, choice?: string) => {
      const [first] = openWorkspace([folder]).skills;
      return environmentToBuild(first!, { script: script && `${first!.folder}/${script}`, python: choice });
    },
    builds: () =>
      readdirSync(`${home}/environments`).flatMap((key) =>
        readdirSync(`${home}/environments/${key}`, { withFileTypes: true }).filter((entry) => entry.isDirectory()),
      ),
  };
}

/** A virtual environment that has tiny_lib, made without an installer. */
function venvWith(folder: string, version: string) {
  execFileSync('python3', ['-m', 'venv', '--without-pip', folder]);
  const site = `${folder}/lib/${readdirSync(`${folder}/lib`)[0]}/site-packages`;
  mkdirSync(`${site}/tiny_lib-${version}.dist-info`);
  writeFileSync(`${site}/tiny_lib-${version}.dist-info/METADATA`, `Name: tiny_lib\nVersion: ${version}\n`);
  writeFileSync(`${site}/tiny_lib.py`, 'WORD = "own"');
}

describe('Python', () => {
  test('packages are installed only when asked, outside the library, and then serve test, serve and eval', async () => {
    const command =
      'python3 -c "import tiny_lib; print(tiny_lib.WORD)"; node -e "import(\'tiny\').then((m) => console.log(m.word))"';
    const { folder, cli, listing, builds } = setUp(
      skill('report', {
        ...NODE_PACKAGE,
        'SKILL.md': `---\nname: report\ndescription: Writes quarterly reports.\n---\n[[run ${command}]]\n`,
        'requirements.txt': `${OFFLINE}tiny-lib>=1\n./local\n`,
        'local/pyproject.toml': '[project]\nname = "local-lib"\n',
        'local/src/local_lib.py': '',
        'entry.py': python('return tiny_lib.WORD', 'import tiny_lib, local_lib'),
        examples:
          '- parameters: {}\n  result: built\n- question: Write quarterly reports\n  answer: {$regex: built\\s+node}\n',
      }),
    );
    writeWheel(`${folder}/wheels`, 'tiny_lib', '1.0', 'WORD = "built"');
    const before = listing();
    const first = async (...flags: string[]) => (await cli('test', ...flags)).json().results[0];
    const evaluate = (...flags: string[]) =>
      cli(
        'eval',
        '--agent-command',
        FAKE_AGENT,
        '--yes',
        '--allow-unconfined',
        '--runs',
        '1',
        '--against',
        'none',
        ...flags,
      );
    const serve = async () => {
      const workspace = openWorkspace([folder]);
      const [served] = workspace.skills;
      const dispatcher = new Dispatcher({ folder, objectionTo: async () => undefined, warn: () => undefined });
      const call = { skill: served!, library: workspace.libraryOf(served!), parameters: {}, search: {} as never };
      const task = await dispatcher.start({
        ...call,
        signal: new AbortController().signal,
        wasEdited: async () => false,
      });
      return JSON.stringify(await task.answer.finally(() => dispatcher.dispose()));
    };

    expect(await first()).toMatchObject({
      status: 'errored',
      message: expect.stringMatching(/requirements\.txt.*tiny-lib[^]*--install/),
    });
    expect(await serve()).toContain('--install');
    expect(await evaluate()).toMatchObject({ code: 1, stderr: expect.stringContaining('--install') });
    expect(existsSync(`${process.env.SKILLWRIGHT_HOME}/environments`)).toBe(false);

    expect(await first('--install')).toMatchObject({ status: 'passed' });
    expect(await first()).toMatchObject({ status: 'passed' });
    expect(await serve()).toContain('"built"');
    expect((await evaluate('--install')).json().runs).toMatchObject([{ status: 'passed', isReused: false }]);
    expect(builds()).toHaveLength(2);
    expect(listing()).toEqual(before);

    writeFileSync(`${folder}/skills/report/requirements.txt`, `${OFFLINE}tiny-lib>=2\n`);
    expect(await first()).toMatchObject({ status: 'errored' });
  });

  test.each([
    ['tiny-lib', undefined],
    ['Tiny_Lib[extra] >=1.9, <2', undefined],
    ['tiny-lib~=1.9', undefined],
    ['tiny-lib==1.*', undefined],
    ['absent; sys_platform == "plan9"', undefined],
    ['tiny-lib>=1.11\nabsent', ['tiny-lib', 'absent']],
    ['tiny-lib~=1.9.0', ['tiny-lib']],
  ])('a .venv with tiny-lib 1.10 lacks, of %j: %j', async (requirements, missing) => {
    const { folder, toBuild } = setUp(skill('a', { 'requirements.txt': requirements, 'entry.py': '' }));
    venvWith(`${folder}/.venv`, '1.10');
    expect((await toBuild('entry.py'))?.missing).toEqual(missing);
  });

  test("a script's header stands alone, and a repository's file counts only for a skill that has none", async () => {
    const header = '# /// script\n# dependencies = ["from-header"]\n# ///\n';
    const files = { '.git/HEAD': '', 'requirements.txt': 'from-top' };
    const own = setUp(files, skill('a', { 'a.py': header, 'b.py': '', 'requirements.txt': 'from-file' }));
    expect(await own.toBuild('a.py')).toMatchObject({ missing: ['from-header'], files: ['a.py'] });
    expect(await own.toBuild('b.py')).toMatchObject({ missing: ['from-file'], files: ['requirements.txt'] });
    expect(await setUp(files, skill('a', { 'b.py': '' })).toBuild('b.py')).toMatchObject({
      files: ['../../requirements.txt'],
    });
  });

  test('a script that reports a failed import in its own way still needs an install', async () => {
    const files = {
      manifest: 'entry: run.py',
      'run.py': 'raise SystemExit("Install it first.")',
      'requirements.txt': 'absent',
    };
    const { report } = await setUp(skill('a', files)).call('a');
    expect(report).toMatchObject({ needsInstall: true, error: expect.stringMatching(/absent[^]*Install it first/) });
  });

  test('a module that nothing declares is named, with its package and where to declare it', async () => {
    const { report } = await setUp(
      skill('a', { 'entry.py': 'raise ModuleNotFoundError("No module named \'PIL\'")' }),
    ).call('a');
    expect(report.error).toMatch(/PIL.*pillow.*requirements\.txt/);
    expect(report.needsInstall).toBeUndefined();
  });

  test.runIf(hasSandbox)(
    'a confined skill gets its packages, and an interpreter of its own that has them wins',
    async () => {
      const files = {
        ...SECURITY,
        'requirements.txt': `${OFFLINE}tiny-lib`,
        'entry.py': python('return tiny_lib.WORD', 'import tiny_lib'),
      };
      const { folder, toBuild, call } = setUp(skill('a', files));
      writeWheel(`${folder}/wheels`, 'tiny_lib', '1.0', 'WORD = "built"');
      await buildEnvironment((await toBuild('entry.py'))!);
      expect((await call('a')).value).toBe('built');
      venvWith(`${folder}/.venv`, '1.0');
      expect((await call('a')).value).toBe('own');
    },
  );
});

describe('Node', () => {
  test('two builds at once leave one, which serves import and require, in the sandbox too', async () => {
    const { toBuild, call, builds, listing, folder } = setUp(
      skill('a', {
        ...NODE_PACKAGE,
        ...(hasSandbox && SECURITY),
        'entry.mjs': 'import { word } from "tiny"; import other from "./other.cjs"; export default () => word + other;',
        'other.cjs': 'module.exports = require("tiny").word;',
      }),
    );
    const before = listing();
    expect((await call('a')).report.needsInstall).toBe(true);
    const environment = (await toBuild('entry.mjs'))!;
    expect(environment).toMatchObject({ tool: 'npm', missing: ['tiny'], files: ['package.json'] });
    await Promise.all([buildEnvironment(environment), buildEnvironment(environment)]);
    expect(builds()).toHaveLength(1);
    expect(await toBuild('entry.mjs')).toBeUndefined();
    expect((await call('a')).value).toBe('nodenode');
    expect(existsSync(`${folder}/skills/a/tiny/ran`)).toBe(false);
    expect(listing()).toEqual(before);
  });

  test.each([
    ['fails', 'exit 1', /npm failed/],
    ['is cancelled', 'exec sleep 600', /cancelled/],
  ])('a build that %s leaves nothing', async (_, ending, message) => {
    const { toBuild, builds } = setUp(skill('a', NODE_PACKAGE));
    const tools = temporaryFolder();
    writeFileSync(`${tools}/npm`, `#!/bin/sh\nmkdir node_modules\necho $$\n${ending}\n`, { mode: 0o755 });
    vi.stubEnv('PATH', `${tools}:${process.env.PATH}`);
    const cancel = new AbortController();
    let pid = 0;
    const onOutput = (line: string) => (pid = Number(line)) && ending.includes('sleep') && cancel.abort();
    await expect(buildEnvironment((await toBuild())!, { signal: cancel.signal, onOutput })).rejects.toThrow(message);
    expect([builds(), isRunning(pid)]).toEqual([[], false]);
    expect(await toBuild()).toBeDefined();
  });

  test('nothing is installed for a skill whose side effects were not allowed', async () => {
    const files = {
      ...NODE_PACKAGE,
      manifest: 'side_effects: true',
      'entry.mjs': '',
      examples: '- parameters: {}\n  result: 1',
    };
    expect((await setUp(skill('a', files)).cli('test', '--install')).json().results).toMatchObject([
      { status: 'skipped' },
    ]);
    expect(existsSync(`${process.env.SKILLWRIGHT_HOME}/environments`)).toBe(false);
  });
});
