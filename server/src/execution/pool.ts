import { RUN_LIMITS } from '../base/limits';
import { CallProcess } from './call-process';
import type { Launch } from './launch';
import type { Reaper } from './reaper';

/** After a run of many skills, only the last few get a process ahead of their next call. */
const MOST_STARTED_AHEAD = 4;

/** Processes that have run no skill's code and wait for a call, bounded in number and in time. */
export class Pool {
  /** The longest idle first. */
  private readonly idle = new Map<CallProcess, { key: string; timer: NodeJS.Timeout }>();
  private readonly ended = new Map<string, Launch>();
  private readonly pending = new Set<Promise<unknown>>();

  constructor(private readonly reaper: Reaper) {}

  /** Where calls come one after another, the next one's process starts while this one runs. */
  take(key: string): CallProcess | undefined {
    const [waiting] = [...this.idle].findLast(([each, held]) => held.key === key && each.isAlive) ?? [];
    if (waiting) this.forget(waiting);
    this.startSuccessor(key);
    return waiting;
  }

  /** Takes back a process that forked for its call, or notes that one which has ended needs a successor. */
  giveBack(key: string, used: CallProcess, launch: Launch): void {
    this.ended.delete(key);
    if (used.isAlive) this.keep(key, used);
    else this.ended.set(key, launch);
  }

  /** Starts the next process for the latest calls. Meant for when no call is running. */
  startAhead(): void {
    for (const key of [...this.ended.keys()].slice(-MOST_STARTED_AHEAD)) this.startSuccessor(key);
    this.ended.clear();
  }

  async clear(): Promise<void> {
    this.ended.clear();
    await Promise.all(this.pending);
    for (const waiting of this.idle.keys()) this.evict(waiting);
    await Promise.all(this.pending);
  }

  private startSuccessor(key: string): void {
    const launch = this.ended.get(key);
    this.ended.delete(key);
    if (!launch || [...this.idle.values()].some((held) => held.key === key)) return;
    // If this fails, the next call starts its own process, and reports why that does.
    this.track(CallProcess.start(this.reaper, launch).then((started) => this.keep(key, started)));
  }

  private keep(key: string, waiting: CallProcess): void {
    waiting.isReused = true;
    const timer = setTimeout(() => this.evict(waiting), RUN_LIMITS.idleSeconds * 1000).unref();
    this.idle.set(waiting, { key, timer });
    const [oldest] = this.idle.keys();
    if (oldest && this.idle.size > RUN_LIMITS.idleProcesses) this.evict(oldest);
  }

  private evict(waiting: CallProcess): void {
    this.forget(waiting);
    this.track(waiting.stop(false));
  }

  private forget(waiting: CallProcess): void {
    clearTimeout(this.idle.get(waiting)?.timer);
    this.idle.delete(waiting);
  }

  private track(work: Promise<unknown>): void {
    const settled: Promise<unknown> = work.catch(() => undefined).finally(() => this.pending.delete(settled));
    this.pending.add(settled);
  }
}
