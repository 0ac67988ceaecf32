import type { Estimate } from '../../protocol/routing';

export interface Evidence {
  score: number;
  /** The best score among the other skills. */
  rivalScore: number;
  /** How far the skill's "do not use" text rules the question out, from 0 to 1. */
  ruledOut: number;
  /** How many of the question's words the skill has too. */
  shared: number;
  librarySize: number;
}

/** A logistic regression, and the log odds beyond which it is right often enough to be believed. */
export interface EstimateWeights {
  features: Record<string, number>;
  likelyFrom: number;
  unlikelyUpTo: number;
}

/** One shared word is never enough. */
const LEAST_CONVINCING = 2;
const MOSTLY_RULED_OUT = 0.6;
/** A skill with more than this share of the best score is still in the running. */
const FAR_BEHIND = 0.5;

/** Near misses share words on purpose, so only a clear case gets a definite estimate. */
export function estimateOf(evidence: Evidence, weights: EstimateWeights): Estimate {
  if (evidence.ruledOut >= MOSTLY_RULED_OUT) return 'unlikely';
  const odds = logOddsOf(evidence, weights.features);
  if (mayBeLikely(evidence) && odds >= weights.likelyFrom) return 'likely';
  return mayBeUnlikely(evidence) && odds <= weights.unlikelyUpTo ? 'unlikely' : 'unsure';
}

export function mayBeLikely({ shared, score, rivalScore }: Evidence): boolean {
  return shared >= LEAST_CONVINCING && score > rivalScore;
}

export function mayBeUnlikely({ score, rivalScore }: Evidence): boolean {
  return score < FAR_BEHIND * rivalScore;
}

export function logOddsOf(evidence: Evidence, weights: Record<string, number>): number {
  return Object.entries(featuresOf(evidence)).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), 0);
}

/** The question's length is left out: it predicts the published labels, but only because their near misses are short. */
export function featuresOf({ score, rivalScore, ruledOut, shared, librarySize }: Evidence): Record<string, number> {
  return {
    bias: 1,
    score: Math.log1p(score),
    lead: score / (score + rivalScore),
    ruledOut,
    shared: Math.log1p(shared),
    // A small library has few rivals to take a near miss, so coming first in it says less.
    fewRivals: 1 / Math.sqrt(librarySize),
  };
}
