import { memoize } from '../../base/memoize';
import { isUnread } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import { parametersOf, type Property, type Shape } from '../../library/parameters';
import type { Skill } from '../../library/skill';

/** The parameters of a skill with a manifest, once `manifest-schema` has nothing to say of them. */
export const validParametersOf = memoize((skill: Skill): Shape | undefined =>
  skill.manifest && !isUnread(skill, 'parameters') && !manifestProblems(skill).some(({ key }) => key === 'parameters')
    ? parametersOf(skill)
    : undefined,
);

export function declaredParameters(skill: Skill): Property[] {
  return validParametersOf(skill)?.properties ?? [];
}
