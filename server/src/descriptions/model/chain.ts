import { normalized } from './linear';

/** One item of a sequence, in a linear-chain conditional random field. */
export interface Link {
  /** For each label. */
  scores: number[];
  /** For each label of the item before, the score of each label of this one. */
  transitions: number[][];
}

export interface Beliefs {
  /** For each item, the chance of each label, given the whole sequence. */
  chances: number[][];
  /** For each item, the same given only the items up to it. */
  forward: number[][];
  /** The logarithm of the summed odds of every way to label the sequence. */
  logTotal: number;
}

/** The forward–backward algorithm. */
export function beliefsOf(links: Link[]): Beliefs {
  const odds = links.map(oddsOf);
  const labels = links[0]?.scores.length ?? 0;
  const forward: number[][] = [];
  let logTotal = 0;
  // A sequence starts as if after the first label.
  let before = [1];
  for (const matrix of odds) {
    const reached: number[] = [];
    for (let label = 0; label < labels; label++) reached.push(dot(before, matrix, label, labels));
    logTotal += Math.log(reached.reduce((sum, each) => sum + each));
    forward.push((before = normalized(reached)));
  }
  const chances: number[][] = [];
  let after = before.map(() => 1);
  for (let at = links.length - 1; at >= 0; at--) {
    const [joint, backward]: [number[], number[]] = [[], []];
    for (let label = 0; label < labels; label++) {
      joint.push((forward[at]?.[label] as number) * (after[label] as number));
      backward.push(dot(after, odds[at] as number[], label * labels, 1));
    }
    chances.push(normalized(joint));
    after = normalized(backward);
  }
  return { chances: chances.reverse(), forward, logTotal };
}

/** A matrix, row after row: for each label of the item before, the odds of each label of this one. */
function oddsOf({ scores, transitions }: Link): number[] {
  const odds: number[] = [];
  for (const row of transitions)
    for (let label = 0; label < row.length; label++)
      odds.push(Math.exp((row[label] as number) + (scores[label] as number)));
  return odds;
}

/** Of a vector and a row or a column of a matrix, which is given by its first cell and the step to the next. */
function dot(vector: number[], matrix: number[], first: number, step: number): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += (vector[at] as number) * (matrix[first + at * step] as number);
  return sum;
}
