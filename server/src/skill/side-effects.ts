import { nearMiss } from '../text/near-miss';
import type { Field } from '../yaml/field';
import type { Skill } from './skill';

const KEY = 'side_effects';

/** `none` is declared and `unmarked` is silent; both may run unasked. Dependencies are the runner's to add. */
export function sideEffectsOf(skill: Skill): 'writes' | 'none' | 'unmarked' {
  const fields = fieldsOf(skill);
  const declared = fields.filter(({ key }) => key === KEY);
  const isMisspelt = fields.some(({ key }) => nearMiss(String(key), [KEY]));
  if (isMisspelt || !declared.every(meansNone)) return 'writes';
  return declared.length > 0 ? 'none' : 'unmarked';
}

/** The declared effects in the author's words. Empty where the skill only says that it has some. */
export function describeSideEffects(skill: Skill): string[] {
  const texts = fieldsOf(skill)
    .filter((field) => field.key === KEY && !meansNone(field))
    .flatMap((field) => field.scalars())
    .map(({ text = '' }) => text.trim());
  return [...new Set(texts)].filter((text) => !/^(true|yes|on|)$/i.test(text));
}

function fieldsOf(skill: Skill): Field[] {
  return [skill.manifest, skill.instructions?.frontMatter].flatMap((file) => file?.root?.children() ?? []);
}

function meansNone({ value }: Field): boolean {
  return value === false || value === 'none' || (Array.isArray(value) && value.length === 0);
}
