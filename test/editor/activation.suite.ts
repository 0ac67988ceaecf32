import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { pathOf } from '../../client/src/paths';
import { eventually, test } from './support/host';

test('starts no language server until there is a skill', async ({ server }) => {
  assert.deepEqual(await vscode.workspace.findFiles('**'), []);
  const folder = `${pathOf(vscode.workspace.workspaceFolders![0]!.uri)}/deploy`;
  mkdirSync(folder);
  writeFileSync(`${folder}/manifest.yaml`, 'apiVersion: v1\nkind: Pod\n');
  await sleep(3000);
  assert.equal(server.isRunning, false);

  writeFileSync(`${folder}/manifest.yaml`, 'name: deploy\ndescription: Deploys a site.\ntimeout: 5\n');
  await eventually(() => server.isRunning);
});
