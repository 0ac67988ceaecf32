import { lazy, memoize } from '../../base/memoize';
import { keywordsOf, type Skill } from '../../library/skill';
import { summaryOf, triggersSectionOf } from '../claims';
import { simplified } from '../chinese';
import { sentencesOf } from '../sentences';
import { bareKeywordsIn, hintsIn, type BareKeyword } from './clues';
import { refusalsIn, type RefusedTopic } from './refusals';
import { subjectsIn, vectorOf, type Subject } from './subjects';
import { chineseShareOf, wordsIn, type Word } from './terms';

/** What a skill says of itself, as terms and as vectors. Its examples are no part of it. */
export interface Profile {
  /** How often each term occurs, weighted by the field that holds it. */
  counts: Map<string, number>;
  length: number;
  bareKeywords: BareKeyword[];
  /** The terms of its "do not use" text. */
  refusedTerms: Set<string>;
  /** Few skills rank high enough to need them. */
  refusals: () => RefusedTopic[];
  subjects: Subject[];
  /** The meaning of all that it claims, and of its first sentence. */
  vectors: Record<'meaning' | 'opening', Float32Array>;
  chineseShare: number;
}

const WEIGHTS = { name: 3, keywords: 2, summary: 1, triggersSection: 1 };
const NOT_A_LETTER = /[^\p{L}\p{N}]+/gu;

export const profileOf = memoize((skill: Skill): Profile => buildProfile(skill, triggersSectionOf(skill).takes));

const triggerLetters = memoize((skill: Skill) => lettersOf(triggersSectionOf(skill).takes));

/** Profiles without a question that the triggers section quotes, where it would only match itself. */
export function profilesWithout(question: string): (skill: Skill) => Profile {
  const letters = lettersOf(question);
  return memoize((skill) => {
    if (!letters || !triggerLetters(skill).includes(letters)) return profileOf(skill);
    return buildProfile(skill, withoutLetters(triggersSectionOf(skill).takes, letters));
  });
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(NOT_A_LETTER, '');
}

/** Blanks each run of these letters, whatever its case, spacing and punctuation. */
function withoutLetters(text: string, letters: string): string {
  const characters = text.toLowerCase().split('');
  const places = characters.flatMap((character, place) => (lettersOf(character) ? place : []));
  const searched = places.map((place) => characters[place]).join('');
  for (let at = searched.indexOf(letters); at !== -1; at = searched.indexOf(letters, at + letters.length))
    characters.fill('\n', places[at], places[at + letters.length]);
  return characters.join('');
}

function buildProfile(skill: Skill, triggersSection: string): Profile {
  const summary = summaryOf(skill);
  const keywords = keywordsOf(skill).map(({ word }) => word);
  const fields: [string, number][] = [
    [skill.name, WEIGHTS.name],
    [keywords.join('\n'), WEIGHTS.keywords],
    [summary.takes, WEIGHTS.summary],
    [triggersSection, WEIGHTS.triggersSection],
  ];
  const counts = new Map<string, number>();
  const count = (term: string, weight: number): void => void counts.set(term, (counts.get(term) ?? 0) + weight);
  let allWords: Word[] = [];
  let length = 0;
  for (const [written, weight] of fields) {
    const text = simplified(written);
    const words = wordsIn(text);
    allWords = allWords.concat(words);
    length += words.length * weight;
    for (const { term } of [...words, ...hintsIn(text, words)]) count(term, weight);
  }
  const bareKeywords = bareKeywordsIn(keywords.map(simplified));
  for (const { term } of bareKeywords) count(term, WEIGHTS.keywords);
  const refused = simplified(
    [summary.refuses, ...skill.texts('when_not_to_use'), triggersSectionOf(skill).refuses].join('\n'),
  );
  const refusedTerms = new Set(wordsIn(refused).map(({ term }) => term));
  const refusals = lazy(() => refusalsIn(refused));
  const subjects = subjectsIn(fields.map(([text]) => text).join('\n'));
  const vectors = {
    meaning: vectorOf(subjects),
    opening: vectorOf(subjectsIn(sentencesOf(summary.takes)[0]?.text ?? '')),
  };
  const chineseShare = chineseShareOf(allWords);
  return { counts, length, bareKeywords, refusedTerms, refusals, subjects, vectors, chineseShare };
}
