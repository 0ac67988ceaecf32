import * as vscode from 'vscode';
import { BUMP_VERSION } from '../../../server/src/protocol/authoring';
import type { Comparison } from '../../../server/src/protocol/results';
import { requestAndSave } from '../authoring/edits';
import { plain, showError, showWarning } from '../notify';
import { uriOf } from '../paths';
import type { Services } from '../services';
import { sideOf } from '../testing/messages';

const SCHEME = 'skillwright-compare';

/** The two sides of the latest comparison of each skill. */
const texts = new Map<string, string>();

export function registerComparisonTexts(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => texts.get(uri.with({ query: '' }).toString()),
  });
}

export async function compareSkill(services: Services, folder: string): Promise<void> {
  const answer = await vscode.window.showInputBox({
    title: vscode.l10n.t('Compare with a Git version'),
    prompt: vscode.l10n.t('The examples run on the working copy and on this branch, tag or commit.'),
    value: 'HEAD',
  });
  const ref = answer?.trim();
  if (!ref) return;
  const progress = { location: vscode.ProgressLocation.Window, title: plain(vscode.l10n.t('Comparing with {0}', ref)) };
  const comparison = await vscode.window.withProgress(progress, () => services.runs.compare(folder, ref));
  if (!comparison) return;

  if (comparison.changes.length > 0) await showChanges(comparison, ref);
  const message = `${comparison.skill}: ${comparison.message}`;
  if (comparison.status === 'errored') showError(message);
  else if (comparison.status === 'unversioned') await offerBump(services, comparison, message);
  else void vscode.window.showInformationMessage(plain(message));
}

async function showChanges({ skill, folder, changes }: Comparison, ref: string): Promise<void> {
  const sides = (['expected', 'actual'] as const).map((side) => {
    // A drive letter or a server's name has its own place in a URI.
    const uri = uriOf(`${folder}/${side}.yaml`).with({ scheme: SCHEME });
    const sections = changes.map(({ example, differences }) => `# ${example}\n${sideOf(differences, side)}`);
    texts.set(uri.toString(), sections.join('\n'));
    // A new query makes the editor ask for the text again.
    return uri.with({ query: String(Date.now()) });
  });
  await vscode.commands.executeCommand('vscode.diff', ...sides, vscode.l10n.t('{0}: {1} ↔ working copy', skill, ref));
}

async function offerBump(
  { server, skills }: Services,
  { folder, version, suggestedVersion = '', breaks = [] }: Comparison,
  message: string,
): Promise<void> {
  const offer = vscode.l10n.t('Set Version to {0}', suggestedVersion);
  // The message names the dependants that would break, which must not be missed.
  const isWanted = await vscode.window.showWarningMessage(plain(message), { modal: breaks.length > 0 }, offer);
  if (!isWanted) return;
  if ((await skills.at(folder))?.version !== version)
    return showWarning(vscode.l10n.t('The version has changed since the comparison, so nothing was written.'));
  await requestAndSave(server, BUMP_VERSION, { folder, to: suggestedVersion });
}
