import * as vscode from 'vscode';
import { SCRIPT_COMMANDS, type PlacedCommand } from '../../../server/src/protocol/trials';
import { pathOf } from '../paths';
import type { Services } from '../services';
import { SHOW_TAB } from './panel';

/** A lens over each command of a SKILL.md that runs a bundled script. It fills in Try It, and runs nothing yet. */
export function registerRunLens({ server, skills }: Services): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  async function provideCodeLenses({ uri }: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    if (!server.isRunning) return [];
    const commands = await server.request<PlacedCommand[]>(SCRIPT_COMMANDS, { path: pathOf(uri) });
    return commands.map((command) => {
      const { line, character } = command.range.start;
      // A lens draws `$(name)` as an icon.
      const script = command.entry.replace(/^.*\/|\$/g, '');
      return new vscode.CodeLens(new vscode.Range(line, character, line, character), {
        title: `$(play) ${vscode.l10n.t('Run {0}…', script)}`,
        command: 'skillwright.tryCommand',
        arguments: [command],
      });
    });
  }

  async function tryCommand(command: PlacedCommand): Promise<void> {
    const skill = await skills.at(command.folder);
    if (!skill) return;
    skills.select(skill);
    await vscode.commands.executeCommand(SHOW_TAB, 'try', command);
  }

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider(
      { scheme: 'file', pattern: '**/SKILL.md' },
      { provideCodeLenses, onDidChangeCodeLenses: changed.event },
    ),
    vscode.commands.registerCommand('skillwright.tryCommand', tryCommand),
    // A script may have come or gone.
    skills.onDidChangeActive(() => changed.fire()),
  );
}
