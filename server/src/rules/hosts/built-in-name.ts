import { t } from '@vscode/l10n';
import type { Host } from '../../library/hosts';
import { basename } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { flagOf } from './front-matter-keys';
import { hostField, listHosts, namedHosts, targetHosts } from './targets';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s/));

/**
 * The commands that each agent offers a client. Claude Code's include those of its terminal, from its documentation,
 * and leave out its bundled skills, which are meant to be replaced. Codex calls a skill with `$`, so nothing clashes.
 */
export const BUILT_IN_COMMANDS: Partial<Record<Host, ReadonlySet<string>>> = {
  'claude-code':
    words(`add-dir advisor agents artifacts autocompact autofix-pr background branch btw bug cd chrome clear
color compact config context copy cost desktop diff effort exit export fast feedback focus fork goal help hooks ide import
init insights keybindings list-agents login logout mcp memory mobile model output-style permissions plan plugin recap
release-notes reload-plugins reload-skills remote-control rename resume review rewind sandbox schedule security-review
skills stats status statusline stop subtask tasks team-onboarding teleport theme upgrade usage voice workflows`),
  'copilot-cli':
    words(`add-dir after allow-all autopilot blame chronicle compact context cwd env every fleet init list-dirs
mcp memory model permissions plan plugin remote rename research reset-allowed-tools review sandbox security-review session
share skills subconscious usage`),
  opencode: words('init review'),
};

/** These are only prompts, so a skill of that name is mostly its author's own way to do the same job. */
const MEANT_TO_BE_REPLACED = words('init review security-review');

const named = (name: string): Files => skillPage({ name, path: `.claude/skills/${name}/SKILL.md` });

export const builtInName: Rule = {
  name: 'built-in-name',
  severity: 'warning',
  summary: 'The skill has the name of a built-in command.',
  reason: `A slash and a name can run only one of the two. In Claude Code the skill hides the command, and in Copilot CLI and
OpenCode the command hides the skill. A plugin's skills have a prefix in Claude Code, so they do not clash there. It is a warning
where the name clashes in a [host](../hosts.md) that the settings name, or in every host of the skill's folder or plugin.
To replace Claude Code's \`/init\`, \`/review\` or \`/security-review\` gets advice.`,
  bad: named('status'),
  good: named('tide-status'),
  *checkSkill(skill) {
    if (!skill.instructions || flagOf(hostField(skill, 'user-invocable')) === false) return;
    const folder = basename(skill.folder);
    const { name, location } = skill;
    const clashes = (host: Host, command: string): boolean =>
      BUILT_IN_COMMANDS[host]?.has(command) === true && targetHosts(skill).includes(host);
    const hiding = (['copilot-cli', 'opencode'] as const).filter((host) => clashes(host, name));
    const hidesCommand = clashes('claude-code', folder) && !skill.plugin;
    const isAffected = (host: Host): boolean => (host === 'claude-code' ? hidesCommand : clashes(host, name));
    const hosts = namedHosts(skill);
    const isSure = skill.config.hosts.length > 0 || (hosts.length > 0 && hosts.every(isAffected));
    const isReplacement = hiding.length === 0 && MEANT_TO_BE_REPLACED.has(folder);
    const severity = isSure && !isReplacement ? 'warning' : 'info';
    const sentences = [
      hidesCommand && t("This skill hides Claude Code's own /{0}.", folder),
      hiding.length > 0 && t('In {0}, /{1} runs a built-in command and not this skill.', listHosts(hiding), name),
    ].filter(Boolean);
    if (sentences.length > 0)
      yield { message: [...sentences, t('Choose another name.')].join(' '), location, severity };
  },
};
