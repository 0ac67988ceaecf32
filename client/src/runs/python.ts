import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { resolve } from '../../../server/src/protocol/paths';
import { pathOf, uriOf } from '../paths';

/** The part of the Python extension's API that is used here. */
interface PythonExtension {
  environments: {
    getActiveEnvironmentPath(resource: vscode.Uri): { path: string };
    resolveEnvironment(environment: { path: string }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  };
}

/** The setting, else the Python extension's choice. Undefined leaves the search to the runner. */
export async function pythonFor(folder: string): Promise<string | undefined> {
  const uri = uriOf(folder);
  return fromSetting(uri) ?? (await fromPythonExtension(uri));
}

function fromSetting(uri: vscode.Uri): string | undefined {
  const setting = vscode.workspace.getConfiguration('skillwright', uri).get('pythonPath', '').trim();
  // A bare name, such as python3.12, is looked up on PATH.
  if (!/[\\/]|^\./.test(setting)) return setting || undefined;
  const root = pathOf(vscode.workspace.getWorkspaceFolder(uri)?.uri ?? uri);
  const expanded = setting.replace('${workspaceFolder}', () => root).replace(/^(~|\$\{userHome\})(?=[\\/])/, homedir);
  return resolve(root, expanded);
}

async function fromPythonExtension(uri: vscode.Uri): Promise<string | undefined> {
  const extension = vscode.extensions.getExtension<PythonExtension>('ms-python.python');
  if (!extension) return undefined;
  const { environments } = await extension.activate();
  const environment = await environments.resolveEnvironment(environments.getActiveEnvironmentPath(uri));
  return environment?.executable.uri && pathOf(environment.executable.uri);
}
