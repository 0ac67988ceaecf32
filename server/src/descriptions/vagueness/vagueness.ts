import { lazy } from '../../base/memoize';
import type { Span } from '../../base/source';
import { simplified } from '../chinese';
import { LONGEST_JUDGED_TEXT, splitAfter } from '../sentences';
import { QUOTED_REQUESTS, statesTrigger } from '../triggers';
import { namesAction } from './actions';
import { tellingPhrases, type TellingPhrase, type VaguenessKind } from './phrases';
import { isTechnical, wordsOf, type WeightedWord } from './words';

/** Its span covers the empty words. */
export interface Vagueness extends Span {
  kind: VaguenessKind;
}

// Scores are counted in concrete words. docs/evaluation.md says how they were set.
const NEEDED = 2.5;
const BEYOND_DOUBT = 6;
const FOR_AN_ACTION = 1.3;
const FOR_A_TRIGGER = 0.6;
/** In place of that, for a trigger that quotes or reports what users ask. */
const FOR_USERS_WORDS = 2;
/** One clause has little room, so it is asked for less. So is a task that goes on only to give its trigger. */
const FOR_BREVITY = 0.8;
/** "Handles refunds": no action is known, but its object is specific, and nothing else is said. */
const FOR_A_PLAIN_OBJECT = 0.8;
/** Two specific words with an action or a technical term are a task, even inside a short slogan. */
const FOR_A_WHOLE_TASK = 0.6;
const SHORT_IN_WORDS = 12;
const WORDS_OF_A_SUBJECT = 3;
/** Where nothing is specific, broad words must carry the description, and each generic one dilutes them. */
const PER_DILUTING_WORD = -0.15;

const LOREM_IPSUM = /^\W*lorem ipsum(?: dolor|\W*$)/i;
const REPORTED_QUESTION =
  /\bask(?:s|ed)? (?:what|where|which|when|who) (?!to )|问[^。]{0,8}(?:几[点天号]|多[少久]|哪)/i;
const CLAUSE_END = /[,.;!:](?=\s)|[，。；！：]/g;
const TELLING_CLASSES = ['praise', 'persona', 'manner', 'filler', 'note'] as const;

const phrases = lazy(tellingPhrases);

/** Scores what a description claims: specific words add and empty ones subtract. Undefined if the score is enough. */
export function findVagueness(positive: string, skillName: string): Vagueness | undefined {
  const text = simplified(positive.slice(0, LONGEST_JUDGED_TEXT).trimEnd());
  if (LOREM_IPSUM.test(text)) return { kind: 'placeholder', start: 0, end: text.length };
  const distinct = new Map<string, WeightedWord>();
  let score = 0;
  for (const word of wordsOf(text)) {
    // A concrete word that comes back is the topic. An empty one counts only once.
    score += distinct.has(word.text) ? Math.max(0, word.weight / 2) : word.weight;
    if (score >= BEYOND_DOUBT) return undefined;
    if (!distinct.has(word.text)) distinct.set(word.text, word);
  }

  const words = [...distinct.values()];
  const clauses = splitAfter({ text, start: 0, end: text.length }, CLAUSE_END);
  score += scoreOfForm(text, words, clauses.length === 1);
  const phrase = phrases().find(({ cost, pattern }) => score - cost < NEEDED && pattern.test(text));
  if (phrase) return cover(phrase.kind, [...clausesWith(phrase, text, clauses), ...ofClass(words, phrase.kind)]);
  return score < NEEDED ? kindByWords(words, skillName, text) : undefined;
}

/** Whether a text names a subject, whatever empty words stand around it. An action or a trigger counts as one word. */
export function namesSubject(positive: string): boolean {
  const text = simplified(positive.slice(0, LONGEST_JUDGED_TEXT));
  const words = [...wordsOf(text)];
  // A Chinese character by itself is only a part of a word.
  const narrowing = new Set(words.flatMap((word) => (word.weight > 0 && word.text.length > 1 ? word.text : [])));
  return narrowing.size + Number(namesAction(text, words) || statesTrigger(text)) >= WORDS_OF_A_SUBJECT;
}

function kindByWords(words: WeightedWord[], skillName: string, { length }: string): Vagueness {
  const whole = [{ start: 0, end: length }];
  const [commonest = 'filler'] = TELLING_CLASSES.toSorted(
    (a, b) => ofClass(words, b).length - ofClass(words, a).length,
  );
  const empty = ofClass(words, commonest);
  const repeatsName = skillName.split(/[-_ ]/).every((part) => words.some(({ text }) => text === part.toLowerCase()));
  if (repeatsName && empty.length < 2) return cover('name', whole);
  return empty.length > 0 ? cover(commonest, empty) : cover('generic', whole);
}

function scoreOfForm(text: string, words: WeightedWord[], isOneClause: boolean): number {
  const specific = weightOf(ofClass(words, 'specific'));
  const isShort = words.length <= SHORT_IN_WORDS;
  const isPlain = isOneClause && TELLING_CLASSES.every((kind) => ofClass(words, kind).length === 0);
  const hasAction = namesAction(text, words);
  const hasTrigger = statesTrigger(text);

  let score = specific > 0 ? 0 : PER_DILUTING_WORD * ofClass(words, 'generic').length;
  if (isOneClause || (hasAction && hasTrigger)) score += FOR_BREVITY;
  if (hasAction) score += FOR_AN_ACTION;
  else if (isShort && isPlain && specific >= 1) score += FOR_A_PLAIN_OBJECT;
  if (isShort && specific >= 2 && (hasAction || words.some(isTechnical))) score += FOR_A_WHOLE_TASK;
  // Praise beside a real task does no harm.
  if (specific >= (hasAction ? 1 : 2)) score -= weightOf(ofClass(words, 'praise'));
  // Beside a task and its trigger, "version" and "architect" belong to the task, not to a note or a persona.
  if (hasTrigger && specific >= (hasAction ? 1 : 2))
    score -= weightOf([...ofClass(words, 'note'), ...ofClass(words, 'persona')]);
  if (hasTrigger) score += QUOTED_REQUESTS.test(text) || REPORTED_QUESTION.test(text) ? FOR_USERS_WORDS : FOR_A_TRIGGER;
  return score;
}

function weightOf(words: WeightedWord[]): number {
  return words.reduce((sum, { weight }) => sum + weight, 0);
}

function ofClass(words: WeightedWord[], wanted: WeightedWord['wordClass'] | VaguenessKind): WeightedWord[] {
  return words.filter(({ wordClass }) => wordClass === wanted);
}

function clausesWith({ pattern }: TellingPhrase, text: string, clauses: Span[]): Span[] {
  const { index, 0: matched } = pattern.first(text) as RegExpExecArray;
  return clauses.filter(({ start, end }) => start < index + matched.length && index < end);
}

function cover(kind: VaguenessKind, spans: Span[]): Vagueness {
  return { kind, start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}
