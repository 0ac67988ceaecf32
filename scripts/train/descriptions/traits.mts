import { DIMENSIONS, dot, entryOf, type WordMeaning } from '../../../server/src/descriptions/meaning/table';
import table from '../../../server/src/descriptions/meaning/word-vectors.json';
import { wordFinder } from '../../../server/src/descriptions/meaning/words';
import { hashOf, type Features } from '../../../server/src/descriptions/model/features';
import { scoresOf, softmax } from '../../../server/src/descriptions/model/linear';
import {
  FULL_TRAIT,
  MOST_POOLED_WORDS,
  TRAIT_FLOOR,
  type WordTable,
} from '../../../server/src/descriptions/model/vocabulary';
import { memoize } from '../../../server/src/base/memoize';
import { errorsOf, isNegligible, Learner } from './learner.mjs';

// A trait is a logistic unit over a word's vector. So what is learnt of "superb" holds for "stellar" and 卓越 too.

export interface Lesson {
  text: string;
  /** What the wording tells without any trait, so that traits learn only the rest. */
  features: Features;
  answer: number;
}

/** The weight of each input. */
export type Trait = Float32Array;

const INPUTS = DIMENSIONS + 2;
const VECTOR_GAIN = 4;
const RATES = { trait: 0.15, head: 0.3 };
/** Above this weight in the table of vectors, a word is content. */
const CONTENT = 0.7;
const UNLISTED: WordMeaning = { word: '', vector: new Float32Array(DIMENSIONS), weight: 1.2 };

const findWords = wordFinder(entryOf);

/** A word's vector, its weight, and a constant. */
const inputsOf = memoize(({ vector, weight }: WordMeaning) =>
  Float32Array.from([...vector.map((each) => each * VECTOR_GAIN), (weight - 0.7) * VECTOR_GAIN, 2]),
);

const strengthOf = (trait: Trait, inputs: Float32Array): number => 1 / (1 + Math.exp(1.5 - dot(trait, inputs)));

/** Finds traits whose sums over a text help to give its answer, by back-propagation. */
export function learnTraits(count: number, columns: number, lessons: Lesson[]): Trait[] {
  const learner = new Learner({ rows: 32_749, columns, epochs: 6, rate: 0.2 });
  const random = (length: number, spread: number): Adaptive =>
    new Adaptive(Float32Array.from({ length }, () => (learner.random() - 0.5) * spread));
  const units = Array.from({ length: count }, () => ({ trait: random(INPUTS, 0.5), head: random(columns, 2) }));
  const prepared = lessons.map((lesson) => ({ ...lesson, words: distinctWordsIn(lesson.text).map(inputsOf) }));
  learner.fit(prepared, ({ features, words, answer }) => {
    const seen = learner.thinned(features);
    const scores = scoresOf(seen, learner.model);
    const states = units.map(({ trait, head }) => {
      const strengths = words.map((inputs) => strengthOf(trait.weights, inputs));
      const sum = strengths.reduce((total, each) => total + each, TRAIT_FLOOR);
      head.weights.forEach((weight, column) => (scores[column] = (scores[column] as number) + weight * Math.log(sum)));
      return { trait, head, strengths, sum };
    });
    const errors = errorsOf(softmax(scores), answer);
    if (isNegligible(errors)) return;
    learner.correct(seen, errors);
    for (const { trait, head, strengths, sum } of states) {
      const slope = dot(head.weights, Float32Array.from(errors)) / sum;
      const gradient = new Float32Array(INPUTS);
      for (const [word, strength] of strengths.entries()) {
        const [inputs, factor] = [words[word] as Float32Array, slope * strength * (1 - strength)];
        for (let at = 0; at < INPUTS; at++) gradient[at] = (gradient[at] as number) + factor * (inputs[at] as number);
      }
      trait.step(gradient, RATES.trait);
      head.step(
        errors.map((error) => error * Math.log(sum)),
        RATES.head,
      );
    }
  });
  return units.map(({ trait }) => trait.weights);
}

/** Works out the traits of every word that has a vector. */
export function bake(traits: Trait[]): WordTable {
  const entries = [UNLISTED, ...table.words.split(' ').map((word) => entryOf(word) as WordMeaning)];
  const sorted = [...new Map(entries.map((entry) => [hashOf(entry.word), entry]))].sort(([a], [b]) => a - b);
  const rows = sorted.flatMap(([, entry]) => [
    Number(entry.weight > CONTENT),
    ...traits.map((trait) => Math.round(FULL_TRAIT * strengthOf(trait, inputsOf(entry)))),
  ]);
  return { hashes: Int32Array.from(sorted, ([hash]) => hash), rows: Uint8Array.from(rows) };
}

function distinctWordsIn(text: string): WordMeaning[] {
  const entries = findWords(text)
    .slice(0, MOST_POOLED_WORDS)
    .map(({ entry }) => entry ?? UNLISTED);
  return entries.filter((entry, at) => entry === UNLISTED || entries.indexOf(entry) === at);
}

/** Dense weights that learn by AdaGrad. */
class Adaptive {
  private readonly squares: Float32Array;

  constructor(readonly weights: Float32Array) {
    this.squares = new Float32Array(weights.length).fill(0.2);
  }

  step(gradient: ArrayLike<number>, rate: number): void {
    for (let at = 0; at < gradient.length; at++) {
      const square = (this.squares[at] = (this.squares[at] as number) + (gradient[at] as number) ** 2);
      this.weights[at] = (this.weights[at] as number) - (rate * (gradient[at] as number)) / Math.sqrt(square);
    }
  }
}
