export const HOST_NAMES = {
  'agent-skills': 'Agent Skills (skills-ref)',
  'claude-code': 'Claude Code',
  'claude-upload': 'Claude API / claude.ai',
  codex: 'Codex',
  vscode: 'VS Code',
  'copilot-cli': 'Copilot CLI',
  'gemini-cli': 'Gemini CLI',
  cursor: 'Cursor',
  opencode: 'OpenCode',
  openclaw: 'OpenClaw',
} as const;

export type Host = keyof typeof HOST_NAMES;

/** In characters, as the Agent Skills specification and most hosts have it. */
export const LONGEST_DESCRIPTION = 1024;

/** The hosts that an author means by `<folder>/skills`. `.agents` is shared by most, so it singles out none. */
export const HOST_FOLDERS: Readonly<Record<string, readonly Host[]>> = {
  '.agents': [],
  '.claude': ['claude-code'],
  '.codex': ['codex'],
  '.copilot': ['vscode', 'copilot-cli'],
  '.cursor': ['cursor'],
  '.gemini': ['gemini-cli'],
  '.github': ['vscode', 'copilot-cli'],
  '.openclaw': ['openclaw'],
  '.opencode': ['opencode'],
};
