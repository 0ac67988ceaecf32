import * as vscode from 'vscode';

/** A notification makes a link of `[text](command:…)`, and a message may quote a skill's files or output. */
export function plain(text: string): string {
  return text.replaceAll('](', '] (');
}

export function showWarning(message: string): void {
  void vscode.window.showWarningMessage(plain(message));
}

export function showError(message: string): void {
  void vscode.window.showErrorMessage(plain(message));
}
