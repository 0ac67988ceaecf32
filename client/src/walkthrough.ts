import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import * as vscode from 'vscode';
import { showError } from './notify';
import { pathOf, pickFolder, uriOf } from './paths';
import type { Services } from './services';
import { becomesTrue } from './timing';

const WAS_SHOWN = 'walkthroughShown';
const LOADING_MS = 10_000;

export function registerWalkthrough({ context, skills }: Services): vscode.Disposable {
  const id = `${context.extension.id}#start`;
  // Asked before it has loaded ours, the editor shows its own walkthrough. This command fails until then.
  const isLoaded = (): Thenable<boolean> =>
    vscode.commands.executeCommand('welcome.markStepIncomplete', `${id}#check`).then(
      () => true,
      () => false,
    );
  const open = async (): Promise<void> => {
    if (!(await becomesTrue(isLoaded, LOADING_MS))) return;
    // At the side, it leaves the author's file in view and the focus where it is.
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', id, { toSide: true });
  };

  // The extension is active in every workspace, and the walkthrough belongs only in one that has skills.
  const onFirstSkill = skills.onDidChange(({ changed }) => {
    if (changed.length === 0) return;
    onFirstSkill.dispose();
    const isWelcome = vscode.workspace.getConfiguration('workbench.welcomePage').get('walkthroughs.openOnInstall');
    if (!isWelcome || context.globalState.get(WAS_SHOWN)) return;
    void context.globalState.update(WAS_SHOWN, true);
    void open();
  });

  const wrapped = new WeakSet<vscode.TextDocument>();
  /** The author works on a copy, which an update of the extension leaves alone. */
  const openPracticeFile = async (file = 'manifest.yaml'): Promise<void> => {
    const copy = `${pathOf(context.globalStorageUri)}/practice`;
    await cp(context.asAbsolutePath('samples/flawed'), copy, { recursive: true, force: false });
    const { document } = await vscode.window.showTextDocument(uriOf(`${copy}/skills/split-bill/${file}`), {
      viewColumn: vscode.ViewColumn.One,
    });
    // Beside the walkthrough, the editor is narrower than a description.
    if (wrapped.has(document) || vscode.workspace.getConfiguration('editor', document).get('wordWrap') !== 'off')
      return;
    wrapped.add(document);
    await vscode.commands.executeCommand('editor.action.toggleWordWrap');
  };

  const openSamples = async (): Promise<void> => {
    const parent = await pickFolder({ openLabel: vscode.l10n.t('Copy the Samples Here') });
    if (!parent) return;
    const copy = `${pathOf(parent)}/skillwright-samples`;
    if (existsSync(copy)) return showError(vscode.l10n.t('{0} already exists. Choose another folder.', copy));
    await cp(context.asAbsolutePath('samples/library'), copy, { recursive: true });
    await vscode.commands.executeCommand('vscode.openFolder', uriOf(copy), { forceNewWindow: true });
  };

  return vscode.Disposable.from(
    onFirstSkill,
    vscode.commands.registerCommand('skillwright.openWalkthrough', open),
    vscode.commands.registerCommand('skillwright.openFlawedSkill', openPracticeFile),
    vscode.commands.registerCommand('skillwright.openSamples', openSamples),
  );
}
