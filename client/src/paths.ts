import * as vscode from 'vscode';
import { normalize } from '../../server/src/protocol/paths';
import type { Place } from '../../server/src/protocol/skills';

/** The server's form of a path: forward slashes, and on Windows a capital drive letter. */
export function pathOf(uri: vscode.Uri): string {
  return normalize(uri.fsPath);
}

export function uriOf(path: string): vscode.Uri {
  return vscode.Uri.file(path);
}

export function locationOf({ path, line }: Place): vscode.Location {
  return new vscode.Location(uriOf(path), new vscode.Position(line, 0));
}

export async function reveal(place: Place): Promise<void> {
  const { uri, range } = locationOf(place);
  await vscode.window.showTextDocument(uri, { selection: range });
}

export async function pickFolder(options: vscode.OpenDialogOptions): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ ...options, canSelectFiles: false, canSelectFolders: true }))?.[0];
}

/** The bundled `skillwright` command, which is also the language server, the runner and the MCP server. */
export function commandLinePath(context: vscode.ExtensionContext): string {
  return context.asAbsolutePath('dist/cli.js');
}
