import { t } from '@vscode/l10n';
import { overviewEntry } from '../../library/overview';
import type { Rule } from '../rule';
import { descriptionLocation, libraryOnSmallBudget, overviewSizeOf } from './overview-size';

const MOST_NAMED = 5;

export const costlyDescription: Rule = {
  name: 'costly-description',
  severity: 'info',
  summary: 'The overview is over its budget, and this description is among the five that cost most.',
  reason: `A long description does no harm until the library outgrows its budget. Then keep what the skill does, when to use
it and when not to, and move the rest into SKILL.md. \`limits.description_tokens\` sets the size to aim at.`,
  bad: libraryOnSmallBudget(true),
  good: libraryOnSmallBudget(false),
  checkLibrary(library) {
    const { skills, isOverBudget, overflows } = overviewSizeOf(library);
    if (!isOverBudget && !overflows.some(({ isNamed }) => isNamed)) return [];
    return skills
      .slice(0, MOST_NAMED)
      .filter((skill) => overviewEntry(skill).tokens > skill.config.limits.description_tokens)
      .map((skill) => ({
        message: t(
          'This description costs about {0} tokens, among the most in a library that is over its budget. Aim at {1}, and move the detail into SKILL.md.',
          overviewEntry(skill).tokens,
          skill.config.limits.description_tokens,
        ),
        location: descriptionLocation(skill),
      }));
  },
};
