import { t } from '@vscode/l10n';
import { firstLineOf } from '../../base/source';
import type { Rule } from '../rule';
import { skillPage, TIDES } from '../samples';
import { FAULTS, grade } from './reactions';

export const byteOrderMark: Rule = {
  name: 'byte-order-mark',
  severity: 'warning',
  summary: 'SKILL.md starts with a byte order mark.',
  reason: `Some Windows editors put three invisible bytes before the opening \`---\`, and some hosts then see no front
matter. In VS Code, run **Change File Encoding**, choose **Save with Encoding**, then **UTF-8**.`,
  bad: { 'skills/tide-times/SKILL.md': `\ufeff---\nname: tide-times\ndescription: ${TIDES}\n---\n# Tide times\n` },
  good: skillPage(),
  checksBrokenSkills: true,
  checkSkill(skill) {
    const { source, frontMatter } = skill.instructions ?? {};
    if (!source?.hasByteOrderMark || !frontMatter) return [];
    return grade(skill, FAULTS.byteOrderMark, {
      message: t(
        'An invisible byte order mark (BOM) comes before the opening ---. Save the file as UTF-8 without BOM.',
      ),
      location: firstLineOf(source),
    });
  },
};
