import { languageOf, type Language } from '../../language/language';
import { findVagueness, type Vagueness } from '../../language/vagueness/vagueness';
import type { Skill } from '../../skill/skill';
import { memoize } from '../../text/memoize';
import type { Field } from '../../yaml/field';
import { lostText } from '../hosts/cut-by-comment';
import type { Files } from '../rule';

export interface Description {
  field: Field;
  text: string;
  language: Language;
}

/** Undefined where there is no wording to judge: it is missing, cut short by a comment, or in another language. */
export const descriptionOf = memoize((skill: Skill): Description | undefined => {
  const field = skill.field('description');
  const language = languageOf(skill.description);
  return field && skill.description && language && !lostText(field)
    ? { field, text: skill.description, language }
    : undefined;
});

export const vaguenessOf = memoize(
  (skill: Skill): Vagueness | undefined => descriptionOf(skill) && findVagueness(skill.description, skill.name),
);

/** A skill for a rule's page. */
export function describedAs(description: string): Files {
  return { 'skills/prune-roses/SKILL.md': `---\nname: prune-roses\ndescription: ${description}\n---\n` };
}
