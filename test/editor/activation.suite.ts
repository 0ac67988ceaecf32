// First by name, so that it meets the editor before any other test has made a skill.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { test } from './support/host';

test('starts no language server in a workspace without skills', async ({ server }) => {
  assert.deepEqual(await vscode.workspace.findFiles('**'), []);
  await sleep(2000);
  assert.equal(server.isRunning, false);
});
