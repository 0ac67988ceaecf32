import * as vscode from 'vscode';
import { AGENT_NAMES, type AgentChoice, type AgentName } from '../../../server/src/protocol/evals';
import type { EvalRequest, KnownAgent } from '../../../server/src/protocol/runner';
import { showError } from '../notify';

const MOST_RUNS = 100;
const TITLES: Record<AgentName, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'copilot-cli': 'Copilot CLI',
  'gemini-cli': 'Gemini CLI',
  opencode: 'OpenCode',
};

/** The names and the command have machine scope, so VS Code never takes them from a workspace's files. */
export function readAgentSettings(): Pick<EvalRequest, 'agents' | 'runs' | 'against' | 'maxTokens'> {
  const settings = vscode.workspace.getConfiguration('skillwright.agent');
  const names = [settings.get('names')].flat();
  const command = settings.get('command', '').trim();
  return {
    agents: [
      ...AGENT_NAMES.filter((name) => names.includes(name)).map((name) => ({ name })),
      ...(command ? [{ command }] : []),
    ],
    runs: Math.min(Math.max(Math.round(settings.get('runs', 3)) || 1, 1), MOST_RUNS),
    against: settings.get('baseline', '').trim() || 'no-skill',
    maxTokens: settings.get('maxTokens', 0) || undefined,
  };
}

/** Those in the settings. Asks if there are none, and is empty if the author picks none that is installed. */
export async function agentsForRun(known: () => Promise<KnownAgent[]>): Promise<AgentChoice[]> {
  if (readAgentSettings().agents.length === 0) await chooseAgent(await known());
  return readAgentSettings().agents;
}

export async function chooseAgent(known: KnownAgent[]): Promise<void> {
  const items = known
    .toSorted((a, b) => Number(Boolean(a.whyMissing)) - Number(Boolean(b.whyMissing)))
    .map((agent) => ({
      ...agent,
      label: TITLES[agent.name],
      description: agent.whyMissing ? vscode.l10n.t('not installed') : vscode.l10n.t('installed'),
      detail: agent.whyMissing,
    }));
  const picked = await vscode.window.showQuickPick(items, {
    title: vscode.l10n.t('Agent that runs the examples'),
    placeHolder: vscode.l10n.t('It uses your own sign-in and model settings'),
  });
  if (picked?.whyMissing) showError(picked.whyMissing);
  else if (picked)
    await vscode.workspace
      .getConfiguration('skillwright.agent')
      .update('names', [picked.name], vscode.ConfigurationTarget.Global);
}
