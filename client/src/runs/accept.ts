import * as vscode from 'vscode';
import { ACCEPT_RESULTS } from '../../../server/src/protocol/authoring';
import { applyAndSave, requestEdit } from '../authoring/edits';
import type { Reviewed } from '../authoring/review';
import { showWarning } from '../notify';
import type { Services } from '../services';
import { isAcceptable } from '../statuses';
import { sideOf } from '../testing/messages';
import type { StoredResult } from './store';

/** Makes failing examples expect what the skill gave, once the author has seen the diff. Without ids, all of them. */
export async function acceptResults(services: Services, folder: string, ids?: string[]): Promise<void> {
  const { server, results, runs, review } = services;
  const runResults = (): StoredResult[] => results.of(folder).filter(({ kind }) => kind === 'run');
  const exampleIds = ids ?? runResults().flatMap((result) => (isAcceptable(result) ? result.exampleId : []));
  const latest = (): StoredResult[] => runResults().filter(({ exampleId }) => exampleIds.includes(exampleId));
  // A stale result came from other code, or from other parameters.
  const isOutdated = (): boolean => latest().length < exampleIds.length || latest().some(({ isStale }) => isStale);
  if (isOutdated() && (await runs.start('test', [{ folder, exampleIds }])).length === 0) return;

  const plan = async (): Promise<Reviewed | undefined> => {
    const differing = latest().flatMap(({ exampleId, status, call: report, differences }) =>
      report && status !== 'passed' ? { exampleId, report, differences } : [],
    );
    if (isOutdated()) {
      showWarning(
        vscode.l10n.t('The skill has changed since this result, so nothing was written. Run the example again.'),
      );
      return undefined;
    }
    if (differing.length === 0)
      return void vscode.window.showInformationMessage(
        vscode.l10n.t('This example has no differing result to accept.'),
      );
    const edit = await requestEdit(server, ACCEPT_RESULTS, { folder, results: differing });
    const replacedFiles = edit?.copies?.map(({ to }) => to) ?? [];
    const inFiles = differing
      .flatMap(({ differences = [] }) => differences)
      .filter(({ file }) => file && replacedFiles.includes(file.expected));
    const heading = replacedFiles.map((path) => `# ${vscode.workspace.asRelativePath(path)}\n`).join('');
    const replaced = { before: heading + sideOf(inFiles, 'expected'), after: heading + sideOf(inFiles, 'actual') };
    return edit && { edit, replaced: heading ? replaced : undefined };
  };
  const title = ids ? vscode.l10n.t('Accept this result?') : vscode.l10n.t('Accept these results?');
  const edit = await review.confirm(plan, title);
  if (!edit || !(await applyAndSave(server, edit))) return;
  if (edit.notes?.length) showWarning(vscode.l10n.t('Not accepted: {0}', edit.notes.join(' ')));
  await runs.start('test', [{ folder, exampleIds }]);
}
