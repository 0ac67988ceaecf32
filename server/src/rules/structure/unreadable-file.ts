import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../../base/limits';
import { firstLineOf } from '../../base/source';
import { pagesOf } from '../../library/bundle/paths';
import { reachedScriptsOf } from '../../library/bundle/used-scripts';
import type { Rule } from '../rule';

export const unreadableFile: Rule = {
  name: 'unreadable-file',
  severity: 'error',
  summary: 'A manifest or SKILL.md is not UTF-8 text, is too large, or cannot be opened.',
  reason: `Hosts read skills as UTF-8. PowerShell's \`>\` writes UTF-16, and older Chinese editors write GBK; a host then
finds no front matter and skips the skill. Save the file as UTF-8. [Limits](../reference/limits.md) gives the largest size.
A larger script or page that the skill uses is no fault, and gets advice which says that it was not checked.`,
  bad: { 'skills/tide-times/SKILL.md': `# Tide times\n${'High water at noon.\n'.repeat(60_000)}` },
  good: { 'skills/tide-times/SKILL.md': '# Tide times\nLook the port up in references/tables.csv.\n' },
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const { manifest, instructions } = skill;
    for (const file of [manifest, instructions]) {
      if (file?.source.fault) yield { message: file.source.fault, location: firstLineOf(file.source) };
    }
    // `unread-file` lists them for somebody else's skill.
    if (skill.isBroken || skill.config.isUntrusted) return;
    const pages = pagesOf(skill).flatMap((page) => (page === instructions ? [] : page.source));
    for (const { path, text, fault } of [...pages, ...reachedScriptsOf(skill)]) {
      if (!fault || !text) continue;
      const message = t('This file is over {0} MB, so it was not checked.', INPUT_LIMITS.fileBytes / 1e6);
      yield { message, location: { path, start: 0, end: 0 }, severity: 'info' };
    }
  },
};
