import { firstLineOf } from '../../base/source';
import type { Rule } from '../rule';

export const unreadableFile: Rule = {
  name: 'unreadable-file',
  severity: 'error',
  summary: 'A manifest or SKILL.md is not UTF-8 text, is too large, or cannot be opened.',
  reason: `Hosts read skills as UTF-8. PowerShell's \`>\` writes UTF-16, and older Chinese editors write GBK; a host then
finds no front matter and skips the skill. Save the file as UTF-8. [Limits](../limits.md) gives the largest size.`,
  bad: { 'skills/tide-times/SKILL.md': `# Tide times\n${'High water at noon.\n'.repeat(60_000)}` },
  good: { 'skills/tide-times/SKILL.md': '# Tide times\nLook the port up in references/tables.csv.\n' },
  checksBrokenSkills: true,
  *checkSkill({ manifest, instructions }) {
    for (const file of [manifest, instructions]) {
      if (file?.source.fault) yield { message: file.source.fault, location: firstLineOf(file.source) };
    }
  },
};
