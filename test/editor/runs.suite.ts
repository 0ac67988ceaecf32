import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { uriOf } from '../../client/src/paths';
import type { TestResult } from '../../server/src/protocol/results';
import { configure, eventually, library, open, replaceIn, test } from './support/host';
import { DOUBLE, halve, HALVE_IN_PYTHON } from './support/skills';

const statuses = (results: TestResult[], kind = 'run') =>
  results.filter((result) => result.kind === kind).map(({ status }) => status);

/** Writes its process id beside its code, then hangs. */
const HANGING = `import os, pathlib, time
def execute_skill(parameters, context):
    pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
    time.sleep(600)
`;

async function pidOfHanging(folder: string) {
  return eventually(() => Number(readFileSync(`${folder}/pid`, 'utf8')) || false) as Promise<number>;
}

const ended = (pid: number) => eventually(() => assert.throws(() => process.kill(pid, 0)));

test('gives run verdicts, and trigger estimates that are neither', async ({ runs, results }) => {
  const folder = `${await library(DOUBLE)}/skills/double_amount`;
  const reported = await runs.start('test', [{ folder }]);
  assert.deepEqual(statuses(reported), ['passed', 'failed']);
  assert.equal(statuses(reported, 'trigger').filter((status) => /estimated|unsure/.test(status)).length, 3);
  assert.equal(results.of(folder).length, 5);
  assert.equal(results.isRunning(folder), false);
});

test('runs one example alone', async ({ runs, skills }) => {
  const folder = `${await library(DOUBLE)}/skills/double_amount`;
  const { id } = skills.get(folder)!.examples[1]!;
  const reported = await runs.start('test', [{ folder, exampleIds: [id] }]);
  assert.deepEqual(new Set(reported.map(({ exampleId }) => exampleId)), new Set([id]));
});

test("runs every skill with Test Explorer's Run All", async ({ results }) => {
  const root = await library({ ...DOUBLE, ...halve('entry.py', HALVE_IN_PYTHON) });
  await eventually(async () => {
    await vscode.commands.executeCommand('testing.runAll');
    assert.deepEqual(statuses(results.of(`${root}/skills/halve_amount`)), ['passed']);
  });
  assert.deepEqual(statuses(results.of(`${root}/skills/double_amount`)), ['passed', 'failed']);
});

test('marks results stale on typing, and saves the edit before the next run', async ({ runs, results }) => {
  const folder = `${await library(DOUBLE)}/skills/double_amount`;
  await runs.start('test', [{ folder }]);
  await replaceIn(`${folder}/entry.py`, '* 2', '* 3');
  await eventually(() => results.of(folder).every(({ isStale }) => isStale));

  assert.deepEqual(statuses(await runs.start('test', [{ folder }])), ['failed', 'failed']);
  // The watcher reports the save after the run, and that is no new edit.
  await sleep(2000);
  assert.ok(results.of(folder).every(({ isStale }) => !isStale));
});

test("marks results stale when another program changes a dependency's code", async ({ runs, results }) => {
  const code = 'def execute_skill(parameters, context):\n    return {"halved": 2}\n';
  const root = await library({ ...DOUBLE, ...halve('entry.py', code, 'depends_on: [double_amount]\n') });
  const folder = `${root}/skills/halve_amount`;
  assert.deepEqual(statuses(await runs.start('test', [{ folder }])), ['passed']);
  await eventually(() => {
    writeFileSync(`${root}/skills/double_amount/notes.py`, `# ${Date.now()}\n`);
    return sleep(1000).then(() => results.of(folder).every(({ isStale }) => isStale));
  });
});

test('judges the code on disk, even before the watcher has reported it', async ({ runs }) => {
  const folder = `${await library(halve('entry.py', HALVE_IN_PYTHON))}/skills/halve_amount`;
  assert.deepEqual(statuses(await runs.start('test', [{ folder }])), ['passed']);
  writeFileSync(`${folder}/entry.py`, HALVE_IN_PYTHON.replace('/ 2', '/ 4'));
  assert.deepEqual(statuses(await runs.start('test', [{ folder }])), ['failed']);
});

