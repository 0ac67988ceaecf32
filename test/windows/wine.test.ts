// Windows builds of Node and Python, under Wine. WINDOWS_PROGRAMS names their folder; .ci/run installs them.
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'pathe';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { python, skill } from '../execution/support';
import { CLI, temporaryFolder } from '../support/library';

const PROGRAMS = process.env.WINDOWS_PROGRAMS!;
const FOLDER = '我的 技能库';
const onWindows = (path: string) => `Z:${path.replaceAll('/', '\\')}`;
const prefix = mkdtempSync(`${tmpdir()}/skillwright-wine-`);
const WINE = {
  ...process.env,
  LC_ALL: 'C.UTF-8',
  NO_COLOR: '1',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  WINEPATH: [PROGRAMS, `${PROGRAMS}/Library/bin`].map(onWindows).join(';'),
};

function wine(args: string[], cwd = prefix, env = {}) {
  // Windows's Node cannot write to a pipe from Linux.
  const output = openSync(`${prefix}/output`, 'w');
  const { status, signal } = spawnSync('wine', args, {
    cwd,
    env: { ...WINE, ...env },
    stdio: ['ignore', output, output],
    timeout: 200_000,
  });
  closeSync(output);
  const text = readFileSync(`${prefix}/output`, 'utf8').replace(/^it looks like wine32[^]*?wine32:i386"\n/, '');
  const json = () => {
    expect(text, `The output, after exit ${status ?? signal}`).not.toBe('');
    return JSON.parse(text);
  };
  return { status, text, json };
}

const node = (args: string[], cwd: string, env = {}) => wine([`${PROGRAMS}/node.exe`, ...args], cwd, env);
const skillwright = (args: string[], cwd: string, env = {}) => node([onWindows(CLI), ...args], cwd, env);
const client = (args: string[], cwd: string) =>
  node(['--title=client', onWindows(resolve(import.meta.dirname, 'client.mjs')), onWindows(CLI), ...args], cwd).json();

function verdicts(args: string[], cwd: string, env = {}) {
  const { results } = skillwright(['test', '--format', 'json', ...args], cwd, env).json();
  return results
    .filter(({ kind }: any) => kind === 'run')
    .map(({ status, message }: any) => `${status} ${message}`.trim());
}

function samples() {
  const folder = `${temporaryFolder()}/${FOLDER}`;
  cpSync(resolve(import.meta.dirname, '../../samples/library'), folder, { recursive: true });
  return folder;
}

function libraryOf(...skills: Record<string, string | Buffer>[]) {
  const files = Object.entries(Object.assign({}, ...skills)).map(([path, text]) => [`${FOLDER}/${path}`, text]);
  return `${temporaryFolder(Object.fromEntries(files))}/${FOLDER}`;
}

beforeAll(() => {
  // Otherwise the server ends whenever it is idle, and a program can start while it does.
  spawnSync('wineserver', ['--persistent'], { env: WINE, stdio: 'ignore' });
  wine(['wineboot', '-i']);
  wine(['winecfg', '-v', 'win10']);
});

afterAll(() => {
  spawnSync('wineserver', ['-k'], { env: WINE });
  spawnSync('wineserver', ['-w'], { env: WINE });
  rmSync(prefix, { recursive: true, force: true });
});

test('check finds the sample library in a folder, at the root of a drive and on a share', () => {
  const folder = samples();
  symlinkSync(folder, `${prefix}/dosdevices/s:`);
  cpSync(folder, `${prefix}/dosdevices/unc/server/share`, { recursive: true });
  for (const path of ['.', 'S:\\', '\\\\server\\share'])
    expect(skillwright(['check', path, '--format', 'json'], folder).json()).toEqual({ skills: 6, diagnostics: [] });
});

test('its examples pass', () => {
  const found = verdicts(['--allow-side-effects'], samples());
  expect(found.filter((verdict: string) => !verdict.startsWith('skipped'))).toEqual(
    Array(44).fill(expect.stringMatching(/^passed/)),
  );
});

test('it is served, twice over, so that a process is also started ahead', () => {
  const calls = [
    { name: 'query-database', parameters: { select_sql: 'SELECT 1' } },
    { name: 'analyze-log', parameters: { log_path: 'skills\\analyze-log\\examples\\checkout.log' } },
  ];
  expect(client(['serve', JSON.stringify([...calls, ...calls])], samples())).toMatchObject(
    Array(4).fill({ success: true }),
  );
});

test('the language server checks unsaved text', () => {
  expect(client(['lsp', '---\r\nname: [\r\n---\r\n'], samples())).toContain('yaml-syntax');
});

test('a new skill passes its own examples', () => {
  const folder = samples();
  expect(skillwright(['new', 'count-things', '--description', '统计字数。当用户要数字数时使用。'], folder).status).toBe(
    0,
  );
  expect(new Set(verdicts(['skills/count-things'], folder))).toEqual(new Set(['passed']));
});

test('a timeout ends the run, although taskkill fails', () => {
  const entry = python('time.sleep(600)', 'import time');
  const folder = libraryOf(
    skill('hang', { manifest: 'timeout: 1', 'entry.py': entry, examples: '{parameters: {}, result: 1}' }),
  );
  expect(skillwright(['test'], folder)).toMatchObject({ status: 1, text: expect.stringContaining('Timed out') });
});

test('a batch file gets its arguments as text', () => {
  const examples = ['- {args: [a, "b & echo c"], result: \'a "b & echo c"\'}', '- {args: ["%PATH%"], result: x}'].join(
    '\n',
  );
  const folder = libraryOf(skill('batch', { manifest: 'entry: run.cmd', 'run.cmd': '@echo %1 %2\r\n', examples }));
  expect(verdicts([], folder)).toEqual(['passed', expect.stringMatching(/^errored .*cmd\.exe would change it/)]);
});

test('Python is found in a virtual environment, and behind a launcher', () => {
  const entry = python('return [context.skills.echo(parameters), sys.prefix != sys.base_prefix]', 'import sys');
  const folder = libraryOf(
    skill('echo', { manifest: 'entry: a.py\ncall: stdin', 'a.py': 'print(input())' }),
    skill('where', {
      manifest: 'depends_on: [echo]',
      'entry.py': entry,
      examples: '{parameters: {a: 中文}, result: [{a: 中文}, true]}',
    }),
    { 'WindowsApps/python.bat': `@"${onWindows(PROGRAMS)}\\python.exe" %*\r\n` },
  );
  expect(verdicts(['--python', 'WindowsApps\\python.bat'], folder)).toEqual([
    'failed [1]: Expected true, but got false.',
  ]);
  // Python cannot use descriptors from Linux at all.
  expect(node(['-e', 'child_process.execSync("python -m venv --without-pip .venv")'], folder).status).toBe(0);
  expect(verdicts([], folder)).toEqual(['passed']);
});
