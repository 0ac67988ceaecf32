// What must be true before a skill's code runs.
import * as vscode from 'vscode';
import { isInside } from '../../../server/src/protocol/paths';
import { pathOf } from '../paths';
import { becomesTrue } from '../poll';

const SLOW_SAVE_MS = 5000;

/** Does not wait for the notification, which the author may never answer. */
export function requireTrust(): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(
      vscode.l10n.t('Skills run only in a trusted workspace.'),
      vscode.l10n.t('Manage Workspace Trust'),
    )
    .then((choice) => choice && vscode.commands.executeCommand('workbench.trust.manage'));
  return false;
}

/** The runner reads the disk, so an unsaved edit would get the old text's verdict. Gives the paths that it saved. */
export async function saveFilesIn(folders: string[]): Promise<string[]> {
  const unsaved = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && folders.some((folder) => isInside(pathOf(uri), folder)),
  );
  for (const document of unsaved) {
    // Test Explorer saves files as it starts a run, and a save that meets that one answers false.
    if ((await document.save()) || (await becomesTrue(() => !document.isDirty, SLOW_SAVE_MS))) continue;
    throw new Error(
      vscode.l10n.t('{0} could not be saved, so nothing ran.', vscode.workspace.asRelativePath(document.uri)),
    );
  }
  return unsaved.map(({ uri }) => pathOf(uri));
}

export async function confirmSideEffects(skills: string[]): Promise<boolean> {
  const detail = vscode.l10n.t('These can change files or other systems when they run: {0}', skills.join(', '));
  const question = vscode.l10n.t('Run skills that have side effects?');
  return (
    (await vscode.window.showWarningMessage(question, { modal: true, detail }, vscode.l10n.t('Run'))) !== undefined
  );
}
