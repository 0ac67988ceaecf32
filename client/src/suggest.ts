// Suggest a Description: the command, and the quick fix that leads to it.
import * as vscode from 'vscode';
import { SAVE_EXAMPLES, SET_DESCRIPTION } from '../../server/src/protocol/authoring';
import type { ShownSuggestion } from '../../server/src/protocol/suggestions';
import { applyAndSave, requestAndSave, requestEdit } from './authoring/edits';
import type { Reviewed } from './authoring/review';
import { SKILL_FILES } from './disk/first-skill';
import { plain } from './notify';
import type { Services } from './services';

export const SUGGEST_DESCRIPTION = 'skillwright.suggestDescription';

/** Those whose findings a new description can clear. */
const DESCRIPTION_RULES = new Set([
  'vague-description',
  'unfinished-description',
  'contradictory-description',
  'missing-trigger',
  'missing-anti-example',
  'overlapping-skills',
  'long-description',
  'costly-description',
]);

/** The language server does not offer this, since other editors lack the command. */
export function registerSuggestionFix(): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file', pattern: SKILL_FILES },
    {
      provideCodeActions({ uri }, _range, context) {
        const diagnostics = context.diagnostics.filter(isAboutDescription);
        if (diagnostics.length === 0) return [];
        const title = vscode.l10n.t('Suggest a description with a model…');
        const command = { title, command: SUGGEST_DESCRIPTION, arguments: [uri] };
        return [{ title, kind: vscode.CodeActionKind.QuickFix, diagnostics, command }];
      },
    },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
  );
}

function isAboutDescription({ source, code }: vscode.Diagnostic): boolean {
  return source === 'skillwright' && DESCRIPTION_RULES.has(String(typeof code === 'object' ? code.value : code));
}

export async function suggestDescription(services: Services, folder: string): Promise<void> {
  const suggestion = await vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: vscode.l10n.t('Suggest a Description'),
      cancellable: true,
    },
    (progress, token) => services.runs.suggest(folder, token, (message) => progress.report({ message })),
  );
  if (!suggestion) return;
  const { description, summary } = suggestion;
  if (description === undefined) void offerDrafts(services, suggestion, summary);
  else if (await isAccepted(services, suggestion, description))
    void offerDrafts(services, suggestion, vscode.l10n.t('The description was written.'));
}

async function isAccepted(
  { server, review }: Services,
  { folder, digest, sides }: ShownSuggestion,
  description: string,
): Promise<boolean> {
  const plan = async (): Promise<Reviewed | undefined> => {
    const edit = await requestEdit(server, SET_DESCRIPTION, { folder, description, digest });
    return edit && { edit, replaced: sides };
  };
  const edit = await review.confirm(plan, vscode.l10n.t('Accept this description?'), 'md');
  return edit !== undefined && applyAndSave(server, edit);
}

async function offerDrafts({ server }: Services, suggestion: ShownSuggestion, outcome: string): Promise<void> {
  const { folder, draftedExamples: examples } = suggestion;
  const buttons = examples.length > 0 ? [vscode.l10n.t('Save {0} Drafted Questions', examples.length)] : [];
  if (await vscode.window.showInformationMessage(plain(outcome), ...buttons))
    await requestAndSave(server, SAVE_EXAMPLES, { folder, examples });
}
