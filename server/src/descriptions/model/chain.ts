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
  const odds = links.map(({ scores, transitions }) =>
    transitions.map((row) => row.map((score, label) => Math.exp(score + (scores[label] as number)))),
  );
  const forward: number[][] = [];
  let logTotal = 0;
  for (const matrix of odds) {
    // A sequence starts as if after the first label.
    const before = forward.at(-1) ?? [1];
    const reached = matrix.map((_, label) => sumOf(before, (from) => matrix[from]?.[label] as number));
    logTotal += Math.log(sumOf(reached));
    forward.push(normalized(reached));
  }
  const chances: number[][] = [];
  let backward = forward[0]?.map(() => 1) ?? [];
  for (let at = links.length - 1; at >= 0; at--) {
    const after = backward;
    chances[at] = normalized((forward[at] as number[]).map((chance, label) => chance * (after[label] as number)));
    backward = normalized((odds[at] as number[][]).map((row) => sumOf(row, (label) => after[label] as number)));
  }
  return { chances, forward, logTotal };
}

function sumOf(values: number[], weightAt: (index: number) => number = () => 1): number {
  return values.reduce((sum, value, index) => sum + value * weightAt(index), 0);
}
