// What must be true before a skill's code runs.
import * as vscode from 'vscode';
import type { EvalOutline } from '../../../server/src/protocol/evals';
import { isInside } from '../../../server/src/protocol/paths';
import type { EvalRequest, InstallOffer, WritingCalls } from '../../../server/src/protocol/runner';
import type { SuggestionOutline } from '../../../server/src/protocol/suggestions';
import { pathOf } from '../paths';
import { becomesTrue } from '../timing';

const SLOW_SAVE_MS = 5000;
/** A dialog does not scroll, and its buttons must stay on the screen. */
const MOST_LINES = 20;
const LONGEST_LINE = 200;

/** Does not wait for the notification, which the author may never answer. */
export function requireTrust(): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(
      vscode.l10n.t('Skills run only in a trusted workspace.'),
      vscode.l10n.t('Manage Workspace Trust'),
    )
    .then((choice) => choice && vscode.commands.executeCommand('workbench.trust.manage'));
  return false;
}

/** The runner reads the disk, so an unsaved edit would get the old text's verdict. Gives the paths that it saved. */
export async function saveFilesIn(folders: string[]): Promise<string[]> {
  const unsaved = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && folders.some((folder) => isInside(pathOf(uri), folder)),
  );
  for (const document of unsaved) {
    if (await saveDocument(document)) continue;
    throw new Error(
      vscode.l10n.t('{0} could not be saved, so nothing ran.', vscode.workspace.asRelativePath(document.uri)),
    );
  }
  return unsaved.map(({ uri }) => pathOf(uri));
}

/** Test Explorer saves files as it starts a run, and `save` gives false while another save is under way. */
export async function saveDocument(document: vscode.TextDocument): Promise<boolean> {
  return (await document.save()) || becomesTrue(() => !document.isDirty, SLOW_SAVE_MS);
}

/** `ref` is the Git version of a comparison. */
export async function confirmSideEffects(
  calls: WritingCalls[],
  { ref, isInAgent }: { ref?: string; isInAgent: boolean },
): Promise<boolean> {
  const total = calls.reduce((sum, { count }) => sum + count, 0);
  const question = isInAgent
    ? vscode.l10n.t('Let an agent use skills that have side effects?')
    : total === 1
      ? vscode.l10n.t('Make 1 call that has side effects?')
      : vscode.l10n.t('Make {0} calls that have side effects?', total);
  const lines = calls.flatMap((each) => describe(each, isInAgent)).map((line) => line.replace(/\s+/g, ' '));
  const detail = [
    ...lines
      .slice(0, MOST_LINES)
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)),
    ...(lines.length > MOST_LINES ? [vscode.l10n.t('Lines not shown: {0}', lines.length - MOST_LINES)] : []),
    ...(ref
      ? ['', vscode.l10n.t('Each example runs twice: on the working copy, and on {0}, whose effects may differ.', ref)]
      : []),
  ].join('\n');
  const yes = isInAgent ? vscode.l10n.t('Allow') : vscode.l10n.t('Run');
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, yes)) !== undefined;
}

export async function confirmInstall({ skill, tool, files, packages }: InstallOffer): Promise<boolean> {
  const shown = [...packages.slice(0, MOST_LINES), ...(packages.length > MOST_LINES ? ['…'] : [])].join(', ');
  const detail = [
    shown.slice(0, MOST_LINES * LONGEST_LINE),
    files.length > 0 && vscode.l10n.t('Declared in {0}.', files.join(', ')),
    vscode.l10n.t(
      "{0} downloads them into an environment outside the skill's folder, which later runs reuse. Installing a package can run its code.",
      tool,
    ),
  ];
  const question = vscode.l10n.t('Install the packages that {0} needs?', skill);
  const options = { modal: true, detail: detail.filter(Boolean).join('\n\n') };
  return (await vscode.window.showInformationMessage(question, options, vscode.l10n.t('Install'))) !== undefined;
}

export async function confirmEval(
  { agents, newRuns, reusedRuns, needsJudge, whyUnconfined }: EvalOutline,
  { judge, maxTokens }: EvalRequest,
): Promise<{ isFresh: boolean } | undefined> {
  const detail = [
    vscode.l10n.t('Runs in {0}: {1} new, {2} reused.', agents.join(', '), newRuns, reusedRuns),
    needsJudge &&
      (judge
        ? vscode.l10n.t('{0} judges the statements, once for each run that it has not seen.', judge.name)
        : vscode.l10n.t('The agent also judges the statements, once for each run that it has not seen.')),
    maxTokens && vscode.l10n.t('Nothing more starts once {0} tokens are spent.', maxTokens),
  ];
  const fresh = vscode.l10n.t('Run All {0} Afresh', newRuns + reusedRuns);
  const answer = await askToStart(detail, whyUnconfined, reusedRuns > 0 ? [fresh] : []);
  return answer === undefined ? undefined : { isFresh: answer === fresh };
}

export async function confirmSuggestion({ details, whyUnconfined }: SuggestionOutline): Promise<boolean> {
  return (await askToStart(details, whyUnconfined)) !== undefined;
}

/** Gives the button that was pressed. */
async function askToStart(
  details: unknown[],
  whyUnconfined: string | undefined,
  otherButtons: string[] = [],
): Promise<string | undefined> {
  const warning =
    whyUnconfined &&
    vscode.l10n.t(
      'There is no sandbox, so the agent can run any command and change any of your files. {0}',
      whyUnconfined,
    );
  const question = whyUnconfined
    ? vscode.l10n.t('Start without a sandbox?')
    : vscode.l10n.t('Start? Your account pays for the runs.');
  const start = whyUnconfined ? vscode.l10n.t('Start Without a Sandbox') : vscode.l10n.t('Start');
  const show = whyUnconfined ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  const options = { modal: true, detail: [warning, ...details].filter(Boolean).join('\n\n') };
  return show(question, options, start, ...otherButtons);
}

function describe({ skill, count, writers }: WritingCalls, isInAgent: boolean): string[] {
  const effects = writers.flatMap((writer) =>
    (writer.effects.length > 0 ? writer.effects : [vscode.l10n.t('It does not say what it changes.')]).map((effect) =>
      writer.skill === skill ? effect : vscode.l10n.t('Each time it calls {0}: {1}', writer.skill, effect),
    ),
  );
  const heading = isInAgent
    ? vscode.l10n.t('Runs with {0}: up to {1}. In each, the agent may use it more than once.', skill, count)
    : vscode.l10n.t('Calls of {0}: {1}', skill, count);
  return [heading, ...effects.map((effect) => `• ${effect}`)];
}
