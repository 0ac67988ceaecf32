import * as vscode from 'vscode';
import { ACCEPT_RESULT } from '../../../server/src/protocol/authoring';
import { applyAndSave, confirmWithDiff, requestEdit, type PlannedEdit } from '../authoring/edits';
import { showWarning } from '../notify';
import type { Services } from '../services';
import type { StoredResult } from './store';

/** Makes a failing example expect what the skill gave, once the author has seen the diff. */
export async function acceptResult(
  { server, results, runs }: Services,
  folder: string,
  exampleId: string,
): Promise<void> {
  const target = { folder, exampleIds: [exampleId] };
  const latest = (): StoredResult | undefined =>
    results.of(folder).find((result) => result.kind === 'run' && result.exampleId === exampleId);
  // A stale result came from other code, or from other parameters.
  if ((latest()?.isStale ?? true) && (await runs.start('test', [target])).length === 0) return;

  const plan = async (): Promise<PlannedEdit | undefined> => {
    const result = latest();
    if (!result || result.isStale) {
      showWarning(
        vscode.l10n.t('The skill has changed since this result, so nothing was written. Run the example again.'),
      );
    } else if (!result.call || result.status === 'passed') {
      void vscode.window.showInformationMessage(vscode.l10n.t('This example has no differing result to accept.'));
    } else return requestEdit(server, ACCEPT_RESULT, { folder, exampleId, report: result.call });
    return undefined;
  };
  const edit = await confirmWithDiff(plan, vscode.l10n.t('Accept result'));
  if (edit && (await applyAndSave(edit))) await runs.start('test', [target]);
}
