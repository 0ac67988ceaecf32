import { memoize } from '../../base/memoize';
import { asAdvice, type Problem } from '../../base/problem';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { namedHosts } from './targets';

const FEWEST_IN_A_CONVENTION = 10;

/**
 * The checks of a rule, for a habit that only some hosts mind. Where no host is named and most of a large library has
 * the habit, it was written for the others, and gets advice.
 */
export function unlessConventional(
  hasHabit: (skill: Skill) => boolean,
  problemsOf: (skill: Skill) => Problem[],
): Pick<Rule, 'checkSkill' | 'checkAmongNeighbours'> {
  const mayBeConventional = (skill: Skill): boolean => hasHabit(skill) && namedHosts(skill).length === 0;
  const isConvention = memoize(({ skills }: Library): boolean => {
    const { length } = skills.filter(hasHabit);
    return length >= FEWEST_IN_A_CONVENTION && length > skills.length / 2;
  });
  return {
    checkSkill: (skill) => (mayBeConventional(skill) ? [] : problemsOf(skill)),
    checkAmongNeighbours(skill, library) {
      if (!mayBeConventional(skill)) return [];
      return isConvention(library) ? problemsOf(skill).map(asAdvice) : problemsOf(skill);
    },
  };
}
