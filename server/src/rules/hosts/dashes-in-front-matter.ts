import { t } from '@vscode/l10n';
import { changeTo } from '../../base/problem';
import { toJson } from '../../base/values';
import type { Host } from '../../library/hosts';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { grade } from './reactions';
import { fieldsReadBy } from './yaml-readers';

const HOSTS_THAT_END_EARLY: readonly Host[] = ['claude-code', 'codex'];

export const dashesInFrontMatter: Rule = {
  name: 'dashes-in-front-matter',
  severity: 'warning',
  summary: 'Three dashes inside the front matter end it early.',
  reason: `Claude Code and skills-ref end the front matter at the first \`---\`, even inside a value or a comment. Codex ends
it at an indented line of dashes. The rest of the text, and every field below it, is lost.`,
  bad: skillPage({ description: 'Finds high water --- and low. Use when a sailor asks about tides.' }),
  good: skillPage({ description: 'Finds high water, and low. Use when a sailor asks about tides.' }),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions?.opening || !instructions.closing || instructions.frontMatter?.faults.length) return [];
    const { source, opening, closing, frontMatter } = instructions;
    const dashes = /-{3,}/.exec(source.text.slice(opening.end, closing.start));
    if (!dashes) return [];

    const written = toJson(frontMatter?.root?.value ?? null);
    const alters = HOSTS_THAT_END_EARLY.filter((host) => toJson(fieldsReadBy(host, instructions) ?? null) !== written);
    const validated = fieldsReadBy('agent-skills', instructions);
    const start = opening.end + dashes.index;
    const location = { path: source.path, start, end: start + dashes[0].length };
    return grade(
      skill,
      { refuses: validated?.name && validated.description ? [] : ['agent-skills'], alters },
      {
        message: t('These dashes are taken for the end of the front matter, so all after them is lost. Use fewer.'),
        location,
        fixes: [changeTo(location, '--')],
      },
    );
  },
};
