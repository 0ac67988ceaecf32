import { t } from '@vscode/l10n';
import { insert, replace } from '../../base/changes';
import type { Fix } from '../../base/problem';
import { lineEndingOf, type Location } from '../../base/source';
import { doubledReturns } from '../../base/yaml/misread';
import type { Instructions } from '../../library/instructions';
import type { Rule } from '../rule';
import { skillPage, TIDES } from '../samples';
import { FAULTS, grade } from './reactions';

export const frontMatterStart: Rule = {
  name: 'front-matter-start',
  severity: 'warning',
  summary: 'The first line of SKILL.md is not exactly `---`.',
  reason: `Hosts look for the front matter on line 1. After a blank line or a comment most of them miss it, and
skill-creator's validator also misses it when a space follows the dashes. Gemini CLI misses it where lines end in CR CR LF.`,
  bad: { 'skills/tide-times/SKILL.md': `\n---\nname: tide-times\ndescription: ${TIDES}\n---\n# Tide times\n` },
  good: skillPage(),
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions?.opening) return;
    const { path, text } = instructions.source;
    const { start, end } = instructions.opening;
    if (start > 0) {
      const location = { path, start: 0, end: start };
      yield* grade(skill, FAULTS.textBeforeOpening, {
        message: t('A blank line or a comment comes before the front matter. Put the opening --- on line 1.'),
        location,
        fixes: clearTop(instructions, location),
      });
    }
    const doubled = text.startsWith('\r\r\n', end) && doubledReturns(instructions.source);
    if (doubled) yield* grade(skill, FAULTS.doubledReturn, doubled);
    if (end - start > '---'.length) {
      const location = { path, start, end };
      const hasTab = text.slice(start, end).includes('\t');
      yield* grade(skill, hasTab ? FAULTS.tabAsSpace : FAULTS.spaceAfterOpening, {
        message: t('A space follows the opening ---. Remove it.'),
        location,
        fixes: [{ title: t('Remove the space'), safe: true, edits: [replace(location, '---')] }],
      });
    }
  },
};

function clearTop({ source, closing }: Instructions, top: Location): Fix[] {
  const comment = source.text.slice(0, top.end).trim();
  if (!comment) return [{ title: t('Remove the blank lines'), safe: true, edits: [replace(top, '')] }];
  if (!closing) return [];
  const edits = [replace(top, ''), insert(source.path, closing.end, lineEndingOf(source.text) + comment)];
  return [{ title: t('Move the comment below the front matter'), safe: false, edits }];
}
