import { memoize } from '../base/memoize';
import type { Location } from '../base/source';
import type { Field } from '../base/yaml/field';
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
  /([,;(—，；（]\s*(?:(?:[Ss]ee|[Uu]se)\s+(?:the\s+)?|请?(?:改用|使用|用|见)\s*)`?)([a-z][a-z\d]*(?:[-_][a-z\d]+)*)`?(?:\s*(?:skill|技能))?(?:\s+instead)?(?=[;)）。；]|\.\s|\.?["']?\s*$)/g;
const FEWEST_KEPT_POINTERS = 2;
const LEAST_KEPT_SHARE = 0.7;

interface Pointer {
  name: string;
  location: Location;
}

/** The names that a field points to, whether or not they are skills. */
export function pointersIn({ source, location: { path, start, end } }: Field): Pointer[] {
  return Array.from(source.text.slice(start, end).matchAll(POINTER), ({ 1: lead = '', 2: name = '', index }) => {
    const from = start + index + lead.length;
    return { name, location: { path, start: from, end: from + name.length } };
  });
}

/**
 * Where a description points to a name that no skill has. "Use docker-compose" looks the same, so there are none unless
 * the library's other pointers mostly do name its skills. A single word may be just a word.
 */
export function lostHandOversIn(description: Field, library: Library): Pointer[] {
  const lost = pointersIn(description).filter(({ name }) => /[-_]/.test(name) && !isKnown(name, library));
  return lost.length > 0 && pointsToSkills(library) ? lost : [];
}

const namesPointedAtBy = memoize((skill: Skill): string[] => {
  const description = skill.field('description');
  return description ? pointersIn(description).map(({ name }) => name) : [];
});

/** Hosts want hyphens where a manifest may have underscores. */
function isKnown(name: string, library: Library): boolean {
  return [name, name.replaceAll('-', '_')].some((each) => library.withRivals().named(each).length > 0);
}

const pointsToSkills = memoize((library: Library): boolean => {
  const names = [...new Set(library.skills.flatMap(namesPointedAtBy))];
  const kept = names.filter((name) => isKnown(name, library)).length;
  return kept >= FEWEST_KEPT_POINTERS && kept >= LEAST_KEPT_SHARE * (names.length - 1);
});
