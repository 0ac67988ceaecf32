import { memoize } from '../../base/memoize';
import { nearMiss } from '../../base/names';
import type { Field } from '../../base/yaml/field';
import { splitDescriptionOf } from '../../descriptions/claims';
import type { SplitText } from '../../descriptions/exclusions';
import { languageOf, type Language } from '../../descriptions/language';
import { findVagueness, type Vagueness } from '../../descriptions/vagueness/vagueness';
import { isModelInvocable } from '../../library/overview';
import type { Skill } from '../../library/skill';
import { lostText } from '../hosts/cut-by-comment';
import type { Files } from '../rule';

export interface Description extends SplitText {
  field: Field;
  text: string;
  language: Language;
}

/** Undefined where there is no wording to judge: it is missing, cut short by a comment, or in another language. */
export const descriptionOf = memoize((skill: Skill): Description | undefined => {
  const { description: text } = skill;
  const field = skill.field('description');
  const language = languageOf(text);
  if (!field || !text || !language || lostText(field)) return undefined;
  const { positive, exclusions } = splitDescriptionOf(skill);
  return { field, text, language, positive, exclusions };
});

export const vaguenessOf = memoize((skill: Skill): Vagueness | undefined => {
  const description = descriptionOf(skill);
  return description && findVagueness(description.positive, skill.name);
});

const RETIRED = /^[^\p{L}]*(?:(?:deprecated|moved|retired|obsolete)\s*[^\w\s]|已(?:废弃|弃用|迁移))/iu;

/** False where only a person picks the skill, or the description only says that it is no longer to be used. */
export function isMeantToBePicked(skill: Skill): boolean {
  return isModelInvocable(skill) && !RETIRED.test(skill.description);
}

/** What front matter says of a skill whose manifest has a description of its own. */
export function secondDescriptionOf({ manifest, instructions }: Skill): string {
  return (manifest && instructions?.frontMatter?.root?.get('description')?.text) ?? '';
}

/** A skill for a rule's page. */
export function describedAs(description: string): Files {
  return { 'skills/prune-roses/SKILL.md': `---\nname: prune-roses\ndescription: ${description}\n---\n` };
}

/** A mistyped key has its own finding, and correcting it supplies what is missing. */
export function hasMistypedKey({ manifest, instructions }: Skill, meant: string[]): boolean {
  const fields = [manifest?.root, instructions?.frontMatter?.root].flatMap((root) => root?.children() ?? []);
  return fields.some(({ key }) => nearMiss(String(key), meant));
}
