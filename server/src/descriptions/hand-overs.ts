import { memoize } from '../base/memoize';
import type { Library } from '../library/library';
import type { Skill } from '../library/skill';
import { sentencesOf } from './sentences';

const NAME = /[a-z\d]+(?:[-_][a-z\d]+)*/gi;
/** What makes a plain word, such as `ads`, the name of a skill. */
const POINTS_BEFORE = /(?:\b(?:see|use|try)(?: the)? |(?:→|->|[用找见]|交给) ?|[`/$])$/i;
const POINTS_AFTER = /^[`'"]?(?: ?(?:skill|技能)| instead\b|[.,;:)）。，；]| (?:or|and|for)\b|$)/i;

export interface HandOver {
  to: Skill;
  /** The sentence that names it. */
  sentence: string;
}

/** The other skills of the library that a description names. */
export function handOversOf(skill: Skill, library: Library): HandOver[] {
  return namesIn(skill).flatMap(({ name, sentence }) => {
    const to = library.current(name);
    return to && to.name !== skill.name ? { to, sentence } : [];
  });
}

const namesIn = memoize(({ description }: Skill) =>
  sentencesOf(description).flatMap(({ text: sentence }) =>
    [...sentence.matchAll(NAME)].flatMap(({ 0: name, index }) => {
      const isPointedAt =
        POINTS_BEFORE.test(sentence.slice(0, index)) && POINTS_AFTER.test(sentence.slice(index + name.length));
      return isPointedAt || /[-_]/.test(name) ? { name, sentence: sentence.trim() } : [];
    }),
  ),
);

/** A clause that is nothing but a pointer: "…, see ads." or "(use the tide-times skill instead)". */
const POINTER =
  /(?:[,;(—，；（]\s*)(?:(?:[Ss]ee|[Uu]se)\s+(?:the\s+)?|请?(?:改用|使用|用|见)\s*)`?([a-z][a-z\d]*(?:[-_][a-z\d]+)*)`?(?:\s*(?:skill|技能))?(?:\s+instead)?(?=[;)）。；]|\.(?:\s|$)|\s*$)/g;
const FEWEST_KEPT_POINTERS = 2;
const LEAST_KEPT_SHARE = 0.7;

/**
 * The names that a description points to, and that no skill has. "Use curl" looks the same, so there are none unless the
 * library's pointers mostly do name its skills.
 */
export function lostHandOversOf(skill: Skill, library: Library): string[] {
  const lost = pointersIn(skill).filter((name) => !isKnown(name, library));
  return lost.length > 0 && pointsToSkills(library) ? [...new Set(lost)] : [];
}

const pointersIn = memoize(({ description }: Skill) =>
  Array.from(description.matchAll(POINTER), ([, name = '']) => name),
);

function isKnown(name: string, library: Library): boolean {
  return library.named(name).length > 0 || library.withRivals().named(name).length > 0;
}

const pointsToSkills = memoize((library: Library): boolean => {
  const names = [...new Set(library.skills.flatMap(pointersIn))];
  const kept = names.filter((name) => isKnown(name, library)).length;
  return kept >= FEWEST_KEPT_POINTERS && kept >= LEAST_KEPT_SHARE * names.length;
});
