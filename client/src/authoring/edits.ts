import { mkdir, writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { CreateFile } from 'vscode-languageclient/node';
import { COPY_FILES, type EditRequests, type ProposedEdit } from '../../../server/src/protocol/authoring';
import { dirname } from '../../../server/src/protocol/paths';
import type { LanguageServer } from '../language-server';
import { showError, showWarning } from '../notify';
import { pathOf } from '../paths';
import { saveDocument } from '../runs/preconditions';

/** Outside the undo stack, since Undo would delete the file with all that has been saved in it since. Never overwrites. */
export async function createFile(path: string, text = ''): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { flag: 'wx' });
}

/** Undefined where the server refuses, once the author has been told why. */
export function requestEdit<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
): Promise<ProposedEdit | undefined> {
  return server.request<ProposedEdit>(method, params).catch((error: Error) => void showWarning(error.message));
}

/** False where nothing was written; the author has then been told why. */
export async function requestAndSave<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
  options?: { isShown: boolean },
): Promise<boolean> {
  const edit = await requestEdit(server, method, params);
  return edit !== undefined && applyAndSave(server, edit, options);
}

/** Saves too, because the runner reads the disk. The cursor ends at the first change. */
export async function applyAndSave(
  server: LanguageServer,
  edit: ProposedEdit,
  { isShown = true } = {},
): Promise<boolean> {
  const text = await server.textEditsOf(edit);
  const entries = text.entries();
  const newFiles = edit.documentChanges?.filter(CreateFile.is) ?? [];
  try {
    if (edit.copies?.length && server.isCurrent(edit)) await copyFiles(server, edit);
    for (const { uri } of newFiles) await createFile(pathOf(vscode.Uri.parse(uri)));
    if (!server.isCurrent(edit) || (entries.length > 0 && !(await vscode.workspace.applyEdit(text))))
      throw new Error(vscode.l10n.t('The file has changed or cannot be edited, so nothing was written. Try again.'));
    for (const [uri] of entries) {
      if (!(await saveDocument(await vscode.workspace.openTextDocument(uri))))
        throw new Error(vscode.l10n.t('{0} was edited, but could not be saved.', vscode.workspace.asRelativePath(uri)));
    }
  } catch (error) {
    showError((error as Error).message);
    return false;
  }
  const [uri, [first] = []] = entries[0] ?? [];
  if (uri && first && isShown) {
    const leadingLines = /^[,\s]*/.exec(first.newText)?.[0].match(/\n/g)?.length ?? 0;
    const start = leadingLines > 0 ? new vscode.Position(first.range.start.line + leadingLines, 0) : first.range.start;
    await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start), preserveFocus: true });
  }
  return true;
}

async function copyFiles(server: LanguageServer, { copies }: ProposedEdit): Promise<void> {
  const [failure] = await server.request<{ path: string; reason: string }[]>(COPY_FILES, { copies });
  if (!failure) return;
  const file = vscode.workspace.asRelativePath(failure.path);
  throw new Error(vscode.l10n.t('{0} could not be written: {1}', file, failure.reason));
}
