// Shares the batches of a large check among the cores. Every thread takes the largest batch that is left.
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { disk } from '../../library/files/disk';
import type { Listings } from '../../library/files/file-system';
import { BatchChecker, type Batch, type BatchResult, type CheckSettings } from './check-batches';

const MOST_THREADS = 8;
/**
 * A new thread compiles all the code again, which keeps a second core busy for a while. So a thread needs two free
 * cores, unless there are enough skills to repay it with one.
 */
const SKILLS_THAT_REPAY_A_THREAD = { withTwoCores: 200, withOneCore: 2000 };

interface Queue {
  batches: Batch[];
  /** How many have been taken, in memory that all threads share. */
  taken: Int32Array;
  /** The folders that the search for skills listed, so that no thread lists them again. */
  listings: Listings;
}

type Done = [index: number, result: BatchResult];

export class Threads {
  private readonly workers: Worker[] = [];
  private skills = 0;

  constructor(private readonly settings: CheckSettings) {}

  get count(): number {
    return this.workers.length + 1;
  }

  /** Threads start while the search goes on, and so are ready at its end. */
  countSkill(): void {
    const { withTwoCores, withOneCore } = SKILLS_THAT_REPAY_A_THREAD;
    if (++this.skills % withTwoCores !== 0 || this.count === MOST_THREADS) return;
    const coresOfEach = this.skills >= this.count * withOneCore ? 1 : 2;
    if ((this.count + 1) * coresOfEach <= availableParallelism())
      this.workers.push(new Worker(new URL('check-thread.js', import.meta.url), { workerData: this.settings }));
  }

  /** This thread works too. The results are in the order of the batches, whoever ran them. */
  async run(batches: Batch[], checker: BatchChecker): Promise<BatchResult[]> {
    const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const queue: Queue = { batches, taken, listings: checker.listings };
    const results = new Map<number, BatchResult>();
    await new Promise<void>((resolve, reject) => {
      const keep = ([index, result]: Done): void => {
        if (results.set(index, result).size === batches.length) resolve();
      };
      for (const worker of this.workers) worker.on('message', keep).on('error', reject).postMessage(queue);
      // Results are copied, since a message that quotes a slice of a file would keep the file's whole text in memory.
      for (const done of workThrough(queue, checker)) keep(structuredClone(done));
      if (batches.length === 0) resolve();
    }).finally(() => this.workers.forEach((worker) => void worker.terminate()));
    return batches.map((_, index) => results.get(index) as BatchResult);
  }
}

/** What every thread but the first does. */
export function helpWithCheck(): void {
  parentPort?.once('message', (queue: Queue) => {
    const checker = new BatchChecker(workerData as CheckSettings, disk, queue.listings);
    for (const done of workThrough(queue, checker)) parentPort?.postMessage(done);
  });
}

function* workThrough({ batches, taken }: Queue, checker: BatchChecker): Generator<Done> {
  const largestFirst = [...batches.entries()].sort(([, a], [, b]) => b.folders.length - a.folders.length);
  for (let next; (next = largestFirst[Atomics.add(taken, 0, 1)]);) yield [next[0], checker.run(next[1])];
}
