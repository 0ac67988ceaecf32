import { lazy, memoizeByText } from '../../base/memoize';
import type { Span } from '../../base/source';
import { ABSTRACT_CHARACTERS, CHINESE_WORDS } from './chinese-words';
import { ENGLISH_WORDS } from './english-words';

/** What a word that names nothing specific does instead. */
type WordClass =
  | 'grammar'
  /** Fits any task: "handle", "information". */
  | 'generic'
  /** Narrows a task a little: a whole field, or a very common action or object. */
  | 'broad'
  /** The talk of strategy papers. */
  | 'filler'
  | 'praise'
  /** How well the job is done, or how it feels. */
  | 'manner'
  | 'persona'
  /** About the skill as a file: its history, state or wiring. */
  | 'note';

/** Words by class, separated by white space. A word that is not listed is taken to be specific. */
export type Lexicon = Record<WordClass, string> & {
  /** Specific, although their form suggests otherwise. */
  specific: string;
};

export interface WeightedWord extends Span {
  /** In lower case. */
  text: string;
  wordClass: keyof Lexicon;
  /** How much it narrows down the requests that a skill is for. An ordinary concrete word counts 1. */
  weight: number;
}

const LISTED_WEIGHTS: Record<WeightedWord['wordClass'], number> = {
  specific: 1,
  broad: 0.4,
  grammar: 0,
  generic: -0.05,
  note: -0.15,
  manner: -0.2,
  praise: -0.25,
  filler: -0.35,
  persona: -0.7,
};

const UNLISTED_WEIGHTS = {
  /** An acronym or a product's name: PDF, GitHub, S3. */
  technical: 1.3,
  word: 1,
  /** Formed like an adverb, an adjective or an abstract noun. */
  abstractForm: 0.4,
  character: 0.5,
  abstractCharacter: 0.15,
};

const TOKEN = /\b[A-Z][/&][A-Z]\b|[CF](?:\+\+|#)|[A-Za-zÀ-ÖØ-ɏ][A-Za-zÀ-ÖØ-ɏ\d]*|[\u3400-\u9fff]+/g;
const TECHNICAL = /^.+[A-Z\d+#]/;
/** A common word that is capitalized by itself inside a sentence names a product: Go, Word, Teams. */
const NAME = /(?<=[a-z] )(?!Skill|Agent)[A-Z][a-z]+\b(?! [A-Z])(?<!\b[A-Z]\w* [A-Z][a-z]+)/y;
const ABSTRACT_FORM = /..(?:ly|ful|less|ous|ive|[ai]ble|ness|ity|ism|ish|istic|est|[ae]nce|[^e]ed)$/;
/** A description calls itself a skill, an agent or a prompt. In the plural, these are what it works on. */
const WORKED_ON = /^(?:skill|agent|prompt|model|plugin|bot)s$/;
const LONGEST_CHINESE_WORD = 5;
const INFLECTED = /(?:s|ed|ier|ing|ly|est|ment|ion)$/;
const INFLECTIONS: [ending: RegExp, base: string][] = [
  [/i(?:es|ed|er|est|ly)$/, 'y'],
  [/(?:s|ed|ing|ly|est|ment|ness)$/, ''],
  [/(?:ed|ing|est|ion)$/, 'e'],
  [/ation$/, 'e'],
  [/(?:es|ion|ation|ally|ments|ings)$/, ''],
  [/(.)\1(?:ed|ing|est)$/, '$1'],
];

const english = lazy(() => indexOf(ENGLISH_WORDS));
const chinese = lazy(() => indexOf(CHINESE_WORDS));
const abstractCharacters = lazy(() => new Set(ABSTRACT_CHARACTERS));

/** The words of a text in English, Chinese or both. A Chinese character outside the lexicon is a word by itself. */
export function* wordsOf(text: string): Generator<WeightedWord> {
  const isShouted = !/[a-z\u3400-\u9fff]/.test(text);
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token >= '\u3400') yield* chineseWords(token, index);
    else yield englishWord(isShouted ? token.toLowerCase() : token, index, text);
  }
}

export function isTechnical({ weight }: WeightedWord): boolean {
  return weight === UNLISTED_WEIGHTS.technical;
}

function englishWord(written: string, start: number, context: string): WeightedWord {
  const text = written.toLowerCase();
  if (WORKED_ON.test(text)) return unlistedWord(text, start, 'word');
  const listed = /^.\d*$/.test(text) && !/^[A-UW-Z]\d/.test(written) ? 'grammar' : lookUp(text);
  NAME.lastIndex = start;
  if (listed && (listed === 'grammar' || !NAME.test(context))) return listedWord(text, start, listed);
  const form = TECHNICAL.test(written) ? 'technical' : ABSTRACT_FORM.test(text) ? 'abstractForm' : 'word';
  return unlistedWord(text, start, form);
}

const lookUp = memoizeByText((word): WeightedWord['wordClass'] | undefined => {
  const base = baseFormIn(english(), word);
  return base === undefined ? undefined : english().get(base);
});

/** The listed word of which this one is a form. */
export function baseFormIn(listed: { has(word: string): boolean }, word: string): string | undefined {
  if (listed.has(word)) return word;
  if (!INFLECTED.test(word)) return undefined;
  for (const [ending, base] of INFLECTIONS) {
    if (!ending.test(word)) continue;
    const stem = word.replace(ending, base);
    // "Bed" is no form of "be".
    if (listed.has(stem) && (stem.length > 2 || /^[gd]o/.test(stem))) return stem;
  }
  return undefined;
}

/** Takes the longest listed word at each place: a dictionary segmenter costs more to start than a whole check. */
function* chineseWords(run: string, offset: number): Generator<WeightedWord> {
  for (let at = 0; at < run.length;) {
    let text = run.slice(at, at + LONGEST_CHINESE_WORD);
    while (text.length > 1 && !chinese().has(text)) text = text.slice(0, -1);
    const listed = chinese().get(text);
    const start = offset + at;
    if (listed) yield listedWord(text, start, listed);
    else yield unlistedWord(text, start, abstractCharacters().has(text) ? 'abstractCharacter' : 'character');
    at += text.length;
  }
}

function listedWord(text: string, start: number, wordClass: WeightedWord['wordClass']): WeightedWord {
  return { text, start, end: start + text.length, wordClass, weight: LISTED_WEIGHTS[wordClass] };
}

function unlistedWord(text: string, start: number, form: keyof typeof UNLISTED_WEIGHTS): WeightedWord {
  return { text, start, end: start + text.length, wordClass: 'specific', weight: UNLISTED_WEIGHTS[form] };
}

function indexOf(lexicon: Lexicon): Map<string, keyof Lexicon> {
  const index = new Map<string, keyof Lexicon>();
  for (const [wordClass, words] of Object.entries(lexicon))
    for (const word of words.trim().split(/\s+/)) index.set(word, wordClass as keyof Lexicon);
  return index;
}
