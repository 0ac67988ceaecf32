import type { Span } from '../base/source';
import { bestChance, clausesOf, readClausesWith } from './clauses';
import { firstEndingOf } from './model/clause-features';
import { Features, tokensOf } from './model/features';
import { chanceOf, logOddsOf, scoresOf, softmax } from './model/linear';
import { trainedModels, type Models } from './model/models';
import { pooledTraits, type Vocabulary } from './model/vocabulary';

export const VAGUENESS_KINDS = [
  'generic',
  'placeholder',
  'note',
  'persona',
  'everything',
  'praise',
  'abstract-trigger',
  'name',
  'manner',
  'filler',
] as const;
export type VaguenessKind = (typeof VAGUENESS_KINDS)[number];

/** Its span covers the empty words. */
export interface Vagueness extends Span {
  /** Undefined where no one kind is likely. */
  kind?: VaguenessKind;
  isBeyondDoubt: boolean;
}

export const VAGUE = 0.55;
/** The model overlooks a job that is named in common words, which is likelier in a long text or where no kind fits. */
const BEYOND_DOUBT = {
  /** 60 bytes are about eight words, or twenty Chinese characters. */
  withAKind: { bytes: 60, ofAShortText: 0.8, ofALongText: 0.95 },
  withNoKind: { bytes: 30, ofAShortText: 0.9, ofALongText: Infinity },
};
const SHARE_OF_CLAUSES = 0.3;
/** Below these log-odds, the clauses could not change the verdict. */
const HOPELESS = -3.7;
const LIKELY_KIND = 0.6;
/** These lie in single words, and the other kinds in whole clauses. */
const WORD_KINDS: VaguenessKind[] = ['praise', 'manner'];
/** In log-odds, over a generic word. */
const TELLING_LEAD = 0.5;
/** No host shows this much. */
const LONGEST_READ = 1500;

/** Judges what a description claims. Undefined if an agent could tell from it which requests belong to the skill. */
export function findVagueness(positive: string): Vagueness | undefined {
  const text = positive.slice(0, LONGEST_READ).trimEnd();
  const chance = vagueChanceOf(text, trainedModels());
  if (chance < VAGUE) return undefined;
  const kind = kindOf(text);
  const words = kind && WORD_KINDS.includes(kind) ? wordsShowing(kind, text) : [];
  const telling = words.length > 1 ? words : clausesOf(text).filter((clause) => kind && kindOf(clause.text) === kind);
  const [start, end] = [telling[0]?.start ?? 0, telling.at(-1)?.end ?? text.length];
  const { bytes, ofAShortText, ofALongText } = BEYOND_DOUBT[kind ? 'withAKind' : 'withNoKind'];
  return { kind, start, end, isBeyondDoubt: chance >= (Buffer.byteLength(text) > bytes ? ofALongText : ofAShortText) };
}

/** Two models err on different texts: one reads the whole, and one looks for a clause that is a claim or a trigger. */
export function vagueChanceOf(text: string, models: Models): number {
  const isVague = logOddsOf(chanceOf(vaguenessFeatures(text, models.wordsIn), models.vagueness));
  if (isVague < HOPELESS) return 0;
  const clauses = readClausesWith(models, text);
  const isTelling = logOddsOf(Math.max(bestChance(clauses, 'claim'), bestChance(clauses, 'trigger')));
  return 1 / (1 + Math.exp(SHARE_OF_CLAUSES * isTelling - (1 - SHARE_OF_CLAUSES) * isVague));
}

function kindOf(text: string): VaguenessKind | undefined {
  return VAGUENESS_KINDS[softmax(kindScoresOf(text)).findIndex((chance) => chance > LIKELY_KIND)];
}

function kindScoresOf(text: string): number[] {
  const { kinds, wordsIn } = trainedModels();
  return scoresOf(vaguenessFeatures(text, wordsIn), kinds);
}

/** The words that lean to a kind when each is read by itself. */
function wordsShowing(kind: VaguenessKind, text: string): Span[] {
  const { wordsIn } = trainedModels();
  return wordsIn(text).filter(({ entry, start, end }) => {
    // A Chinese character by itself is only a part of a word.
    if (!entry.isContent || end - start === 1) return false;
    const scores = kindScoresOf(text.slice(start, end));
    const scoreOf = (each: VaguenessKind): number => scores[VAGUENESS_KINDS.indexOf(each)] as number;
    return scoreOf(kind) - scoreOf('generic') > TELLING_LEAD;
  });
}

export function vaguenessFeatures(text: string, wordsIn: Vocabulary): Features {
  const [tokens, words] = [tokensOf(text), wordsIn(text)];
  const features = new Features();
  features.add(0, []);
  features.addRuns(1, tokens, 2, 0.4);
  features.addOpening(2, tokens, 3, 0.4);
  features.addOpening(3, tokens.slice(-3).reverse(), 3, 0.2);
  features.add(4, [firstEndingOf(text)], 0.5);
  // Acronyms, products and numbers.
  features.add(5, [], Math.log(1 + (text.match(/\w[A-Z]+|[a-z] [A-Z]|\d+/g)?.length ?? 0)));
  features.addEach(6, pooledTraits(words));
  return features;
}
