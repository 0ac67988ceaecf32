import type { Host } from '../../library/hosts';

export type Reaction =
  | 'refuses'
  | 'skips'
  | 'fails'
  /** Inferred from documentation, or contested. */
  | 'probablySkips'
  | 'losesFields'
  | 'keepsOne'
  | 'usesFolder'
  | 'alters'
  | 'ignoresField';

/** The hosts that do not tolerate a fault. One that is left out tolerates it, or is not known not to. */
export type Reactions = Partial<Record<Reaction, readonly Host[]>>;

/** These accept only what the Agent Skills specification allows. */
export const VALIDATORS: readonly Host[] = ['agent-skills', 'claude-upload'];

/** What each host does with each fault. docs/hosts.md gives the sources. */
export const FAULTS = {
  fileNameCase: { skips: ['claude-code', 'codex', 'gemini-cli'], probablySkips: ['vscode', 'opencode', 'openclaw'] },
  noSkillFile: {
    refuses: VALIDATORS,
    skips: ['claude-code', 'codex', 'vscode', 'copilot-cli', 'gemini-cli', 'cursor', 'opencode', 'openclaw'],
  },
  categoryFolder: { skips: ['claude-code', 'gemini-cli'], probablySkips: ['vscode'] },
  reservedFolder: { probablySkips: ['claude-code'] },
  linkedFile: { skips: ['codex'] },
  linkedFileOutside: { skips: ['codex'], probablySkips: ['openclaw'] },
  linkedFolderOutside: { probablySkips: ['openclaw'] },
  byteOrderMark: { refuses: ['agent-skills', 'codex'], skips: ['gemini-cli'] },
  textBeforeOpening: {
    refuses: ['agent-skills', 'codex'],
    skips: ['gemini-cli'],
    probablySkips: ['claude-upload', 'copilot-cli', 'opencode', 'openclaw'],
    losesFields: ['claude-code', 'vscode'],
  },
  spaceAfterOpening: { skips: ['gemini-cli'] },
  unquotedColon: { refuses: ['agent-skills'], probablySkips: ['claude-upload'] },
  unquotedColonElsewhere: { refuses: ['agent-skills'], probablySkips: ['claude-upload', 'openclaw'] },
  unquotedColonInHyphenatedKey: { refuses: ['agent-skills'], probablySkips: ['claude-upload', 'opencode', 'openclaw'] },
  unquotedSymbol: {
    refuses: ['agent-skills'],
    probablySkips: ['claude-upload', 'copilot-cli', 'opencode', 'openclaw'],
    losesFields: ['claude-code'],
  },
  flowStyle: { refuses: ['agent-skills'] },
  noName: { refuses: VALIDATORS, skips: ['gemini-cli'], probablySkips: ['opencode'] },
  noDescription: {
    refuses: [...VALIDATORS, 'codex'],
    skips: ['gemini-cli'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'copilot-cli', 'cursor', 'opencode'],
  },
  nameUnlikeFolder: { refuses: ['agent-skills'], probablySkips: ['cursor'], usesFolder: ['vscode'] },
  nameCharacters: { refuses: VALIDATORS, probablySkips: ['vscode', 'cursor'] },
  nameHyphens: { refuses: ['agent-skills'] },
  nameNotAscii: { refuses: ['copilot-cli'], probablySkips: ['claude-upload', 'vscode', 'cursor'] },
  nameTooLong: { refuses: [...VALIDATORS, 'codex'], usesFolder: ['vscode'] },
  nameReserved: { refuses: ['claude-upload'] },
  nameNotText: { probablySkips: ['opencode'] },
  duplicateName: { keepsOne: ['copilot-cli', 'gemini-cli', 'opencode', 'openclaw'] },
  longDescription: { refuses: [...VALIDATORS, 'copilot-cli'], alters: ['codex', 'vscode'] },
  longDescriptionInUtf16: { alters: ['vscode'] },
  longListing: { alters: ['claude-code'] },
  tagInDescription: { refuses: ['claude-upload'], alters: ['vscode'] },
  bracketsInDescription: { alters: ['vscode'] },
  unknownKey: { refuses: VALIDATORS },
  hintAsList: { refuses: VALIDATORS, skips: ['copilot-cli'] },
  invocationFlag: { ignoresField: ['codex'] },
  positionalArgument: { alters: ['claude-code'] },
  shellInjection: { fails: ['claude-code'] },
} as const satisfies Record<string, Reactions>;

/** How much of a library each host lists before it cuts descriptions. The first two grow with the context window. */
export const LISTING_BUDGETS: readonly { host: Host; characters: number; skills?: number }[] = [
  { host: 'claude-code', characters: 8000 },
  { host: 'codex', characters: 8000 },
  { host: 'vscode', characters: 15_000 },
  { host: 'copilot-cli', characters: 15_000 },
  { host: 'openclaw', characters: 18_000, skills: 150 },
];
