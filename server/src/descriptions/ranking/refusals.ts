import { union } from '../../base/patterns';
import type { Span } from '../../base/source';
import { dot } from '../meaning/table';
import type { Clue, Question } from './clues';
import { isNearAny, subjectsIn, vectorOf, type Subject } from './subjects';
import { wordsIn, type Word } from './terms';

/** One kind of request that a skill turns away. "Not for harps or zither repairs" names two. */
export interface RefusedTopic {
  words: Word[];
  subjects: Subject[];
  vector: Float32Array;
}

/** What a skill takes. */
interface Claimed {
  counts: ReadonlyMap<string, number>;
  subjects: Subject[];
  vectors: { meaning: Float32Array };
}

export interface RuledOut {
  /** From 0, for a question that no refusal touches, to 1 for one that says just what a refusal does. */
  share: number;
  /** The question's words that the refusal holds. */
  words: Span[];
}

const NOT_RULED_OUT: RuledOut = { share: 0, words: [] };
/** By how much a question's cosine with a refusal exceeds that with the claims: where it starts to count, and in full. */
const NEARER = { from: 0.1, to: 0.6 };

/** What stands between two refusals. The name of the skill to use instead counts as one more. */
const BETWEEN = union(
  [
    /[\n,;:.()，；：。、（）—–→/"“”]/,
    /\b(?:or|use[sd]?|see|instead|skills?|exclud(?:es|ing)|except|skip|avoid|never)\b/,
    /(?:\bnot|n['’]t) (?:cover|handle|apply|support|intended|meant|suitable)\b/,
    /或者?|[请应]?[改转]用|[请应]使?用|交给|不(?:适用于?|适合|用于|负责|处理|包括|涉及)|(?:不要|请?勿)(?:用[于来]?)?|[本此该]?技能/,
  ],
  'i',
);

/** The text is in simplified characters. */
export function refusalsIn(text: string): RefusedTopic[] {
  return text.split(BETWEEN).flatMap((part) => {
    const [words, subjects] = [wordsIn(part), subjectsIn(part)];
    return words.length > 0 ? { words, subjects, vector: vectorOf(subjects) } : [];
  });
}

/** By the refusal that fits the question best. */
export function ruledOut(question: Question, refusals: RefusedTopic[], claimed: Claimed): RuledOut {
  return refusals
    .flatMap((refusal) => [byWords(question, refusal, claimed), byMeaning(question, refusal, claimed)])
    .reduce((most, each) => (each.share > most.share ? each : most), NOT_RULED_OUT);
}

/** A question is ruled out as far as it holds the whole of the refusal, and little else that the skill claims. */
function byWords(question: Question, refusal: RefusedTopic, { counts }: Claimed): RuledOut {
  const matches = (clue: Clue, { term }: Word): boolean =>
    clue.term === term || (!!clue.synonyms?.includes(term) && !counts.has(clue.term) && !counts.has(term));
  const held = refusal.words.filter((word) => question.words.some((clue) => matches(clue, word)));
  const whole = Math.min(1, countOf(held) / countOf(refusal.words));
  // Words that the skill also claims count only all together: "Tracks refunds and orders. Not for order refunds."
  const isAlsoClaimed = held.every(({ term }) => counts.has(term));
  if (isAlsoClaimed && whole < 1) return NOT_RULED_OUT;

  const words = question.words.filter((clue) => held.some((word) => matches(clue, word)));
  const others = question.words.filter((clue) => counts.has(clue.term) && !words.includes(clue));
  // One word may be there by chance, and two seldom are.
  const [against, inFavour] = [countOf(held) ** 2, countOf(others) + (isAlsoClaimed ? 1 : 0)];
  return { share: (whole * against) / (against + inFavour), words };
}

/** Or as far as it is nearer to the refusal than to the claims, through words that the skill does not claim. */
function byMeaning(question: Question, refusal: RefusedTopic, claimed: Claimed): RuledOut {
  const nearer = dot(question.vector, refusal.vector) - dot(question.vector, claimed.vectors.meaning);
  if (nearer <= NEARER.from) return NOT_RULED_OUT;
  const isUnclaimed = ({ word }: Subject): boolean => !claimed.subjects.some((subject) => subject.word === word);
  const refused = refusal.subjects.filter(isUnclaimed);
  const words = question.subjects.filter((subject) => isUnclaimed(subject) && isNearAny(subject, refused));
  if (words.length === 0) return NOT_RULED_OUT;
  return { share: Math.min(1, (nearer - NEARER.from) / (NEARER.to - NEARER.from)), words };
}

/** Counts words. Chinese pairs that overlap count as one. */
function countOf(words: Word[]): number {
  let [count, end] = [0, 0];
  for (const word of words) if (word.start >= end) [count, end] = [count + 1, word.end];
  return count;
}
