import { memoize } from '../../base/memoize';
import { nearMiss } from '../../base/names';
import type { Field } from '../../base/yaml/field';
import { splitExclusions, type SplitText } from '../../descriptions/claims';
import { languageOf, type Language } from '../../descriptions/language';
import { findVagueness, type Vagueness } from '../../descriptions/vagueness';
import { isModelInvocable } from '../../library/overview';
import type { Skill } from '../../library/skill';
import { lostText } from '../hosts/cut-by-comment';
import type { Files } from '../samples';

export interface Description extends SplitText {
  field: Field;
  text: string;
  language: Language;
}

/** The skill's own: the manifest's, else the front matter's. */
export const descriptionOf = memoize((skill: Skill) => descriptionIn(skill.field('description')));

/** Hosts read the front matter and loaders the manifest, so a description in each is judged where it stands. */
export const descriptionsOf = memoize((skill: Skill): Description[] => {
  const [own, second] = [descriptionOf(skill), descriptionFieldsOf(skill)[1]];
  return [own, descriptionIn(second)].filter((description) => description !== undefined);
});

/** Undefined where there is no wording to judge: it is missing, cut short by a comment, or in another language. */
function descriptionIn(field: Field | undefined): Description | undefined {
  const text = field?.text?.trim() ?? '';
  const language = languageOf(text);
  if (!field || !text || !language || lostText(field)) return undefined;
  return { field, text, language, ...splitExclusions(text) };
}

/** The manifest's, and then the front matter's. */
export function descriptionFieldsOf({ manifest, instructions }: Skill): Field[] {
  return [manifest, instructions?.frontMatter].flatMap((file) => file?.root?.get('description') ?? []);
}

export const vaguenessIn = memoize(({ positive }: Description): Vagueness | undefined => findVagueness(positive));

export function vaguenessOf(skill: Skill): Vagueness | undefined {
  const description = descriptionOf(skill);
  return description && vaguenessIn(description);
}

const RETIRED =
  /^[^\p{L}]*(?:(?:deprecated|moved|retired|obsolete|(?:compatibility|legacy) (?:alias|wrapper))\s*[^\w\s]|已(?:废弃|弃用|迁移))/iu;

/** False where only a person picks the skill, or the description only says that it is no longer to be used. */
export function isMeantToBePicked(skill: Skill): boolean {
  return isModelInvocable(skill) && !RETIRED.test(skill.description);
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
