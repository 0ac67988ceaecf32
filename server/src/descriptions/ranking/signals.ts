import { memoize } from '../../base/memoize';
import type { Skill } from '../../library/skill';
import { simplified } from '../chinese';
import { dot } from '../meaning/table';
import { cluesIn, isWord, type BareKeyword, type Clue, type ClueKind, type Question } from './clues';
import { nearnessOf, type Embeddings } from './embeddings';
import { profileOf, type Profile } from './profile';
import { subjectsIn, vectorOf } from './subjects';
import { termIndexer, type TermIndex } from './term-index';
import { wordsIn } from './terms';

/** BM25 for each kind of clue and for synonyms, and the cosine with each of a profile's vectors. */
type Signal = ClueKind | 'synonym' | keyof Profile['vectors'];

/** What speaks for each skill, by its place in the list. */
type Signals = Record<Signal, Float64Array> & { endpoint?: Float64Array };

export interface Comparison {
  question: Question;
  skills: readonly Skill[];
  profiles: Profile[];
  signals: Signals;
  /** What one clue adds to a skill's BM25. */
  worthOf(clue: Clue, profile: Profile): number;
}

/** What follows is pasted material rather than a request. */
const LONGEST_QUESTION = 4_000;
/** BM25's two constants: how soon repeats stop counting, and how much a long text is held against a skill. */
const SATURATION = 2;
const LENGTH_PENALTY = 0.7;

const termsOf = memoize((skill: Skill) => [...profileOf(skill).counts.keys()]);
const indexOf = termIndexer();

const matcherOf = memoize((skills: readonly Skill[]) => new Matcher(skills));

/** Compares a question with each skill, by its words and by its meaning. The index is cached for each array of skills. */
export function compare(
  text: string,
  skills: readonly Skill[],
  profileFor: (skill: Skill) => Profile,
  embeddings?: Embeddings,
): Comparison {
  const matcher = matcherOf(skills);
  const question = matcher.read(text);
  const profiles = skills.map((skill) => profileFor(skill));
  const signals = matcher.signals(question, profiles);
  if (embeddings) signals.endpoint = nearnessOf(text, skills, embeddings);
  return { question, skills, profiles, signals, worthOf: (clue, profile) => matcher.worthOf(clue, profile) };
}

class Matcher {
  private readonly bareKeywords: readonly BareKeyword[];
  private readonly terms: TermIndex;
  private readonly averageLength: number;

  constructor(skills: readonly Skill[]) {
    this.bareKeywords = skills.flatMap((skill) => profileOf(skill).bareKeywords);
    this.terms = indexOf(skills.map(termsOf));
    this.averageLength = skills.reduce((sum, skill) => sum + profileOf(skill).length, 0) / skills.length;
  }

  read(question: string): Question {
    const text = simplified(question.slice(0, LONGEST_QUESTION));
    const clues = cluesIn(text, this.bareKeywords);
    const subjects = subjectsIn(text);
    for (const subject of subjects) subject.weight *= this.terms.rarity(wordsIn(subject.word)[0]?.term ?? subject.word);
    subjects.sort((a, b) => b.weight - a.weight);
    return { clues, words: clues.filter(isWord), subjects, vector: vectorOf(subjects) };
  }

  /** The index is of the skills' whole profiles, so each of `profiles` may leave terms out but must add none. */
  signals({ clues, words, vector }: Question, profiles: Profile[]): Signals {
    const zeros = (): Float64Array => new Float64Array(profiles.length);
    const cosines = (part: keyof Profile['vectors']): Float64Array =>
      new Float64Array(profiles.map(({ vectors }) => Math.max(0, dot(vector, vectors[part]))));
    const signals: Signals = {
      stem: zeros(),
      pair: zeros(),
      synonym: zeros(),
      prefix: zeros(),
      phrase: zeros(),
      character: zeros(),
      meaning: cosines('meaning'),
      opening: cosines('opening'),
    };
    // A long question shares more words with any skill by chance, while a cosine does not grow.
    const scale = 1 / Math.sqrt(words.length || 1);
    for (const clue of clues)
      for (const place of this.holdersOf(clue)) {
        const profile = profiles[place] as Profile;
        const signal = signals[profile.counts.has(clue.term) ? clue.kind : 'synonym'];
        signal[place] = (signal[place] as number) + scale * this.worthOf(clue, profile);
      }
    return signals;
  }

  /** A clue counts once: by its own term, or else by the best of its synonyms. */
  worthOf({ term, synonyms = [] }: Clue, profile: Profile): number {
    const rarity = this.terms.rarity(term);
    if (profile.counts.has(term)) return rarity * this.strength(profile, term);
    // A synonym must not bring back a word that the skill turns away.
    if (profile.refusedTerms.has(term)) return 0;
    // A rare synonym of a common word is no better evidence than the word itself.
    const values = synonyms.map((each) => Math.min(rarity, this.terms.rarity(each)) * this.strength(profile, each));
    return Math.max(0, ...values);
  }

  private holdersOf({ term, synonyms = [] }: Clue): Iterable<number> {
    const own = this.terms.holdersOf(term);
    return synonyms.length === 0 ? own : new Set(own.concat(...synonyms.map((each) => this.terms.holdersOf(each))));
  }

  /** 1 for a term that occurs once in a text of average length. */
  private strength({ counts, length }: Profile, term: string): number {
    const count = counts.get(term) ?? 0;
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / (this.averageLength || 1));
    return (count * (SATURATION + 1)) / (count + damping);
  }
}
