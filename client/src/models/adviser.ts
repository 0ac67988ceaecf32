import * as vscode from 'vscode';
import type { KnownAgent } from '../../../server/src/protocol/runner';
import type { Adviser } from '../../../server/src/protocol/suggestions';
import { agentsForRun, readAgentSettings } from '../agents/settings';
import { configuredModel, modelForRun } from './choose';
import type { EditorModel } from './editor-model';

/** The model in the settings, which costs less for each request; else the agent; else the author's pick. */
export async function adviserForRun(
  secrets: vscode.SecretStorage,
  knownAgents: () => Promise<KnownAgent[]>,
): Promise<{ adviser: Adviser; editorModel?: EditorModel } | undefined> {
  const configured = (await configuredModel(secrets)) ? 'model' : readAgentSettings().agents.length > 0 && 'agent';
  const kind = configured || (await askWhich());
  if (kind === 'agent') {
    const [agent] = await agentsForRun(knownAgents);
    return agent && { adviser: { agent } };
  }
  const model = kind && (await modelForRun(secrets));
  return model && { adviser: { model: model.choice }, editorModel: model.editorModel };
}

async function askWhich(): Promise<'model' | 'agent' | undefined> {
  const items = [
    { label: vscode.l10n.t("A model: the editor's, or an endpoint"), asks: 'model' as const },
    { label: vscode.l10n.t('An agent, such as Claude Code or Codex'), asks: 'agent' as const },
  ];
  return (await vscode.window.showQuickPick(items, { title: vscode.l10n.t('Who should propose descriptions?') }))?.asks;
}
