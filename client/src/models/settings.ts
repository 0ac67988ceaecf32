import * as vscode from 'vscode';
import type { EmbeddingsModel } from '../../../server/src/protocol/routing';

export interface ModelSettings {
  name: string;
  endpoint: string;
  repeats: number;
  contextPressure: number;
  maxInputTokens?: number;
}

/** These settings have application scope, so VS Code never takes them from a workspace's files. */
export function readModelSettings(): ModelSettings {
  const settings = vscode.workspace.getConfiguration('skillwright.model');
  return {
    name: settings.get('name', '').trim(),
    endpoint: settings.get('endpoint', '').trim(),
    repeats: settings.get('repeats', 1),
    contextPressure: settings.get('contextPressure', 0),
    maxInputTokens: settings.get('maxInputTokens', 0) || undefined,
  };
}

/** Undefined unless the user has named one and trusts the workspace. */
export function readEmbeddingsModel(): EmbeddingsModel | undefined {
  const settings = vscode.workspace.getConfiguration('skillwright.embeddings');
  const [model, baseUrl] = [settings.get('name', '').trim(), settings.get('endpoint', '').trim()];
  return model && vscode.workspace.isTrusted ? { model, baseUrl } : undefined;
}

export async function writeModelSettings(values: Partial<ModelSettings>): Promise<void> {
  const settings = vscode.workspace.getConfiguration('skillwright.model');
  for (const [key, value] of Object.entries(values)) {
    await settings.update(key, value || undefined, vscode.ConfigurationTarget.Global);
  }
}

/** Each server has a key of its own, so a change of endpoint never sends the old key to the new one. */
export function secretNameFor(endpoint: string): string {
  return `apiKey ${new URL(endpoint).origin}`;
}

export function endpointProblem(endpoint: string): string | undefined {
  const isWebAddress = URL.canParse(endpoint) && /^https?:$/.test(new URL(endpoint).protocol);
  return isWebAddress ? undefined : vscode.l10n.t('Give the endpoint as a URL that starts with http:// or https://.');
}
