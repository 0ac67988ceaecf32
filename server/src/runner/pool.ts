import { RUN_LIMITS } from './limits';
import type { SkillProcess } from './skill-process';

/** Warm workers between calls, bounded in number and in time. */
export class Pool {
  /** The longest idle first. */
  private readonly idle = new Map<SkillProcess, { key: string; timer: NodeJS.Timeout }>();

  take(key: string): SkillProcess | undefined {
    const [worker] = [...this.idle].findLast(([each, held]) => held.key === key && each.isAlive) ?? [];
    if (worker) this.forget(worker);
    return worker;
  }

  keep(key: string, worker: SkillProcess): void {
    const timer = setTimeout(() => void this.evict(worker), RUN_LIMITS.idleSeconds * 1000).unref();
    this.idle.set(worker, { key, timer });
    const [oldest] = this.idle.keys();
    if (oldest && this.idle.size > RUN_LIMITS.idleProcesses) void this.evict(oldest);
  }

  async clear(): Promise<void> {
    await Promise.all([...this.idle.keys()].map((worker) => this.evict(worker)));
  }

  private evict(worker: SkillProcess): Promise<void> {
    this.forget(worker);
    return worker.stop();
  }

  private forget(worker: SkillProcess): void {
    clearTimeout(this.idle.get(worker)?.timer);
    this.idle.delete(worker);
  }
}
