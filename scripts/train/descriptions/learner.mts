import type { Features } from '../../../server/src/descriptions/model/features';
import type { Model } from '../../../server/src/descriptions/model/linear';

export interface Settings {
  /** A prime spreads the hashes best. */
  rows: number;
  columns: number;
  epochs: number;
  rate: number;
}

type Seen = Pick<Features, 'hashes' | 'values'>;

/** Makes the first steps of a rare feature smaller. */
const DAMPING = 0.3;
/** The share of features that each step does not see, so that no answer rests on one of them. */
const DROPOUT = 0.3;
const NEGLIGIBLE = 0.002;

/** Fits a linear model by AdaGrad. Its random numbers are seeded, so the same data gives the same weights. */
export class Learner {
  readonly model: Model;
  private readonly squares: Float32Array;
  private seed = 1;

  constructor(private readonly settings: Settings) {
    const { rows, columns } = settings;
    this.model = { columns, scale: 1, weights: new Float32Array(rows * columns) };
    this.squares = new Float32Array(rows * columns).fill(DAMPING);
  }

  /** Gives the mean of the weights after each of the later epochs, which depends less on the last few examples. */
  fit<Example>(examples: Example[], step: (example: Example) => void): Model {
    const { epochs } = this.settings;
    const averaged = Math.ceil(epochs / 2);
    const sums = new Float32Array(this.squares.length);
    for (let left = epochs; left > 0; left--) {
      const shuffled = examples.map((example) => ({ example, key: this.random() })).sort((a, b) => a.key - b.key);
      for (const { example } of shuffled) step(example);
      if (left <= averaged) this.model.weights.forEach((weight, at) => (sums[at] = (sums[at] as number) + weight));
    }
    return { ...this.model, weights: sums, scale: 1 / averaged };
  }

  thinned({ hashes, values }: Seen): Seen {
    return { hashes, values: values.map((value) => (this.random() < DROPOUT ? 0 : value / (1 - DROPOUT))) };
  }

  /** `errors` has, for each column, the chance that the model gave less the chance that it should have given. */
  correct({ hashes, values }: Seen, errors: number[]): void {
    if (isNegligible(errors)) return;
    const { rows, columns, rate } = this.settings;
    const { weights } = this.model;
    for (let feature = 0; feature < hashes.length; feature++) {
      const value = values[feature] as number;
      if (value === 0) continue;
      for (let column = 0, at = ((hashes[feature] as number) % rows) * columns; column < columns; column++, at++) {
        const gradient = value * (errors[column] as number);
        const square = (this.squares[at] = (this.squares[at] as number) + gradient * gradient);
        weights[at] = (weights[at] as number) - (rate * gradient) / Math.sqrt(square);
      }
    }
  }

  /** From 0 to 1. */
  random(): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    return this.seed / 2 ** 32 + 0.5;
  }
}

export function isNegligible(errors: number[]): boolean {
  return errors.every((error) => Math.abs(error) < NEGLIGIBLE);
}

export function errorsOf(chances: number[], answer: number): number[] {
  return chances.map((chance, column) => chance - Number(column === answer));
}
