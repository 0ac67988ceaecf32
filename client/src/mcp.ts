import * as vscode from 'vscode';
import { isInside } from '../../server/src/protocol/paths';
import { endpointProblem, readModelSettings, secretNameFor } from './models/settings';
import { commandLinePath, pathOf } from './paths';
import { pythonFor } from './runs/python';
import type { Services } from './services';

const BASE_URL = '--base-url=';

/** For callbacks that are bound to the model. Another process cannot use one of the editor's own models. */
function modelArguments(): string[] {
  const { name, endpoint } = readModelSettings();
  return name && !endpointProblem(endpoint) ? [`--model=${name}`, BASE_URL + endpoint] : [];
}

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
      ...modelArguments(),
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
      // Only at the start, since VS Code may store a definition.
      async resolveMcpServerDefinition(server: vscode.McpStdioServerDefinition) {
        const endpoint = server.args.find((arg) => arg.startsWith(BASE_URL))?.slice(BASE_URL.length);
        const key = endpoint && (await context.secrets.get(secretNameFor(endpoint)));
        if (key) server.env = { ...server.env, SKILLWRIGHT_API_KEY: key };
        return server;
      },
    }),
    skills.onDidChange(announceNewFolders),
    vscode.workspace.onDidGrantWorkspaceTrust(announceNewFolders),
    vscode.workspace.onDidChangeWorkspaceFolders(announceNewFolders),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('skillwright') && changed.fire()),
  );
}
