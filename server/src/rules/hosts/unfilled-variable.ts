import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { getOrCreate } from '../../base/memoize';
import { changeTo, type Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import type { Instructions } from '../../library/instructions';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { VALIDATORS } from './reactions';
import { hostField, listHosts, namedHosts, targetHosts } from './targets';

/** With a default, as in `${CLAUDE_SKILL_DIR:-.}`, the author expects it to be empty. */
const SKILL_DIR = /\$\{CLAUDE_SKILL_DIR\}|\$CLAUDE_SKILL_DIR\b/;
const PATH_THROUGH_VARIABLE = /(\$\{CLAUDE_\w+\}|\$CLAUDE_\w+)"?\/([\w./-]*\w)/g;
const FILLED = '${CLAUDE_SKILL_DIR}';
const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

const withHook = (variable: string): Files =>
  skillPage({
    path: '.claude/skills/tide-times/SKILL.md',
    fields: `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: sh ${variable}/log.sh`,
  });

export const unfilledVariable: Rule = {
  name: 'unfilled-variable',
  severity: 'warning',
  summary: "A variable for the skill's folder stands where the host does not fill it in.",
  reason: `Claude Code replaces \`\${CLAUDE_SKILL_DIR}\`, braces included, in the body and in \`allowed-tools\`. It is no variable of
the environment, so it is empty in a hook, and without its braces. A hook gets \`\${CLAUDE_PLUGIN_ROOT}\`: the plugin's
folder, or else the skill's. The body gets that only in a plugin. Other hosts fill in neither.`,
  bad: withHook(FILLED),
  good: withHook(PLUGIN_ROOT),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions?.source.text.includes('CLAUDE_')) return [];
    return [...hookProblems(skill), ...pathProblems(skill, instructions)];
  },
};

function hookProblems(skill: Skill): Problem[] {
  const hooks = targetHosts(skill).includes('claude-code') ? hostField(skill, 'hooks') : undefined;
  return (hooks?.descendants() ?? []).flatMap((field) => {
    const variable = field.key === 'command' && field.text?.match(SKILL_DIR)?.[0];
    if (!variable) return [];
    const location = field.find(variable);
    return {
      message: t(
        "{0} is empty in a hook, so this path leads nowhere. Use {1}, which is the plugin's folder, or else the skill's.",
        variable,
        PLUGIN_ROOT,
      ),
      location,
      fixes: skill.plugin ? [] : [changeTo(location, PLUGIN_ROOT)],
    };
  });
}

/** One finding for each variable. Only a path to a file of this skill is sure to be no sample. */
function pathProblems(skill: Skill, { source: { path, text }, body, bodyStart }: Instructions): Problem[] {
  const places = new Map<string, Location[]>();
  for (const { index, 1: variable = '', 2: file } of body.matchAll(PATH_THROUGH_VARIABLE)) {
    const location = { path, start: bodyStart + index, end: bodyStart + index + variable.length };
    if (skill.files.kindOf(`${skill.folder}/${file}`)) getOrCreate(places, variable, () => []).push(location);
  }
  const others = namedHosts(skill).filter((host) => host !== 'claude-code' && !VALIDATORS.includes(host));
  return Array.from(places).flatMap(([variable, locations]): Problem[] => {
    const [location] = locations as [Location];
    const name = variable.replace(/\W/g, '');
    if (!/^CLAUDE_(SKILLS?_(DIR|ROOT|PATH)|PLUGIN_ROOT)$/.test(name) || text.includes(`${name}=`)) return [];
    if (!targetHosts(skill).includes('claude-code')) {
      const message = t(
        "{0} will not fill in {1}. Write the path from the skill's folder.",
        listHosts(others),
        variable,
      );
      return others.length > 0 ? [{ message, location }] : [];
    }
    if (variable === FILLED || (variable === PLUGIN_ROOT && skill.plugin)) return [];
    const edits = locations.map((each) => replace(each, FILLED));
    return [
      {
        message: t("Claude Code does not fill in {0} here. For the skill's folder, write {1}.", variable, FILLED),
        location,
        fixes: [{ ...changeTo(location, FILLED), safe: name === 'CLAUDE_SKILL_DIR', edits }],
      },
    ];
  });
}
