// For `*.suite.ts` files, which run inside the extension host with the whole `vscode` API.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'pathe';
import * as vscode from 'vscode';
import { pathOf, uriOf } from '../../../client/src/paths';
import type { Services } from '../../../client/src/services';
import { afterTest, register, runRegistered, writeContents, type Contents } from './registry';

export { afterTest, eventually } from './registry';

const activate = async () => vscode.extensions.getExtension<Services>('skillwright.skillwright')!.activate();

export function test(name: string, body: (services: Services) => Promise<void>) {
  register(name, async () => body(await activate()));
}

/** Makes a library in the open workspace for the length of this test, and gives its root. */
export async function library(contents: Contents) {
  const root = mkdtempSync(join(pathOf(vscode.workspace.workspaceFolders![0]!.uri), 'library-'));
  const { skills } = await activate();
  afterTest(async () => {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    rmSync(root, { recursive: true, force: true });
    await skills.refresh();
  });
  writeContents(root, contents);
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

/** A user setting, for the length of this test. */
export async function configure(key: string, value: unknown) {
  const update = (next: unknown) => vscode.workspace.getConfiguration().update(key, next, true);
  afterTest(() => update(undefined));
  await update(value);
}

/** What the editor calls. The launcher believes only the report's last line: a killed host also exits with 0. */
export async function run() {
  const print = (line: string) => appendFileSync(process.env.SKILLWRIGHT_TEST_REPORT!, `${line}\n`);
  print(JSON.stringify(await runRegistered(print)));
}
