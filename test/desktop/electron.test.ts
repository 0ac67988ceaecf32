// Desktop VS Code runs our programs on Electron. No build of it can be installed here, so its marks are set on Node.
import { spawn } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { dirname, resolve } from 'pathe';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { connect as connectToRunner, type RunnerApi } from '../../server/src/protocol/runner';
import { skill } from '../execution/support';
import { connect } from '../mcp/client';
import { CLI, skillwright, temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const MARKS = {
  ELECTRON_RUN_AS_NODE: '1',
  NODE_OPTIONS: `--import ${pathToFileURL(resolve(import.meta.dirname, 'marks.mjs'))}`,
};
const COMMANDER = pathToFileURL(resolve(import.meta.dirname, '../../node_modules/commander/esm.mjs'));
const GREET = skill('greet', {
  manifest: 'entry: greet.mjs',
  'greet.mjs': `import { program } from '${COMMANDER}';\nconsole.log(process.env.WHICH ?? 'editor', program.argument('<name>').parse().args[0]);`,
  examples: '{args: [Ada], result: editor Ada}',
}) as Record<string, string>;

/** A PATH without Node. */
const NO_NODE = { PATH: '/no/such/folder' };

beforeEach(() => Object.entries(MARKS).forEach(([name, value]) => vi.stubEnv(name, value)));
afterEach(() => void vi.unstubAllEnvs());

test('the language server gives findings', async () => {
  const server = await startServer(temporaryFolder({ 'skills/ship/SKILL.md': '---\nname: ship\n---\n' }));
  await vi.waitFor(() => expect(server.rules('skills/ship/SKILL.md')).toContain('missing-field'), { timeout: 30_000 });
});

test("the runner gives a verdict, and a script on the editor's own Node reads its arguments", async () => {
  const root = temporaryFolder(GREET);
  const child = spawn(process.execPath, [CLI, 'runner', '--locale', 'en'], { env: { ...process.env, ...NO_NODE } });
  onTestFinished(() => void child.stdin.end());
  const report = vi.fn();
  const runner = connectToRunner<RunnerApi, object>({ report }, child.stdout, child.stdin);
  await runner.sync([root], []);
  await runner.test({ id: 1, pythons: {} }, [{ folder: `${root}/skills/greet` }]);
  expect(report.mock.calls).toMatchObject([[1, { status: 'passed' }]]);
});

test('the MCP server runs a skill', async () => {
  const { run } = await connect(GREET, { env: { ...MARKS, PATH: dirname(process.execPath) } });
  expect(await run('greet', { _: ['Ada'] })).toMatchObject({ success: true, data: 'editor Ada' });
});

test.each([
  ['v22.1.0', 'path Ada'],
  ['v18.20.0', 'editor Ada'],
])('with Node %s on PATH, a script prints %j', async (version, printed) => {
  const cwd = temporaryFolder({
    ...GREET,
    'skills/greet/examples/cases.yaml': `{args: [Ada], result: ${printed}}`,
    'bin/node': `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || WHICH=path exec "${process.execPath}" "$@"`,
  });
  chmodSync(`${cwd}/bin/node`, 0o755);
  expect((await skillwright(['test'], { cwd, env: { PATH: `${cwd}/bin` } })).stdout).toContain('1 passed');
});
