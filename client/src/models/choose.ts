import * as vscode from 'vscode';
import type { KnownAgent, ModelChoice } from '../../../server/src/protocol/runner';
import type { Adviser } from '../../../server/src/protocol/suggestions';
import { agentsForRun, readAgentSettings } from '../agents/settings';
import { EditorModel } from './editor-model';
import { endpointProblem, readEmbeddingsModel, readModelSettings, secretNameFor, writeModelSettings } from './settings';

interface ChosenModel {
  choice: ModelChoice;
  editorModel?: EditorModel;
}

/** The model in the settings. Asks for one if there is none, or if the editor no longer has it. */
export async function modelForRun(secrets: vscode.SecretStorage): Promise<ChosenModel | undefined> {
  return (await configuredModel(secrets)) ?? ((await chooseModel(secrets)) ? configuredModel(secrets) : undefined);
}

/** The model in the settings, if it is there to be used. The author is not asked for one. */
export async function configuredModel(secrets: vscode.SecretStorage): Promise<ChosenModel | undefined> {
  const { name, endpoint, repeats, contextPressure, maxInputTokens } = readModelSettings();
  const shared = { name, repeats, historyTokens: contextPressure };
  if (!name) return undefined;
  if (endpoint) {
    const problem = endpointProblem(endpoint);
    if (problem) throw new Error(problem);
    const apiKey = await secrets.get(secretNameFor(endpoint));
    return { choice: { ...shared, provider: 'endpoint', baseUrl: endpoint, apiKey, maxInputTokens } };
  }
  const [vendor, ...id] = name.split('/');
  const [found] = await vscode.lm.selectChatModels({ vendor, id: id.join('/') });
  if (!found) return undefined;
  return {
    choice: { ...shared, provider: 'editor', maxInputTokens: found.maxInputTokens },
    editorModel: new EditorModel(found),
  };
}

/** Who proposes descriptions: the model in the settings, which costs less; else the agent there; else the author's pick. */
export async function adviserForRun(
  secrets: vscode.SecretStorage,
  knownAgents: () => Promise<KnownAgent[]>,
): Promise<{ adviser: Adviser; editorModel?: EditorModel } | undefined> {
  const configured = (await configuredModel(secrets)) ? 'model' : readAgentSettings().agents.length > 0 && 'agent';
  const kind = configured || (await askForAdviser());
  if (kind === 'agent') {
    const [agent] = await agentsForRun(knownAgents);
    return agent && { adviser: { agent } };
  }
  const model = kind && (await modelForRun(secrets));
  return model && { adviser: { model: model.choice }, editorModel: model.editorModel };
}

async function askForAdviser(): Promise<'model' | 'agent' | undefined> {
  const items = [
    { label: vscode.l10n.t("A model: the editor's, or an endpoint"), asks: 'model' as const },
    { label: vscode.l10n.t('An agent, such as Claude Code or Codex'), asks: 'agent' as const },
  ];
  return (await vscode.window.showQuickPick(items, { title: vscode.l10n.t('Who should propose descriptions?') }))?.asks;
}

export async function chooseModel(secrets: vscode.SecretStorage): Promise<boolean> {
  const picked = await vscode.window.showQuickPick(modelItems(), {
    title: vscode.l10n.t('Model for trigger tests'),
    placeHolder: vscode.l10n.t("It will be sent your skills' descriptions, instructions, questions and results"),
  });
  if (!picked) return false;
  if (!picked.model) return chooseEndpoint(secrets);
  // Ids are unique only within a vendor.
  await writeModelSettings({ name: `${picked.model.vendor}/${picked.model.id}`, endpoint: '' });
  return true;
}

async function modelItems(): Promise<(vscode.QuickPickItem & { model?: vscode.LanguageModelChat })[]> {
  const models = await vscode.lm.selectChatModels();
  return [
    ...models.map((model) => ({ label: model.name, description: model.vendor, model })),
    { label: vscode.l10n.t('OpenAI-compatible endpoint…'), description: 'Ollama, DeepSeek, Qwen, OpenAI, Anthropic' },
  ];
}

async function chooseEndpoint(secrets: vscode.SecretStorage): Promise<boolean> {
  const current = readModelSettings();
  const endpoint = await vscode.window.showInputBox({
    title: vscode.l10n.t('Base URL of the endpoint'),
    placeHolder: 'http://localhost:11434/v1',
    value: current.endpoint,
    validateInput: endpointProblem,
    ignoreFocusOut: true,
  });
  if (!endpoint) return false;
  const name = await vscode.window.showInputBox({
    title: vscode.l10n.t('Name of the model'),
    value: endpoint === current.endpoint ? current.name : '',
    validateInput: (text) => (text.trim() ? undefined : vscode.l10n.t('Give the name that the endpoint knows it by.')),
    ignoreFocusOut: true,
  });
  if (!name) return false;
  const hasKey = (await secrets.get(secretNameFor(endpoint))) !== undefined;
  if (!hasKey && !(await askForKey(secrets, endpoint))) return false;
  await writeModelSettings({ endpoint, name });
  return true;
}

export async function setApiKey(secrets: vscode.SecretStorage): Promise<void> {
  const named = new Set([readModelSettings().endpoint, readEmbeddingsModel()?.baseUrl ?? '']);
  const endpoints = [...named].filter((each) => !endpointProblem(each));
  if (endpoints.length === 0) return void (await chooseEndpoint(secrets));
  const placeHolder = vscode.l10n.t('Which endpoint is the key for?');
  const endpoint = endpoints.length > 1 ? await vscode.window.showQuickPick(endpoints, { placeHolder }) : endpoints[0];
  if (endpoint) await askForKey(secrets, endpoint);
}

async function askForKey(secrets: vscode.SecretStorage, endpoint: string): Promise<boolean> {
  const key = await vscode.window.showInputBox({
    title: vscode.l10n.t('API key for {0}', new URL(endpoint).host),
    prompt: vscode.l10n.t("It is kept in the editor's secret storage. Leave it empty to use no key."),
    password: true,
    ignoreFocusOut: true,
  });
  if (key === undefined) return false;
  await (key.trim() ? secrets.store(secretNameFor(endpoint), key.trim()) : secrets.delete(secretNameFor(endpoint)));
  return true;
}
