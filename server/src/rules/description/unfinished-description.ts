import { t } from '@vscode/l10n';
import type { Rule } from '../rule';
import { describedAs, descriptionFieldsOf, vaguenessOf } from './described';
import { placeholdersIn } from './placeholders';

const PURPOSE = 'Plans the pruning of a rose bush. Use when a gardener asks where to cut.';

export const unfinishedDescription: Rule = {
  name: 'unfinished-description',
  severity: 'warning',
  summary: 'The description still holds placeholder words from a template, a snippet or a quick fix.',
  reason: `An agent reads the placeholder as it stands, and learns nothing from it. Replace it with what only you know, or
delete its sentence. The rule knows Skillwright's own placeholders, in English and Chinese.`,
  bad: describedAs(`${PURPOSE} Do not use for anything else.`),
  good: describedAs(`${PURPOSE} Do not use for hedges.`),
  *checkSkill(skill) {
    // A fix writes to both files, and the author may have filled in only one.
    for (const field of descriptionFieldsOf(skill)) {
      const [placeholder] = placeholdersIn(field.text?.trim() ?? '');
      if (!placeholder) continue;
      // A vague description must be written anew, and has its own finding.
      const isVague = field.text?.trim() === skill.description && vaguenessOf(skill);
      if (isVague && skill.config.rules.get('vague-description') !== 'off') return;
      yield {
        message: t('"{0}" is a placeholder, and an agent reads it as it stands. Put your own words here.', placeholder),
        location: field.find(placeholder),
      };
      return;
    }
  },
};
