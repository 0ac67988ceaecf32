import { execFile } from 'node:child_process';
import * as vscode from 'vscode';
import type { PackResult } from '../../server/src/protocol/packing';
import { dirname, resolve } from '../../server/src/protocol/paths';
import { plain, showError } from './notify';
import { commandLinePath, pathOf, pickFolder, reveal, uriOf } from './paths';
import { saveFilesIn } from './runs/preconditions';

/** Runs `skillwright pack` on one skill, into a folder that the author picks. */
export async function packSkill(context: vscode.ExtensionContext, folder: string): Promise<void> {
  const out = await pickFolder({
    title: vscode.l10n.t('Folder for the archive'),
    defaultUri: vscode.workspace.getWorkspaceFolder(uriOf(folder))?.uri ?? uriOf(dirname(folder)),
    openLabel: vscode.l10n.t('Pack'),
  });
  if (!out) return;
  try {
    await saveFilesIn([folder]);
    const results = await runPack(context, folder, pathOf(out));
    await Promise.all(results.map((result) => showResult(result, folder)));
  } catch (error) {
    showError((error as Error).message);
  }
}

function runPack(context: vscode.ExtensionContext, cwd: string, out: string): Promise<PackResult[]> {
  const args = [commandLinePath(context), 'pack', '.', '--out', out, '--format', 'json'];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', LC_ALL: vscode.env.language };
  return new Promise((done, fail) => {
    // A refusal is exit code 1, and is in the JSON.
    execFile(process.execPath, args, { cwd, env, windowsHide: true, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const results = stdout.startsWith('{') ? (JSON.parse(stdout).results as PackResult[]) : [];
      if (results.length > 0) done(results);
      else fail(new Error(stderr.trim() || error?.message));
    });
  });
}

async function showResult({ skill, archive, files, refusals, uploadRefusals }: PackResult, cwd: string): Promise<void> {
  const reasons = archive ? uploadRefusals : refusals;
  const [first] = reasons;
  const where = archive && vscode.workspace.asRelativePath(uriOf(resolve(cwd, archive)));
  const packed = where && vscode.l10n.t('{0} is packed in {1}. Files: {2}.', skill, where, files.length);
  if (!first) return void vscode.window.showInformationMessage(plain(packed ?? ''));
  const message = packed
    ? vscode.l10n.t('{0} An upload to Claude would refuse it: {1}', packed, first.message)
    : vscode.l10n.t('{0} was not packed. Reasons: {1}. The first: {2}', skill, refusals.length, first.message);
  const show = packed ? vscode.window.showWarningMessage : vscode.window.showErrorMessage;
  if (!(await show(plain(message), vscode.l10n.t('Show')))) return;
  const items = reasons.map((reason) => ({ label: `${reason.file}:${reason.line}`, detail: reason.message, reason }));
  const chosen = items.length > 1 ? (await vscode.window.showQuickPick(items, { title: skill }))?.reason : first;
  if (chosen) await reveal({ path: resolve(cwd, chosen.file), line: chosen.line - 1 });
}
