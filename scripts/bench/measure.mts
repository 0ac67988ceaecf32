import { spawnSync } from 'node:child_process';
import { resolve } from 'pathe';

export const CLI = resolve('dist/cli.js');

/** One line of the report. */
export interface Row {
  work: string;
  ours: string;
  /** By name. */
  peers?: Record<string, string | undefined>;
}

function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? NaN;
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);
export const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
export const spread = (samples: readonly number[]): string =>
  `${ms(median(samples))}, p95 ${ms(percentile(samples, 0.95))}`;

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function repeated(count: number, work: (index: number) => unknown): Promise<number[]> {
  const samples = [];
  for (let index = 0; index < count; index++) samples.push(await timed(() => work(index)));
  return samples;
}

export interface Cost {
  milliseconds: number;
  /** Of a Node program. */
  megabytes: number;
}

/** Runs commands in turn in each folder, so that a slow moment hits them all, and gives each one's medians. */
export function coldRuns(programs: readonly string[][], folders: readonly string[]): Cost[] {
  const costs = folders.map((cwd) => programs.map((args) => coldRun(args, cwd)));
  return programs.map((_, index) => {
    const own = costs.flatMap((round) => round[index] ?? []);
    return {
      milliseconds: median(own.map((cost) => cost.milliseconds)),
      megabytes: median(own.map((cost) => cost.megabytes)),
    };
  });
}

function coldRun([program = '', ...args]: string[], cwd: string): Cost {
  const started = performance.now();
  const reporter = program === process.execPath ? ['--require', resolve('scripts/bench/peak-memory.cjs')] : [];
  const { status, stderr, output } = spawnSync(program, [...reporter, ...args], {
    cwd,
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
  });
  const milliseconds = performance.now() - started;
  if (status !== 0 && (status !== 1 || /^\s+at |^Traceback/m.test(String(stderr))))
    throw new Error(`${args.join(' ')} failed: ${String(stderr)}`);
  return { milliseconds, megabytes: Number(String(output[3])) / 1024 };
}

export const describeCost = (cost: Cost | undefined): string =>
  cost ? ms(cost.milliseconds) + (cost.megabytes ? `, ${cost.megabytes.toFixed(0)} MB` : '') : '';
