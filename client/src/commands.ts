import * as vscode from 'vscode';
import { chooseAgent } from './agents/settings';
import { chooseModel, setApiKey } from './models/choose';
import { plain } from './notify';
import { packSkill } from './pack';
import { SHOW_TAB } from './panel/panel';
import { uriOf } from './paths';
import { compareSkill } from './runs/compare';
import { requireTrust } from './runs/preconditions';
import type { RunMode } from './runs/store';
import type { Services } from './services';
import { registerSuggestionFix, SUGGEST_DESCRIPTION, suggestDescription } from './suggest';

/** A menu passes a file, and the panel a skill's folder. The palette passes nothing. */
type Subject = vscode.Uri | { folder: string } | undefined;

export function registerCommands(services: Services): vscode.Disposable {
  const { context, skills, runs } = services;
  const { registerCommand } = vscode.commands;
  const registerForSkill = (command: string, action: (folder: string) => Promise<void>): vscode.Disposable =>
    registerCommand(command, async (subject: Subject) => {
      if (!requireTrust()) return;
      const folder = (subject && 'folder' in subject ? subject : await skills.pick(subject))?.folder;
      if (folder !== undefined) await action(folder);
    });

  return vscode.Disposable.from(
    registerForSkill('skillwright.runExamples', (folder) => runAndShow(services, 'test', folder)),
    registerForSkill('skillwright.runWithModel', (folder) => runAndShow(services, 'model', folder)),
    registerForSkill('skillwright.runInAgent', (folder) => runAndShow(services, 'agent', folder)),
    registerForSkill('skillwright.probe', (folder) => runAndShow(services, 'probe', folder)),
    registerForSkill('skillwright.compare', (folder) => compareSkill(services, folder)),
    registerForSkill('skillwright.pack', (folder) => packSkill(context, folder)),
    registerForSkill(SUGGEST_DESCRIPTION, (folder) => suggestDescription(services, folder)),
    registerSuggestionFix(),
    registerCommand('skillwright.cancel', () => runs.cancel()),
    registerCommand('skillwright.chooseAgent', async () => requireTrust() && chooseAgent(await runs.knownAgents())),
    registerCommand('skillwright.chooseModel', () => chooseModel(context.secrets)),
    registerCommand('skillwright.setApiKey', () => setApiKey(context.secrets)),
    registerCommand('skillwright.refresh', () => {
      runs.refresh();
      return skills.refresh();
    }),
  );
}

/** A command has no place of its own for results, so it brings their tab of the panel into view. */
async function runAndShow({ skills, runs }: Services, mode: RunMode | 'agent', folder: string): Promise<void> {
  const skill = skills.get(folder);
  if (mode !== 'probe' && skill?.examples.length === 0 && (mode !== 'test' || skill.suites.length === 0)) {
    const message = plain(vscode.l10n.t('{0} has no examples yet.', skill.name));
    void vscode.window
      .showInformationMessage(message, vscode.l10n.t('Add Example'))
      .then((choice) => choice && vscode.commands.executeCommand('skillwright.addExample', uriOf(skill.place.path)));
    return;
  }
  if (skill) skills.select(skill);
  await Promise.all([
    mode === 'agent' ? runs.runInAgent([{ folder }]) : runs.start(mode, [{ folder }]),
    vscode.commands.executeCommand(SHOW_TAB, mode === 'model' ? 'triggers' : 'examples'),
  ]);
}
