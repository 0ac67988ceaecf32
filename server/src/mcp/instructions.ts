import { overviewEntry, overviewOf, overviewTokens } from '../library/overview';
import type { Skill } from '../skill/skill';
import { countTokens } from '../text/measure';

const OPENING = 'Pick a skill with find_skills, learn it with read_skill, then call run_skill. The skills:';

/** The overview, with as many skills as the budget has room for. */
export function instructionsFor(skills: readonly Skill[], budget: number): string {
  const whole = `${OPENING}\n${overviewOf(skills)}`;
  if (countTokens(whole) <= budget) return whole;

  const opening = `There are ${skills.length} skills: search them all with find_skills. Some of them:`;
  let room = budget - countTokens(opening) - overviewTokens([]) - 1;
  const listed = skills.filter((skill) => {
    const tokens = overviewEntry(skill).tokens + 1;
    if (tokens > room) return false;
    room -= tokens;
    return true;
  });
  return `${opening}\n${overviewOf(listed)}`;
}
