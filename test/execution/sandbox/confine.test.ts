import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { CallScope } from '../../../server/src/execution/call';
import { confine, refusalOf } from '../../../server/src/execution/sandbox/confine';
import { openWorkspace } from '../../../server/src/library/workspace';
import { temporaryFolder } from '../../support/library';
import { hasSandbox } from '../../support/sandbox';

/** One skill for each security file, each calling the next; `undefined` stands for a skill without one. */
function chain(...securities: (string | undefined)[]) {
  const top = temporaryFolder({
    'outside.txt': 'outside',
    'work/diary.txt': 'diary',
    'work/scans/letter.txt': 'letter',
    'work/scans/private/will.txt': 'will',
    ...Object.fromEntries(
      securities.flatMap((security, index) => [
        [`work/skills/s${index}/SKILL.md`, '# Sort'],
        ...(security === undefined ? [] : [[`work/skills/s${index}/config/security.yaml`, security]]),
      ]),
    ),
  });
  const folder = `${top}/work`;
  return { skills: openWorkspace([folder]).skills, folder, isScratch: false };
}

async function run(scope: CallScope, program: string, args: string[], added = {}) {
  const launch = confine({ program, args, env: { ...process.env, ...added } }, scope, []);
  const running = promisify(execFile)(launch.program, launch.args, { cwd: scope.folder, env: launch.env });
  return (await running.finally(launch.cleanUp)).stdout.trim();
}

/** For each path: `w` if it can be written, `r` if only read, `-` if neither. */
async function access(scope: CallScope, ...paths: string[]) {
  const script = `const can = (path, flag) => { try { return fs.openSync(path, flag) } catch {} };
    process.argv.slice(1).map((path) => can(path, 'a') ? 'w' : can(path, 'r') ? 'r' : '-').join('')`;
  return run(scope, process.execPath, ['-p', script, ...paths]);
}

/** Whether each piece of JavaScript succeeds. */
async function attempts(scope: CallScope, ...codes: string[]) {
  const script =
    'JSON.stringify(process.argv.slice(1).map((code) => { try { eval(code); return true } catch { return false } }))';
  return JSON.parse(await run(scope, process.execPath, ['-p', script, ...codes]));
}

test('leaves a skill without the file as it is', () => {
  const launch = { program: 'python3', args: [], env: {} };
  expect(confine(launch, chain(undefined), [])).toBe(launch);
  expect(refusalOf(chain(undefined), { source_path: '../outside.txt' })).toBeUndefined();
});

test('a file that is not understood stops the skill and what it calls', () => {
  const scope = chain('alowed_paths: [scans]', undefined);
  expect(refusalOf(scope, {})).toMatch(/s0 does not run.*Did you mean allowed_paths/);
  expect(() => confine({ program: 'node', args: [], env: {} }, scope, [])).toThrow('does not run');
});

test('says what to install where there is no sandbox', () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  expect(refusalOf(chain(''), {})).toContain('install WSL 2');
});

describe.runIf(hasSandbox)('path parameters', () => {
  test.each([
    { source_path: '../outside.txt' },
    { outputDir: 'scans/../new' },
    { files: ['scans/letter.txt', 'diary.txt'] },
    { options: { file: 'scans/private/will.txt' } },
    { source: 'scans/up/diary.txt' },
    { target_path: 'scans/dangling' },
    { target_path: 'scans/up/../scans/new.txt' },
    { target_path: 'scans-old/new.txt' },
    { source_path: '~/notes.txt' },
  ])('refuses %j', (parameters) => {
    const scope = chain('allowed_paths: [scans]\ndenied_paths: [scans/private]');
    symlinkSync('..', `${scope.folder}/scans/up`);
    symlinkSync('../new.txt', `${scope.folder}/scans/dangling`);
    expect(refusalOf(scope, parameters)).toMatch(/outside the paths.* It denies: \S*scans\/private\.$/);
  });

  test('accepts allowed paths, and text that only looks like a path', () => {
    const scope = chain('allowed_paths: [scans]');
    const paths = { source_path: 'scans/private/../letter.txt', target_path: `${scope.folder}/scans/new/a.txt` };
    const others = {
      separator: '/',
      day: '1/2/2025',
      url_path: '/v1/kilns',
      file: 'https://example.org/a',
      file_type: 'csv',
    };
    expect(refusalOf(scope, { ...paths, ...others })).toBeUndefined();
  });
});

