import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import { asAdvice, type Problem } from '../../base/problem';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { isSetAside } from '../set-aside';

const FEWEST_IN_A_CONVENTION = 10;

const isWarning = ({ severity }: Problem): boolean => severity === 'warning';

interface Habit {
  has(skill: Skill): boolean;
  /** It costs something in every host, so one skill keeps the warning for all. */
  isWorthOneWarning?: boolean;
}

/**
 * The checks of a rule, for faults that may be a library's convention. What most of a large library does is one decision
 * of its author's, and no slip in each skill, so those warnings become advice. An error stays one.
 */
export function unlessConventional(
  habits: Habit[],
  problemsOf: (skill: Skill) => Problem[],
): Pick<Rule, 'checkSkill' | 'checkAmongNeighbours'> {
  const conventions = habits.map((habit) => ({
    ...habit,
    warnedIn: memoize(({ skills }: Library): Skill[] => {
      const followers = skills.filter(habit.has);
      const isConvention = followers.length >= FEWEST_IN_A_CONVENTION && followers.length > skills.length / 2;
      return isConvention ? followers.filter((skill) => !isSetAside(skill) && problemsOf(skill).some(isWarning)) : [];
    }),
  }));
  const mayFollow = (skill: Skill): (typeof conventions)[number] | undefined =>
    skill.config.hosts.length === 0 ? conventions.find(({ has }) => has(skill)) : undefined;
  return {
    checkSkill: (skill) => problemsOf(skill).filter((problem) => !isWarning(problem) || !mayFollow(skill)),
    checkAmongNeighbours(skill, library) {
      const convention = mayFollow(skill);
      if (!convention) return [];
      const warnings = problemsOf(skill).filter(isWarning);
      const warned = convention.warnedIn(library);
      if (warned.length < 2) return warnings;
      if (!convention.isWorthOneWarning || skill.folder !== warned[0]?.folder) return warnings.map(asAdvice);
      const others = t('The same holds for {0} other skills of this library.', warned.length - 1);
      return warnings.map((warning) => ({ ...warning, message: `${warning.message} ${others}` }));
    },
  };
}
