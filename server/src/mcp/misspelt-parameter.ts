import { parametersOf } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { nearMiss } from '../text/near-miss';
import type { Values } from '../text/values';

/** A schema that is silent about other keys accepts `dryRun` for `dry_run`, and the skill would run on its default. */
export function misspeltParameter(skill: Skill, parameters: Values): string | undefined {
  const shape = parametersOf(skill);
  if (!shape || shape.schema.additionalProperties || shape.schema.patternProperties) return undefined;
  const declared = shape.properties.map(({ name }) => name);
  const unset = declared.filter((name) => !Object.hasOwn(parameters, name));
  for (const key of Object.keys(parameters)) {
    const meant = !declared.includes(key) && nearMiss(key, unset);
    if (meant) return `${skill.name} has no parameter ${key}. Did you mean ${meant}?`;
  }
  return undefined;
}