describe.runIf(hasSandbox)('the sandbox', () => {
  test('shows the listed paths and the skill, and nothing else', async () => {
    const scope = chain('allowed_paths: [scans, out]\nread_only_paths: [diary.txt]\ndenied_paths: [scans/private]');
    symlinkSync('../../outside.txt', `${scope.folder}/scans/link`);
    expect(await access(scope, 'scans/letter.txt', 'out/new.txt', 'diary.txt', 'skills/s0/SKILL.md')).toBe('wwrr');
    expect(
      await access(scope, '../outside.txt', 'scans/link', 'scans/private/will.txt', 'new.txt', import.meta.filename),
    ).toBe('-----');
    expect(existsSync(`${scope.folder}/out/new.txt`)).toBe(true);
  });

  test('a skill that may write to the workspace cannot change skills, or widen its reach with a link', async () => {
    const scope = chain('allowed_paths: [., more]');
    symlinkSync('..', `${scope.folder}/more`);
    expect(await access(scope, 'new.txt', 'skills/s0/config/security.yaml', 'skills/new.txt', '../outside.txt')).toBe(
      'wr--',
    );
  });

  test('a folder above a denied path cannot be renamed, but files move in and out of it', async () => {
    const scope = chain('allowed_paths: [.]\ndenied_paths: [scans/private/will.txt]');
    const moves = [
      ['scans', 'old'],
      ['scans/private', 'scans/open'],
      ['scans/letter.txt', 'letter.txt'],
      ['diary.txt', 'scans/private/diary.txt'],
    ];
    const codes = moves.map((move) => `fs.renameSync(...${JSON.stringify(move)})`);
    expect(await attempts(scope, ...codes)).toEqual([false, false, true, true]);
  });

  test('a guarded path that is missing cannot be created, and leaves no trace', async () => {
    const scope = chain('allowed_paths: [.]\ndenied_paths: [.env, keys/bank/pin]\nread_only_paths: [rates]');
    const before = readdirSync(scope.folder);
    const paths = [
      '.env',
      'keys/bank/pin',
      'rates/a',
      'skillwright.yaml',
      '.venv/bin/python',
      'node_modules/a/index.js',
    ];
    const create = (file: string) =>
      `fs.rmSync('${file}', { recursive: true, force: true }); fs.mkdirSync(path.dirname('${file}'), { recursive: true }); fs.writeFileSync('${file}', '')`;
    expect(await attempts(scope, ...paths.map(create))).toEqual(paths.map(() => false));
    expect(readdirSync(scope.folder)).toEqual(before);
  });

  test.runIf(process.platform === 'linux')('a placeholder stays until the last call that needs it has ended', () => {
    const scope = chain('allowed_paths: [.]\ndenied_paths: [.env]');
    mkdirSync(`${scope.folder}/.env/.skillwright-hold-99999999-killed`, { recursive: true });
    const calls = [1, 2].map(() => confine({ program: 'true', args: [], env: process.env }, scope, []));
    const remains = calls.map(({ cleanUp }) => (cleanUp!(), existsSync(`${scope.folder}/.env`)));
    expect(remains).toEqual([true, false]);
  });

  test('what later runs unconfined is read-only', async () => {
    const scope = chain('allowed_paths: [., "${skill}/config"]');
    const files = [
      '.venv/lib/a.pth',
      'node_modules/a/index.js',
      '.claude/skills/b/entry.py',
      '.tool-versions',
      'tools/bin/git',
      'env/pyvenv.cfg',
      'env/bin/pip',
      'env/lib64/a.pth',
      'shared/util.py',
    ];
    for (const file of files) {
      mkdirSync(dirname(`${scope.folder}/${file}`), { recursive: true });
      writeFileSync(`${scope.folder}/${file}`, '');
    }
    vi.stubEnv('PATH', `${scope.folder}/tools/bin:${scope.folder}/env/bin:${scope.folder}:${process.env.PATH}`);
    vi.stubEnv('PYTHONPATH', `${scope.folder}/shared`);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await access(scope, ...files, 'skills/s0/config/security.yaml', 'diary.txt')).toBe('rrrrrrrrrrw');
    expect(await attempts(scope, "fs.renameSync('.venv', 'old')", "fs.renameSync('tools', 'old')")).toEqual([
      false,
      false,
    ]);
  });

  test('skills that lie directly in the workspace cannot change each other', async () => {
    const folder = temporaryFolder({
      'a/SKILL.md': '# A',
      'a/config/security.yaml': 'allowed_paths: [.]',
      'b/SKILL.md': '# B',
      'out/a': '',
    });
    const scope = { skills: openWorkspace([folder]).skills.slice(0, 1), folder, isScratch: false };
    expect(await access(scope, 'b/SKILL.md', 'out/a')).toBe('rw');
  });

  test.each(['.venv', 'node_modules', 'hidden'])('a link at %s that the skill could replace stops it', (name) => {
    const [wide, narrow] = ['.', 'scans'].map((path) =>
      chain(`allowed_paths: [${path}]\ndenied_paths: [hidden/will.txt]`),
    );
    for (const scope of [wide, narrow]) symlinkSync('scans/private', `${scope!.folder}/${name}`);
    expect(refusalOf(wide!, {})).toContain(`${name} is a link`);
    expect(refusalOf(narrow!, {})).toBeUndefined();
  });

  test('a dependency gets no more than its caller, nor than its own file gives', async () => {
    const paths = ['scans/letter.txt', 'diary.txt', 'skills/s1/SKILL.md'];
    expect(await access(chain('allowed_paths: [scans]', undefined), ...paths)).toBe('w-r');
    expect(await access(chain(undefined, 'allowed_paths: [scans]'), ...paths)).toBe('w-r');
    expect(await access(chain('read_only_paths: [scans]', 'allowed_paths: [.]'), ...paths)).toBe('r-r');
  });

  test('a scratch folder is held to relative paths, and open where there are none', async () => {
    const folder = temporaryFolder();
    expect(await access({ ...chain('allowed_paths: [out]'), folder, isScratch: true }, 'out/a', 'a')).toBe('w-');
    expect(await access({ ...chain('allowed_paths: [/srv/scans]'), folder, isScratch: true }, 'a')).toBe('w');
  });

  test('works in a workspace that is reached through a link', async () => {
    const link = `${temporaryFolder()}/link`;
    symlinkSync(chain('allowed_paths: [scans]').folder, link);
    const scope = { skills: openWorkspace([link]).skills, folder: link, isScratch: false };
    expect(await access(scope, 'scans/letter.txt', `${link}/skills/s0/SKILL.md`, `${link}/diary.txt`)).toBe('wr-');
  });

  test('reaches a local port only if every skill of the chain may', async () => {
    const server = createServer((socket) => socket.end()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await new Promise((ready) => server.once('listening', ready));
    const script = `net.connect(${(server.address() as AddressInfo).port}, '127.0.0.1', () => console.log('open'))
      .on('error', () => console.log('closed'))`;
    const connect = (scope: CallScope) => run(scope, process.execPath, ['-e', script]);
    expect(await connect(chain('network: true'))).toBe('open');
    expect(await connect(chain(''))).toBe('closed');
    expect(await connect(chain('network: false', 'network: true'))).toBe('closed');
  });

  test('passes on only listed variables, and those that the runner adds', async () => {
    vi.stubEnv('KILN_KEY', 'listed').stubEnv('BANK_KEY', 'unlisted');
    vi.stubEnv('PYTHONANYWHERE_TOKEN', 'unlisted').stubEnv('LC_TOKEN', 'unlisted').stubEnv('PYTHONUTF8', '1');
    onTestFinished(() => void vi.unstubAllEnvs());
    const script =
      "['KILN_KEY', 'BANK_KEY', 'ADDED', 'PYTHONANYWHERE_TOKEN', 'LC_TOKEN', 'PYTHONUTF8'].map((name) => process.env[name]).join()";
    expect(await run(chain('env: [KILN_KEY]'), process.execPath, ['-p', script], { ADDED: 'added' })).toBe(
      'listed,,added,,,1',
    );
  });

  test('runs Python from PATH and from a virtual environment, with a temporary folder', async () => {
    const scope = chain('');
    const script = 'import ssl, sys, tempfile; tempfile.TemporaryFile(); print(sys.prefix)';
    expect(await run(scope, 'python3', ['-c', script])).toBe(
      execFileSync('python3', ['-c', script], { encoding: 'utf8' }).trim(),
    );
    execFileSync('python3', ['-m', 'venv', '--without-pip', `${scope.folder}/.venv`]);
    expect(await run(scope, `${scope.folder}/.venv/bin/python`, ['-c', script])).toBe(`${scope.folder}/.venv`);
  });
});