test("cancelling ends the skill's process", async ({ runs, results }) => {
  const folder = `${await library(halve('entry.py', HANGING, 'timeout: 600\n'))}/skills/halve_amount`;
  const running = runs.start('test', [{ folder }]);
  const pid = await pidOfHanging(folder);
  assert.equal(results.isRunning(folder), true);
  await vscode.commands.executeCommand('skillwright.cancel');
  assert.deepEqual(statuses(await running), ['skipped']);
  await ended(pid);
});

test('recovers when the runner is killed in the middle of a run', async ({ runs, results }) => {
  const root = await library({ ...DOUBLE, ...halve('entry.py', HANGING, 'timeout: 600\n') });
  const folder = `${root}/skills/halve_amount`;
  const running = runs.start('test', [{ folder }]);
  const pid = await pidOfHanging(folder);
  (runs as any).runner.running.child.kill('SIGKILL');
  assert.deepEqual(await running, []);
  assert.equal(results.isRunning(folder), false);
  await ended(pid);
  assert.deepEqual(statuses(await runs.start('test', [{ folder: `${root}/skills/double_amount` }])), [
    'passed',
    'failed',
  ]);
});

test('restarts the language server when it is killed', async ({ server }) => {
  const manifest = `${await library(DOUBLE)}/skills/double_amount/manifest.yaml`;
  await open(manifest);
  const { client } = server as any;
  const { pid } = client.serverProcess;
  process.kill(pid, 'SIGKILL');
  // Blocks, so that the next message is written after the server's end and before the client hears of it.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  await client.sendNotification('$/setTrace', { value: 'off' }).catch(() => {});
  await eventually(() => server.isRunning && client.serverProcess.pid !== pid);
  await replaceIn(manifest, 'parameters:', 'paramters:');
  await eventually(() =>
    vscode.languages.getDiagnostics(uriOf(manifest)).some(({ message }) => /paramters/.test(message)),
  );
});

test('uses the Python of the setting, and names one that is missing', async ({ runs }) => {
  const code = 'import sys\ndef execute_skill(parameters, context):\n    return sys.prefix\n';
  const root = await library(halve('entry.py', code));
  const call = { folder: `${root}/skills/halve_amount`, parameters: '{"amount": 4}' };
  execFileSync('python3', ['-m', 'venv', '--without-pip', `${root}/my env`]);

  await configure('skillwright.pythonPath', `\${workspaceFolder}/${vscode.workspace.asRelativePath(root)}/my env`);
  assert.equal((await runs.tryCall(call))?.report.result, JSON.stringify(`${root}/my env`));
  await configure('skillwright.pythonPath', 'python-that-is-not-there');
  assert.match((await runs.tryCall(call))?.report.error ?? '', /python-that-is-not-there/);
});

test('tries a call with every digit of a long id', async ({ runs }) => {
  const folder = `${await library(DOUBLE)}/skills/double_amount`;
  const trial = await runs.tryCall({ folder, parameters: '{"amount": 90071992547409931}' });
  assert.equal(trial?.report.result, '{"doubled":180143985094819862}');
});

test('keeps probes beside the results of examples', async ({ runs, results }) => {
  const folder = `${await library(DOUBLE)}/skills/double_amount`;
  await runs.start('test', [{ folder }]);
  assert.ok(statuses(await runs.start('probe', [{ folder }]), 'probe').includes('failed'));
  assert.deepEqual(statuses(results.of(folder)), ['passed', 'failed']);
});

test('never probes a skill with side effects', async ({ runs }) => {
  const folder = `${await library(halve('entry.py', HANGING, 'side_effects: true\n'))}/skills/halve_amount`;
  assert.deepEqual(new Set(statuses(await runs.start('probe', [{ folder }]), 'probe')), new Set(['skipped']));
  assert.equal(existsSync(`${folder}/pid`), false);
});
