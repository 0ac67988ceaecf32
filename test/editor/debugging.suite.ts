import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { locationOf } from '../../client/src/paths';
import { configure, eventually, library, test } from './support/host';
import { halve, HALVE_IN_PYTHON } from './support/skills';

const ENTRIES = {
  'entry.py': HALVE_IN_PYTHON,
  'entry.js': `export function executeSkill(parameters) {
  const halved = parameters.amount / 2;
  return { halved };
}`,
  'entry.ts': `export function executeSkill(parameters: { amount: number }): object {
  const halved: number = parameters.amount / 2;
  return { halved };
}`,
};

for (const [entry, code] of Object.entries(ENTRIES)) {
  test(`stops at a breakpoint in ${entry}, then gives the verdict`, async ({ runs }) => {
    const folder = `${await library(halve(entry, code))}/skills/halve_amount`;
    const breakpoint = new vscode.SourceBreakpoint(locationOf({ path: `${folder}/${entry}`, line: 2 }));
    vscode.debug.addBreakpoints([breakpoint]);
    // Not `activeDebugSession`: where Node's nested sessions end together, VS Code may leave an ended one in it.
    const open = new Set<string>();
    vscode.debug.onDidStartDebugSession(({ id }) => open.add(id));
    vscode.debug.onDidTerminateDebugSession(({ id }) => open.delete(id));

    const running = runs.start('debug', [{ folder }]);
    const { session, threadId, frameId } = await eventually(() => {
      assert.ok(vscode.debug.activeStackItem instanceof vscode.DebugStackFrame);
      return vscode.debug.activeStackItem;
    });
    const { result } = await session.customRequest('evaluate', { expression: 'halved', frameId, context: 'watch' });
    assert.equal(Number(result), 2);
    const { stackFrames } = await session.customRequest('stackTrace', { threadId });
    const { path, sourceReference = 0 } = stackFrames[0].source;
    assert.deepEqual([path.endsWith(`${folder}/${entry}`), sourceReference], [true, 0]);
    await eventually(() => open.has(session.id));
    await session.customRequest('continue', { threadId });
    assert.equal((await running).find(({ kind }) => kind === 'run')?.status, 'passed');
    await eventually(() => open.size === 0);
  });
}

test('says how to get debugpy where it is missing', async ({ runs }) => {
  const root = await library(halve('entry.py', HALVE_IN_PYTHON));
  writeFileSync(`${root}/bare-python`, '#!/bin/sh\nexec python3 -I -S "$@"\n', { mode: 0o755 });
  await configure('skillwright.pythonPath', `${root}/bare-python`);
  const [result] = await runs.start('debug', [{ folder: `${root}/skills/halve_amount` }]);
  assert.match(result!.message, /pip install debugpy/);
});
