import { setTimeout } from 'node:timers/promises';
import { preview } from '../base/values';
import { CallRefused } from '../execution/call';
import type { Envelope } from './envelope';

const MOST_FINISHED = 100;

/** A call under way. */
export interface ServedTask {
  id: string;
  answer: Promise<Envelope>;
  progress(): Envelope;
  cancel(): void;
}

/** Answers before a client would time out: with the result if it comes in time, or else with a task to poll. */
export class Tasks {
  private readonly running = new Map<string, ServedTask>();
  private readonly finished = new Map<string, ServedTask>();

  constructor(private readonly longestWaitMs: number) {}

  async start(task: ServedTask): Promise<Envelope> {
    let isHandedOut = false;
    const retire = (): void => {
      this.running.delete(task.id);
      if (isHandedOut) this.finished.set(task.id, task);
      for (const id of [...this.finished.keys()].slice(0, -MOST_FINISHED)) this.finished.delete(id);
    };
    this.running.set(task.id, task);
    task.answer.then(retire, retire);
    const envelope = await this.waitFor(task);
    isHandedOut = envelope.success === null;
    return envelope;
  }

  poll(id: string, shouldCancel: boolean): Promise<Envelope> {
    const task = this.running.get(id) ?? this.finished.get(id);
    if (!task) throw new CallRefused(`There is no task ${preview(id)}.`);
    if (shouldCancel) task.cancel();
    return this.waitFor(task);
  }

  async cancelAll(): Promise<void> {
    const tasks = [...this.running.values()];
    for (const task of tasks) task.cancel();
    await Promise.allSettled(tasks.map(({ answer }) => answer));
  }

  private async waitFor(task: ServedTask): Promise<Envelope> {
    const timer = new AbortController();
    try {
      return (await Promise.race([task.answer, setTimeout(this.longestWaitMs, undefined, timer)])) ?? task.progress();
    } finally {
      timer.abort();
    }
  }
}
