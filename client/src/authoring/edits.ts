import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient/node';
import type { EditRequests } from '../../../server/src/protocol/authoring';
import { basename } from '../../../server/src/protocol/paths';
import type { LanguageServer } from '../language-server';
import { plain, showWarning } from '../notify';

const PREVIEW_SCHEME = 'skillwright-preview';

/** Undefined where the server refuses, once the author has been told why. */
export async function requestEdit<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
): Promise<vscode.WorkspaceEdit | undefined> {
  try {
    return await server.toEditorEdit(await server.request<WorkspaceEdit>(method, params));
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
export async function applyAndSave(edit: vscode.WorkspaceEdit): Promise<boolean> {
  if (!(await vscode.workspace.applyEdit(edit))) return false;
  const entries = edit.entries();
  for (const [uri] of entries) await (await vscode.workspace.openTextDocument(uri)).save();
  const [uri, [first] = []] = entries[0] ?? [];
  if (uri && first) {
    const leadingLines = /^[,\s]*/.exec(first.newText)?.[0].match(/\n/g)?.length ?? 0;
    const start = leadingLines > 0 ? new vscode.Position(first.range.start.line + leadingLines, 0) : first.range.start;
    await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start), preserveFocus: true });
  }
  return true;
}

/** Shows what an edit of one file would do, and asks. An answer counts only if the file has not changed meanwhile. */
export async function confirmWithDiff(edit: vscode.WorkspaceEdit, title: string): Promise<boolean> {
  const [uri, edits = []] = edit.entries()[0] ?? [];
  if (!uri) return false;
  const document = await vscode.workspace.openTextDocument(uri);
  const { version } = document;
  const edited = textAfter(document, edits);
  const preview = uri.with({ scheme: PREVIEW_SCHEME, query: String(Date.now()) });
  const provider = vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    provideTextDocumentContent: () => edited,
  });
  try {
    await vscode.commands.executeCommand('vscode.diff', uri, preview, `${basename(uri.path)}: ${title}`);
    const accept = vscode.l10n.t('Accept');
    const question = vscode.l10n.t('Make this change to {0}?', plain(basename(uri.path)));
    const answer = await vscode.window.showInformationMessage(question, accept, vscode.l10n.t('Cancel'));
    if (answer !== accept || document.version === version) return answer === accept;
    void vscode.window.showWarningMessage(vscode.l10n.t('The file has changed since. Run the example again.'));
    return false;
  } finally {
    await closeDiff(preview);
    provider.dispose();
  }
}

function textAfter(document: vscode.TextDocument, edits: vscode.TextEdit[]): string {
  return edits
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
