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

const SIGNS_IN_A_README: Partial<Record<Host, RegExp>> = {
  'claude-code': /claude[ -]code|\.claude\//i,
  codex: /codex/i,
  vscode: /\bvs ?code|copilot/i,
  'copilot-cli': /copilot/i,
  'gemini-cli': /gemini/i,
  cursor: /\bcursor\b/i,
  opencode: /opencode/i,
  openclaw: /openclaw/i,
};

export function isSpokenOfIn(readme: string, host: Host): boolean {
  return SIGNS_IN_A_README[host]?.test(readme) ?? false;
}
