import type { Features } from './features';

/** A linear model: a row of weights for each hashed feature, with a column for each answer. */
export interface Model {
  columns: number;
  weights: Int8Array | Float32Array;
  /** What a weight of 1 stands for. */
  scale: number;
}

const LEAST_CHANCE = 0.0001;

/** The log-odds of each answer, up to a constant. */
export function scoresOf({ hashes, values }: Pick<Features, 'hashes' | 'values'>, model: Model): number[] {
  const { weights, columns, scale } = model;
  const rows = (weights.length / columns) | 0;
  const sums: number[] = [];
  for (let column = 0; column < columns; column++) {
    let sum = 0;
    for (let at = 0; at < hashes.length; at++)
      sum += (values[at] as number) * (weights[((hashes[at] as number) % rows) * columns + column] as number);
    sums.push(sum * scale);
  }
  return sums;
}

/** The chance of each answer. */
export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  return normalized(scores.map((score) => Math.exp(score - highest)));
}

/** The chance of yes, by a model whose answers are no and yes. */
export function chanceOf(features: Features, model: Model): number {
  return softmax(scoresOf(features, model))[1] as number;
}

/** Kept finite, so that a chance of 0 or 1 from one model cannot outweigh all of another's. */
export function logOddsOf(chance: number): number {
  return Math.log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE));
}

export function normalized(odds: number[]): number[] {
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}
