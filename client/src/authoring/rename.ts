import * as vscode from 'vscode';

/** The server reads any other file from the disk, so its edits would miss their places among unsaved changes. */
export function requireSaved(edit: vscode.WorkspaceEdit | null | undefined, sent: vscode.DocumentSelector): void {
  const unsaved = vscode.workspace.textDocuments.find(
    (document) => document.isDirty && edit?.has(document.uri) && !vscode.languages.match(sent, document),
  );
  if (unsaved)
    throw new Error(vscode.l10n.t('Save {0}, then rename again.', vscode.workspace.asRelativePath(unsaved.uri)));
}
