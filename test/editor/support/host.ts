// For `*.suite.ts` files, which Mocha runs inside the extension host with the whole `vscode` API. Each test has an
// editor, a profile and a workspace of its own, so it need not clean up.
import { mkdtempSync } from 'node:fs';
import { join } from 'pathe';
import * as vscode from 'vscode';
import { pathOf, uriOf } from '../../../client/src/paths';
import type { Services } from '../../../client/src/services';
import { writeFiles, type Files } from './files';

export { eventually } from './waiting';

declare const it: (title: string, body: () => Promise<void>) => void;

const activate = async () => vscode.extensions.getExtension<Services>('skillwright.skillwright')!.activate();

export function test(name: string, body: (services: Services) => Promise<void>) {
  it(name, async () => body(await activate()));
}

/** Makes a library in the open workspace, and gives its root. */
export async function library(files: Files) {
  const root = mkdtempSync(join(pathOf(vscode.workspace.workspaceFolders![0]!.uri), 'library-'));
  const { skills } = await activate();
  writeFiles(root, files);
  await skills.refresh();
  return root;
}

export function open(path: string) {
  return vscode.window.showTextDocument(uriOf(path));
}

/** Changes text in an editor, without saving. */
export async function replaceIn(path: string, before: string, after: string) {
  const editor = await open(path);
  const start = editor.document.getText().indexOf(before);
  if (start === -1) throw new Error(`${path} does not hold ${before}`);
  const range = new vscode.Range(editor.document.positionAt(start), editor.document.positionAt(start + before.length));
  await editor.edit((edit) => edit.replace(range, after));
  return editor.document;
}

/** Changes a user setting. */
export async function configure(key: string, value: unknown) {
  await vscode.workspace.getConfiguration().update(key, value, true);
}
