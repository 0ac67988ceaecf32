import * as vscode from 'vscode';
import { isInside } from '../../server/src/protocol/paths';
import { commandLinePath, pathOf } from './paths';
import { pythonFor } from './runs/python';
import type { Services } from './services';

/** Offers `skillwright serve` to VS Code's agents: one server for each workspace folder that has skills. */
export function registerMcpServers({ context, skills }: Services): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  const servedFolders = (): vscode.WorkspaceFolder[] => {
    const isEnabled = vscode.workspace.getConfiguration('skillwright').get('mcp.enabled', true);
    if (!isEnabled || !vscode.workspace.isTrusted) return [];
    return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => {
      const root = pathOf(uri);
      return skills.known.some(({ folder }) => isInside(folder, root));
    });
  };

  const definitionFor = async ({ uri, name }: vscode.WorkspaceFolder): Promise<vscode.McpStdioServerDefinition> => {
    const root = pathOf(uri);
    const python = await pythonFor(root);
    const args = [
      commandLinePath(context),
      'serve',
      root,
      '--workspace',
      root,
      ...(python ? ['--python', python] : []),
    ];
    const label = vscode.workspace.workspaceFolders?.length === 1 ? 'Skillwright' : `Skillwright ${name}`;
    const { version } = context.extension.packageJSON as { version: string };
    return new vscode.McpStdioServerDefinition(label, process.execPath, args, { ELECTRON_RUN_AS_NODE: '1' }, version);
  };

  let announced = '';
  const announceNewFolders = (): void => {
    const current = servedFolders()
      .map(({ uri }) => uri)
      .join();
    if (current !== announced) changed.fire();
    announced = current;
  };

  return vscode.Disposable.from(
    vscode.lm.registerMcpServerDefinitionProvider('skillwright', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => Promise.all(servedFolders().map(definitionFor)),
    }),
    skills.onDidChange(announceNewFolders),
    vscode.workspace.onDidGrantWorkspaceTrust(announceNewFolders),
    vscode.workspace.onDidChangeWorkspaceFolders(announceNewFolders),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('skillwright') && changed.fire()),
  );
}
