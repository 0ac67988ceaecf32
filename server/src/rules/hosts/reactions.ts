import { t } from '@vscode/l10n';
import type { Problem, Severity } from '../../base/problem';
import type { Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';
import { listHosts, namedHosts, targetHosts } from './targets';

/** What a host can do about a fault, and how a finding says so. */
const REACTIONS = {
  refuses: (hosts) => t('{0} will refuse the skill.', hosts),
  skips: (hosts) => t('{0} will skip the skill without a message.', hosts),
  fails: (hosts) => t('{0} will fail when the skill is invoked.', hosts),
  /** Inferred from documentation, or contested. */
  probablySkips: (hosts) => t('{0} will probably not load the skill.', hosts),
  losesFields: (hosts) => t('{0} will not know when to choose the skill.', hosts),
  keepsOne: (hosts) => t('{0} will keep only one of them.', hosts),
  usesFolder: (hosts) => t("{0} will use the folder's name instead.", hosts),
  alters: (hosts) => t('{0} will not show the model the text as written.', hosts),
  ignoresField: (hosts) => t('{0} will not use this field.', hosts),
} satisfies Record<string, (hosts: string) => string>;

type Reaction = keyof typeof REACTIONS;

const FATAL: readonly Reaction[] = ['refuses', 'skips', 'fails', 'keepsOne'];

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

/**
 * A fault as the skill's target hosts take it: graded, and with what each will do. Nothing, if all tolerate it.
 * Only a host that the author named makes an error, and the validators alone make only advice.
 */
export function grade(skill: Skill, fault: Reactions, problem: Problem): Problem[] {
  const targets = targetHosts(skill);
  const outcomes = (Object.entries(fault) as [Reaction, readonly Host[]][])
    .map(([reaction, hosts]) => ({ reaction, hosts: hosts.filter((host) => targets.includes(host)) }))
    .filter(({ hosts }) => hosts.length > 0);
  if (outcomes.length === 0) return [];

  let severity: Severity = 'warning';
  if (namedHosts(skill).length > 0) {
    if (outcomes.some(({ reaction }) => FATAL.includes(reaction))) severity = 'error';
  } else if (outcomes.every(({ hosts }) => hosts.every((host) => VALIDATORS.includes(host)))) severity = 'info';
  const sentences = outcomes.map(({ reaction, hosts }) => REACTIONS[reaction](listHosts(hosts)));
  return [{ ...problem, severity, message: [problem.message, ...sentences].join(' ') }];
}

/** For what is common and harmless unless the author aims at a host that minds. */
export function gradeIfNamed(skill: Skill, fault: Reactions, problem: Problem): Problem[] {
  return namedHosts(skill).length > 0 ? grade(skill, fault, problem) : [];
}
