import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { nearMiss } from '../../base/names';
import { changeTo, withOthers, type Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { hostField, namedHosts, targetHosts } from './targets';

/** As Claude Code's SDK lists them, and then its earlier names, which are aliases now or do no harm. */
export const CLAUDE_TOOLS = `Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit
EndConversation EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor
NotebookEdit OfferChromeSetup PowerShell Projects propose_skills PushNotification Read ReadMcpResourceDirTool
ReadMcpResourceTool ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile
SendUserMessage SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill SubagentHandback TaskCreate TaskGet TaskList
TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write
BashOutput Brief KillBash KillShell ListMcpResources ListPeers LS MultiEdit NotebookRead ProposeGoal ReadMcpResource
ReadMcpResourceDir SlashCommand Task TaskOutput TeamCreate TeamDelete TodoRead`.split(/\s/);

/** What other hosts call Claude Code's tools. */
const OTHER_NAMES: Record<string, RegExp> = {
  Bash: /^(?:shell|terminal|exec|execute|exec_command|run_shell_command|run_in_terminal|run_terminal_cmd)$/i,
  Read: /^(?:view|read_file)$/i,
  Write: /^(?:create|create_file|write_file)$/i,
  Edit: /^(?:replace|apply_patch|edit_file)$/i,
  Grep: /^(?:grep_search|search_file_content)$/i,
  WebSearch: /^google_web_search$/i,
};

/** A name, with any pattern in parentheses after it. A pattern may hold spaces, commas and parentheses. */
export const GRANT = /([^\s,()[\]"']+)(?: ?\((?:[^()]|\([^()]*\))*\)?)?/g;
/** Tools of MCP servers, which differ from one machine to the next, and wildcards. */
const UNKNOWABLE = /^mcp__|\*|^-$/;

const inClaude = { path: '.claude/skills/tide-times/SKILL.md' };

export const unknownTool: Rule = {
  name: 'unknown-tool',
  severity: 'warning',
  summary: '`allowed-tools` or `disallowed-tools` names a tool that Claude Code does not have.',
  reason: `Claude Code matches a tool by its exact name, letter case included, and passes over any other. The skill then asks
for the permission that it was meant to have. Where Claude Code is not the only [target](../hosts.md) that reads the
field, only a slip of the keyboard is reported, since other hosts have other tools. MCP tools (\`mcp__…\`) are left alone.
It is a warning where the tool that was meant is known. Any other name may be a leftover, or a tool of another version, and gets advice.`,
  bad: skillPage({ ...inClaude, fields: 'allowed-tools: Read run_shell_command' }),
  good: skillPage({ ...inClaude, fields: 'allowed-tools: Read Bash(wc *) mcp__harbour__tides' }),
  checkSkill: (skill) =>
    ['allowed-tools', 'disallowed-tools'].flatMap((key) => {
      const field = hostField(skill, key);
      return field && targetHosts(skill).includes('claude-code') ? problemsIn(skill, field) : [];
    }),
};

function problemsIn(skill: Skill, list: Field): Problem[] {
  const named = namedHosts(skill);
  const grants = list
    .scalars()
    .flatMap((field) => Array.from(field.text?.matchAll(GRANT) ?? [], ([, name = '']) => ({ field, name })));
  const names = new Set(grants.map(({ name }) => name));
  const servesTwoHosts = CLAUDE_TOOLS.some(
    (tool) => /^[A-Z]/.test(tool) && names.has(tool) && names.has(tool.toLowerCase()),
  );
  const isForClaudeAlone = named.includes('claude-code') && !named.includes('copilot-cli') && !servesTwoHosts;
  const unknown = grants.flatMap(({ field, name }) => {
    if (CLAUDE_TOOLS.includes(name) || UNKNOWABLE.test(name)) return [];
    const slipFor = nearMiss(name, CLAUDE_TOOLS);
    const meant = slipFor ?? Object.keys(OTHER_NAMES).find((tool) => OTHER_NAMES[tool]?.test(name));
    // A list may name one tool as each host knows it. Other hosts start their tools' names with a small letter.
    if ((meant && names.has(meant)) || (!isForClaudeAlone && !(slipFor && /^[A-Z]/.test(name)))) return [];
    return { name, meant, location: placeOf(name, field) };
  });
  // Names with no likely meaning are mostly one server's tools, and want the same change.
  return groupedBy(unknown, ({ name, meant }) => (meant ? name : '')).map((places) => {
    const [{ name, meant, location }] = places;
    const problem: Problem = {
      severity: meant ? 'warning' : 'info',
      message: meant
        ? t('Claude Code has no tool {0}, so this has no effect there. Its name for it is {1}.', name, meant)
        : t(
            'Claude Code has no tool {0}, so this has no effect there. A command is written as Bash(git log *), and an MCP tool as mcp__server__tool.',
            name,
          ),
      location,
      fixes: meant && location.end - location.start === name.length ? [changeTo(location, meant)] : [],
    };
    return withOthers(problem, places);
  });
}

/** The name may also be a word inside an earlier pattern. */
function placeOf(name: string, field: Field): Location {
  const { path, start, end } = field.location;
  const grant = Array.from(field.source.text.slice(start, end).matchAll(GRANT)).find((match) => match[1] === name);
  return grant ? { path, start: start + grant.index, end: start + grant.index + name.length } : field.location;
}
