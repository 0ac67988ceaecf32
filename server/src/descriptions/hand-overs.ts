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
