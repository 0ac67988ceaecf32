import type { Library } from '../library/library';
import { isModelInvocable } from '../library/overview';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';

/** The skills among which a model chooses. */
export const candidatesOf = memoize((library: Library): readonly Skill[] => library.active().filter(isModelInvocable));

const substitutions = memoize((library: Library) =>
  memoize((skill: Skill): readonly Skill[] => {
    const candidates = candidatesOf(library);
    if (!isCandidate(skill) || library.current(skill.name) === skill) return candidates;
    return [...candidates.filter(({ name }) => name !== skill.name), skill];
  }),
);

/** The candidates with this very folder standing for its name, although it may be a copy or another version. */
export function candidatesWith(skill: Skill, library: Library): readonly Skill[] {
  return substitutions(library)(skill);
}

export function isCandidate(skill: Skill): boolean {
  return skill.enabled && isModelInvocable(skill);
}
