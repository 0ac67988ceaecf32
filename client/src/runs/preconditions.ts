// What must be true before a skill's code runs.
import * as vscode from 'vscode';
import { isInside } from '../../../server/src/protocol/paths';
import type { WritingCalls } from '../../../server/src/protocol/runner';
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
export async function confirmSideEffects(calls: WritingCalls[], ref?: string): Promise<boolean> {
  const total = calls.reduce((sum, { count }) => sum + count, 0);
  const question =
    total === 1
      ? vscode.l10n.t('Make 1 call that has side effects?')
      : vscode.l10n.t('Make {0} calls that have side effects?', total);
  const lines = calls.flatMap(describe).map((line) => line.replace(/\s+/g, ' '));
  const detail = [
    ...lines
      .slice(0, MOST_LINES)
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)),
    ...(lines.length > MOST_LINES ? [vscode.l10n.t('Lines not shown: {0}', lines.length - MOST_LINES)] : []),
    ...(ref
      ? ['', vscode.l10n.t('Each example runs twice: on the working copy, and on {0}, whose effects may differ.', ref)]
      : []),
  ].join('\n');
  return (
    (await vscode.window.showWarningMessage(question, { modal: true, detail }, vscode.l10n.t('Run'))) !== undefined
  );
}

function describe({ skill, count, writers }: WritingCalls): string[] {
  const effects = writers.flatMap((writer) =>
    (writer.effects.length > 0 ? writer.effects : [vscode.l10n.t('It does not say what it changes.')]).map((effect) =>
      writer.skill === skill ? effect : vscode.l10n.t('Each time it calls {0}: {1}', writer.skill, effect),
    ),
  );
  return [vscode.l10n.t('Calls of {0}: {1}', skill, count), ...effects.map((effect) => `• ${effect}`)];
}
