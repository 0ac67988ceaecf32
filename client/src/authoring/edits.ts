import { mkdir, writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { CreateFile, type WorkspaceEdit } from 'vscode-languageclient/node';
import type { EditRequests } from '../../../server/src/protocol/authoring';
import { basename, dirname } from '../../../server/src/protocol/paths';
import type { LanguageServer } from '../language-server';
import { plain, showError, showWarning } from '../notify';
import { pathOf } from '../paths';
import { saveDocument } from '../runs/preconditions';

const PREVIEW_SCHEME = 'skillwright-preview';

export interface PlannedEdit {
  /** Empty until `text` fills them. */
  newFiles: string[];
  text: vscode.WorkspaceEdit;
  isCurrent(): boolean;
}

export async function planEdit(server: LanguageServer, edit: WorkspaceEdit): Promise<PlannedEdit> {
  const documentChanges = edit.documentChanges?.filter((change) => !CreateFile.is(change));
  return {
    newFiles: (edit.documentChanges ?? []).filter(CreateFile.is).map(({ uri }) => pathOf(vscode.Uri.parse(uri))),
    text: await server.toEditorEdit({ ...edit, documentChanges }),
    isCurrent: () => server.isCurrent(edit),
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
    return await planEdit(server, await server.request<WorkspaceEdit>(method, params));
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
): Promise<boolean> {
  const edit = await requestEdit(server, method, params);
  return edit !== undefined && applyAndSave(edit);
}

/** Saves too, because the runner reads the disk. The cursor ends at the first change. */
export async function applyAndSave({ newFiles, text, isCurrent }: PlannedEdit): Promise<boolean> {
  const entries = text.entries();
  try {
    for (const path of newFiles) await createFile(path);
    if (!isCurrent() || !(await vscode.workspace.applyEdit(text)))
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
  if (uri && first) {
    const leadingLines = /^[,\s]*/.exec(first.newText)?.[0].match(/\n/g)?.length ?? 0;
    const start = leadingLines > 0 ? new vscode.Position(first.range.start.line + leadingLines, 0) : first.range.start;
    await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start), preserveFocus: true });
  }
  return true;
}

/**
 * Shows what an edit of one file would do, and asks. Anything can change while the question is open, so the edit is
 * planned again after a yes, and given only if it still leads to the text that was shown.
 */
export async function confirmWithDiff(
  plan: () => Promise<PlannedEdit | undefined>,
  title: string,
): Promise<PlannedEdit | undefined> {
  const shown = await plan();
  const [uri] = shown?.text.entries()[0] ?? [];
  if (!shown || !uri) return undefined;
  const edited = await textAfter(uri, shown);
  const preview = uri.with({ scheme: PREVIEW_SCHEME, query: String(Date.now()) });
  const provider = vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    provideTextDocumentContent: () => edited,
  });
  try {
    await vscode.commands.executeCommand('vscode.diff', uri, preview, `${basename(uri.path)}: ${title}`);
    const accept = vscode.l10n.t('Accept');
    const question = vscode.l10n.t('Make this change to {0}?', plain(basename(uri.path)));
    const answer = await vscode.window.showInformationMessage(question, accept, vscode.l10n.t('Cancel'));
    const current = answer === accept ? await plan() : undefined;
    if (!current || (await textAfter(uri, current)) === edited) return current;
    showWarning(vscode.l10n.t('The file has changed or cannot be edited, so nothing was written. Try again.'));
    return undefined;
  } finally {
    await closeDiff(preview);
    provider.dispose();
  }
}

async function textAfter(uri: vscode.Uri, { text: edit }: PlannedEdit): Promise<string> {
  const document = await vscode.workspace.openTextDocument(uri);
  return edit
    .get(uri)
    .toSorted((a, b) => a.range.start.compareTo(b.range.start))
    .reduceRight(
      (text, { range, newText }) =>
        text.slice(0, document.offsetAt(range.start)) + newText + text.slice(document.offsetAt(range.end)),
      document.getText(),
    );
}

async function closeDiff(preview: vscode.Uri): Promise<void> {
  const tabs = vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.query === preview.query);
  await vscode.window.tabGroups.close(tabs);
}
