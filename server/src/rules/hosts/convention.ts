// What most of a large library does is one decision of its author's, and no slip in each skill.
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';

const FEWEST_IN_A_CONVENTION = 10;

type Habit = (skill: Skill) => boolean;

export const isWarning = ({ severity }: Problem): boolean => severity === 'warning';

const followers = memoize((habit: Habit) =>
  memoize(({ skills }: Library): Skill[] => {
    const found = skills.filter((skill) => mayFollow(skill, habit));
    return found.length >= FEWEST_IN_A_CONVENTION && found.length > skills.length / 2 ? found : [];
  }),
);

/** The skills that have a habit, if it is their library's convention. */
export const followersOf = (habit: Habit, library: Library): Skill[] => followers(habit)(library);

/** Warnings that follow from a habit, as advice if it is the library's convention. */
export function gradedAsHabit(warnings: Problem[], habit: Habit, library: Library): Problem[] {
  const severity = followersOf(habit, library).length > 0 ? 'info' : 'warning';
  return warnings.map((problem) => ({ ...problem, severity, isHabit: true }));
}

/** To set `hosts`, to name one skill or to distrust it is to ask for it to be graded by itself. */
function mayFollow(skill: Skill, habit: Habit): boolean {
  const { config, folder, workspaceRoot } = skill;
  return config.hosts.length === 0 && !config.isUntrusted && folder !== workspaceRoot && habit(skill);
}

/** The checks of a rule whose warnings are advice where they follow from a convention. An error stays one. */
export function unlessConventional(
  habits: Habit[],
  problemsOf: (skill: Skill) => Problem[],
): Pick<Rule, 'checkSkill' | 'checkAmongNeighbours'> {
  const habitOf = (skill: Skill): Habit | undefined => habits.find((habit) => mayFollow(skill, habit));
  return {
    checkSkill: (skill) => problemsOf(skill).filter((problem) => !isWarning(problem) || !habitOf(skill)),
    checkAmongNeighbours(skill, library) {
      const habit = habitOf(skill);
      if (!habit) return [];
      return gradedAsHabit(problemsOf(skill).filter(isWarning), habit, library);
    },
  };
}
