import { mkdir, writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { CreateFile } from 'vscode-languageclient/node';
import { COPY_FILES, type EditRequests, type ProposedEdit } from '../../../server/src/protocol/authoring';
import { dirname } from '../../../server/src/protocol/paths';
import type { LanguageServer } from '../language-server';
import { showError, showWarning } from '../notify';
import { pathOf } from '../paths';
import { saveDocument } from '../runs/preconditions';

export interface PlannedEdit {
  /** Empty until `text` fills them. */
  newFiles: string[];
  text: vscode.WorkspaceEdit;
  copies: NonNullable<ProposedEdit['copies']>;
  notes: string[];
  isCurrent(): boolean;
  /** Throws if a file cannot be copied. */
  copyFiles(): Promise<void>;
}

export async function planEdit(server: LanguageServer, edit: ProposedEdit): Promise<PlannedEdit> {
  const { copies = [], notes = [] } = edit;
  const documentChanges = edit.documentChanges?.filter((change) => !CreateFile.is(change));
  return {
    newFiles: (edit.documentChanges ?? []).filter(CreateFile.is).map(({ uri }) => pathOf(vscode.Uri.parse(uri))),
    text: await server.toEditorEdit({ ...edit, documentChanges }),
    copies,
    notes,
    isCurrent: () => server.isCurrent(edit),
    async copyFiles() {
      const [failure] =
        copies.length > 0 ? await server.request<{ path: string; reason: string }[]>(COPY_FILES, { copies }) : [];
      if (failure)
        throw new Error(
          vscode.l10n.t('{0} could not be written: {1}', vscode.workspace.asRelativePath(failure.path), failure.reason),
        );
    },
  };
}

/** Not part of an edit: its undo would delete the file, with all that has been saved in it since. Never overwrites. */
export async function createFile(path: string, text = ''): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { flag: 'wx' });
}

/** Undefined where the server refuses, once the author has been told why. */
export async function requestEdit<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
): Promise<PlannedEdit | undefined> {
  try {
    return await planEdit(server, await server.request<ProposedEdit>(method, params));
  } catch (error) {
    showWarning((error as Error).message);
    return undefined;
  }
}

/** False where nothing was written; the author has then been told why. */
export async function requestAndSave<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
  options?: { isShown: boolean },
): Promise<boolean> {
  const edit = await requestEdit(server, method, params);
  return edit !== undefined && applyAndSave(edit, options);
}

/** Saves too, because the runner reads the disk. The cursor ends at the first change. */
export async function applyAndSave(
  { newFiles, text, isCurrent, copyFiles }: PlannedEdit,
  { isShown = true } = {},
): Promise<boolean> {
  const entries = text.entries();
  try {
    if (isCurrent()) await copyFiles();
    for (const path of newFiles) await createFile(path);
    if (!isCurrent() || (entries.length > 0 && !(await vscode.workspace.applyEdit(text))))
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
