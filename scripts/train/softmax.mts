/** A choice among options, each a row of features. The first is the right one. */
export type Choice = number[][];

const RIDGE = 1e-4;
const ROUNDS = 25;
/** A full step from zero overshoots. */
const LONGEST_STEP = 1;

/** The weights under which the right options are likeliest: softmax regression, by Newton's method. */
export function fitChoices(choices: Choice[]): number[] {
  let weights = (choices[0]?.[0] ?? []).map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    // Each row holds a row of the Hessian, then the gradient.
    const system = weights.map((weight, row) =>
      Float64Array.from([...weights.map((_, column) => (row === column ? RIDGE : 0)), -RIDGE * weight]),
    );
    for (const options of choices) addChoice(system, options, weights, 1 / choices.length);
    const step = solve(system);
    const scale = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
    weights = weights.map((weight, index) => weight + scale * step[index]!);
  }
  return weights;
}

function addChoice(system: Float64Array[], options: Choice, weights: number[], share: number): void {
  const scores = options.map((option) => option.reduce((sum, value, index) => sum + value * weights[index]!, 0));
  const odds = scores.map((score) => Math.exp(score));
  const total = odds.reduce((sum, value) => sum + value);
  const mean = weights.map(
    (_, index) => options.reduce((sum, option, at) => sum + odds[at]! * option[index]!, 0) / total,
  );
  system.forEach((line, row) => {
    line[weights.length]! += share * (options[0]![row]! - mean[row]!);
    options.forEach((option, at) => {
      const factor = ((share * odds[at]!) / total) * (option[row]! - mean[row]!);
      for (let column = 0; column < weights.length; column++)
        line[column]! += factor * (option[column]! - mean[column]!);
    });
  });
}

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(system: Float64Array[]): number[] {
  system.forEach((pivot, row) => {
    for (const line of system.filter((each) => each !== pivot)) {
      const factor = line[row]! / pivot[row]!;
      pivot.forEach((value, column) => (line[column]! -= factor * value));
    }
  });
  return system.map((line, row) => line.at(-1)! / line[row]!);
}
