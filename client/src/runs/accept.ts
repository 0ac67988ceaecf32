import * as vscode from 'vscode';
import { ACCEPT_RESULT } from '../../../server/src/protocol/authoring';
import { applyAndSave, confirmWithDiff, requestEdit } from '../authoring/edits';
import type { Services } from '../services';

/** Makes a failing example expect what the skill gave, once the author has seen the diff. */
export async function acceptResult(
  { server, results, runs }: Services,
  folder: string,
  exampleId: string,
): Promise<void> {
  const target = { folder, exampleIds: [exampleId] };
  const latest = results.of(folder).find((result) => result.kind === 'run' && result.exampleId === exampleId);
  // A stale result came from other code, or from other parameters.
  const result =
    latest && !latest.isStale ? latest : (await runs.start('test', [target])).find(({ kind }) => kind === 'run');
  if (!result?.call || result.status === 'passed') {
    void vscode.window.showInformationMessage(vscode.l10n.t('This example has no differing result to accept.'));
    return;
  }
  const edit = await requestEdit(server, ACCEPT_RESULT, { folder, exampleId, report: result.call });
  if (!edit || !(await confirmWithDiff(edit, vscode.l10n.t('Accept result')))) return;
  if (await applyAndSave(edit)) await runs.start('test', [target]);
}
