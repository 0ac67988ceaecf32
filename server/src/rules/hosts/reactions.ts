import { t } from '@vscode/l10n';
import type { Problem, Severity } from '../../base/problem';
import type { Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';
import { AGENT_NAMES as AGENTS } from '../../protocol/evals';
import { isInsideAnotherSkill, likelyHosts, listHosts, namedHosts, targetHosts } from './targets';

/** What a host can do about a fault, and how a finding says so. */
const REACTIONS = {
  refuses: (hosts) => t('{0} will refuse the skill.', hosts),
  skips: (hosts) => t('{0} will skip the skill without a message.', hosts),
  neverOffers: (hosts) => t('{0} will offer the skill to nobody.', hosts),
  usedToFail: (hosts) => t('Older versions of {0} fail when the skill is invoked.', hosts),
  /** Inferred from documentation, or contested. */
  probablySkips: (hosts) => t('{0} will probably not load the skill.', hosts),
  losesFields: (hosts) => t('{0} will not know when to choose the skill.', hosts),
  keepsOne: (hosts) => t('{0} will keep only one of them.', hosts),
  usesFolder: (hosts) => t("{0} will use the folder's name instead.", hosts),
  alters: (hosts) => t('{0} will not show the model the text as written.', hosts),
  ignoresField: (hosts) => t('{0} will not use this field.', hosts),
} satisfies Record<string, (hosts: string) => string>;

export type Reaction = keyof typeof REACTIONS;

const FATAL: readonly Reaction[] = ['refuses', 'skips', 'neverOffers', 'keepsOne'];

/** Of the eight that we know. */
const MOST_AGENTS = 5;

/** The hosts that do not tolerate a fault. One that is left out tolerates it, or is not known not to. */
export type Reactions = Partial<Record<Reaction, readonly Host[]>>;

/** These accept only what the Agent Skills specification allows. */
export const VALIDATORS: readonly Host[] = ['agent-skills', 'claude-upload'];

/** What each host does with each fault. test/real-agents/conformance.test.ts holds this to runs of the hosts. */
export const FAULTS = {
  lowercaseFileName: { refuses: ['claude-upload'], skips: AGENTS, probablySkips: ['vscode', 'openclaw'] },
  fileNameCase: { refuses: VALIDATORS, skips: AGENTS, probablySkips: ['vscode', 'openclaw'] },
  noSkillFile: { refuses: VALIDATORS, skips: [...AGENTS, 'vscode', 'cursor', 'openclaw'] },
  categoryFolder: { skips: ['claude-code', 'gemini-cli'], probablySkips: ['vscode'] },
  deepFolder: { skips: ['claude-code', 'codex', 'gemini-cli'], probablySkips: ['vscode', 'openclaw'] },
  hiddenFolder: { skips: ['codex', 'copilot-cli', 'gemini-cli'] },
  hiddenCategory: { skips: ['claude-code', 'codex', 'copilot-cli', 'gemini-cli'], probablySkips: ['vscode'] },
  reservedFolder: { skips: ['claude-code'] },
  linkedFile: { skips: ['codex'] },
  linkedFileOutside: { skips: ['codex'], probablySkips: ['openclaw'] },
  linkedFolderOutside: { probablySkips: ['openclaw'] },

  byteOrderMark: { refuses: [...VALIDATORS, 'codex'] },
  textBeforeOpening: {
    refuses: [...VALIDATORS, 'codex', 'copilot-cli'],
    skips: ['gemini-cli', 'opencode'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode'],
  },
  spaceAfterOpening: { refuses: ['claude-upload'] },
  doubledReturn: { skips: ['gemini-cli'] },
  tabAsSpace: { refuses: VALIDATORS },
  controlCharacter: { refuses: [...VALIDATORS, 'codex', 'copilot-cli'], skips: ['opencode'] },
  unknownTag: { refuses: ['claude-upload'], skips: ['opencode'] },
  richYaml: { refuses: ['agent-skills'] },

  noName: { refuses: VALIDATORS, skips: ['gemini-cli', 'opencode'] },
  nullName: { refuses: [...VALIDATORS, 'copilot-cli'], skips: ['gemini-cli', 'opencode'] },
  emptyName: { refuses: [...VALIDATORS, 'copilot-cli'], losesFields: ['gemini-cli', 'opencode'] },
  noFrontMatter: {
    refuses: [...VALIDATORS, 'codex', 'copilot-cli'],
    skips: ['gemini-cli', 'opencode'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'cursor'],
  },
  noDescription: {
    refuses: [...VALIDATORS, 'codex'],
    skips: ['gemini-cli', 'opencode'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'copilot-cli', 'cursor'],
  },
  nullDescription: {
    refuses: [...VALIDATORS, 'codex', 'copilot-cli'],
    skips: ['opencode'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'gemini-cli', 'cursor'],
  },
  emptyDescription: {
    refuses: [...VALIDATORS, 'codex'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'copilot-cli', 'gemini-cli', 'cursor', 'opencode'],
  },

  numberAsText: { refuses: ['claude-upload', 'copilot-cli'], skips: ['opencode'] },
  collectionAsName: { refuses: [...VALIDATORS, 'codex', 'copilot-cli'], skips: ['opencode'] },
  collectionAsDescription: {
    refuses: [...VALIDATORS, 'codex', 'copilot-cli'],
    skips: ['opencode'],
    probablySkips: ['openclaw'],
    losesFields: ['claude-code', 'vscode', 'cursor'],
  },
  collectionAsCompatibility: { refuses: VALIDATORS },
  collectionAsShortDescription: { refuses: ['codex'] },
  hintNotText: { refuses: ['copilot-cli'] },
  toolsNotText: { refuses: ['copilot-cli'] },
  metadataNotMap: { refuses: ['codex'], ignoresField: ['agent-skills', 'claude-upload', 'openclaw'] },

  nameUnlikeFolder: { refuses: ['agent-skills'], probablySkips: ['cursor'], usesFolder: ['vscode'] },
  nameCharacters: { refuses: VALIDATORS, probablySkips: ['vscode', 'cursor'] },
  nameSymbols: { refuses: [...VALIDATORS, 'copilot-cli'], probablySkips: ['vscode', 'cursor'] },
  nameHyphens: { refuses: VALIDATORS },
  nameNotAscii: { refuses: ['claude-upload', 'copilot-cli'], probablySkips: ['vscode', 'cursor'] },
  nameTooLong: { refuses: [...VALIDATORS, 'codex', 'copilot-cli'], usesFolder: ['vscode'] },
  nameReserved: { refuses: ['claude-upload'] },
  duplicateName: { keepsOne: ['copilot-cli', 'gemini-cli', 'opencode', 'openclaw'] },

  longDescription: { refuses: [...VALIDATORS, 'copilot-cli'], alters: ['codex', 'vscode'] },
  longDescriptionInUtf16: { refuses: ['copilot-cli'], alters: ['vscode'] },
  longListing: { alters: ['claude-code'] },
  tagInDescription: { refuses: ['claude-upload'], alters: ['vscode'] },
  bracketsInDescription: { alters: ['vscode'] },
  bracketInDescription: { refuses: ['claude-upload'] },
  commentInRepairedValue: { alters: ['codex'] },

  unknownKey: { refuses: VALIDATORS },
  invocationFlag: { ignoresField: ['codex', 'gemini-cli', 'opencode'] },
  hiddenFromAll: { neverOffers: ['claude-code', 'copilot-cli'], probablySkips: ['vscode', 'openclaw'] },
  positionalArgument: { alters: ['claude-code'] },
  bangInCodeSpan: { usedToFail: ['claude-code'] },
} as const satisfies Record<string, Reactions>;

/**
 * How many characters of names and descriptions each host lists before it cuts some. For the agents, this is what
 * their own skills and markup leave, measured with descriptions of 400 characters.
 */
export const LISTING_BUDGETS: readonly { host: Host; characters: number; skills?: number }[] = [
  { host: 'copilot-cli', characters: 12_000 },
  { host: 'vscode', characters: 15_000 },
  { host: 'codex', characters: 18_000 },
  { host: 'openclaw', characters: 18_000, skills: 150 },
  { host: 'claude-code', characters: 23_000 },
];

/** The same fault, where one host happens to get past it. */
export function exceptFor(host: Host, fault: Reactions): Reactions {
  return Object.fromEntries(
    Object.entries(fault).map(([reaction, hosts]) => [reaction, hosts.filter((each) => each !== host)]),
  );
}

/**
 * A fault as the skill's target hosts take it: graded, and with what each will do. Nothing, if all tolerate it.
 * Only a host that the author named makes an error. The validators, hosts that the README passes over, and a
 * skill inside another, which is mostly read as a page of that one, make advice.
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
  } else {
    const likely = likelyHosts(skill);
    const minding = outcomes.flatMap(({ hosts }) => hosts).filter((host) => !VALIDATORS.includes(host));
    // An agent that we do not know probably minds what most others do.
    const isMinded =
      likely.length === 0 ? minding.length >= MOST_AGENTS : minding.some((host) => likely.includes(host));
    if (!isMinded || (isInsideAnotherSkill(skill) && !skill.config.isUntrusted)) severity = 'info';
  }
  const sentences = outcomes.map(({ reaction, hosts }) => REACTIONS[reaction](listHosts(hosts)));
  return [{ ...problem, severity, message: [problem.message, ...sentences].join(' ') }];
}

/** For what is common and harmless unless the author aims at a host that minds. */
export function gradeIfNamed(skill: Skill, fault: Reactions, problem: Problem): Problem[] {
  return namedHosts(skill).length > 0 ? grade(skill, fault, problem) : [];
}
