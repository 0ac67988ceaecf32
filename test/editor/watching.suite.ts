// Other programs change the workspace here, and nothing is opened or refreshed.
import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { pathOf, uriOf } from '../../client/src/paths';
import { eventually, library, open, test } from './support/host';
import { writeFiles } from './support/files';
import { DOUBLE } from './support/skills';

/** Puts a whole tree in place at one stroke, so that the editor's watcher cannot see its folders being made. */
function moveIn(name: string, files: Record<string, string>) {
  const workspace = pathOf(vscode.workspace.workspaceFolders![0]!.uri);
  const root = `${workspace}/${name}`;
  writeFiles(`${workspace}-${name}`, files);
  renameSync(`${workspace}-${name}`, root);
  return root;
}

test('follows a skill that arrives whole, and later changes deep in it', async ({ skills }) => {
  await skills.all();
  await sleep(2000);
  const folder = `${moveIn('copied', DOUBLE)}/skills/double_amount`;
  await eventually(() => assert.equal(skills.get(folder)?.examples.length, 3));

  await sleep(1000);
  writeFiles(folder, { 'examples/examples.yaml': '- question: What is twice 4?\n' });
  await eventually(() => assert.equal(skills.get(folder)?.examples.length, 1));

  rmSync(folder, { recursive: true });
  await eventually(() => assert.equal(skills.get(folder), undefined));
});

test('finds a skill that is written some time after its folders were made', async ({ skills }) => {
  await skills.all();
  const root = moveIn('later', { 'skills/double_amount/notes.txt': '' });
  await sleep(1000);
  writeFiles(root, DOUBLE);
  await eventually(() => assert.equal(skills.get(`${root}/skills/double_amount`)?.examples.length, 3));
});

test('forgets a skill that is deleted while its file is open', async ({ skills }) => {
  const root = await library({ 'skills/vague/manifest.yaml': 'name: vague\ndescription: Helps.\ntimout: 5\n' });
  const manifest = `${root}/skills/vague/manifest.yaml`;
  const problems = () => vscode.languages.getDiagnostics(uriOf(manifest));
  await open(manifest);
  await eventually(() => assert.notDeepEqual(problems(), []));

  await sleep(1000);
  rmSync(`${root}/skills/vague`, { recursive: true });
  await eventually(() => assert.deepEqual([problems(), skills.get(`${root}/skills/vague`)], [[], undefined]));
});
