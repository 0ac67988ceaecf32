import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MS = 20;

/** For a state of the editor that no event announces. Gives whether it came about in time. */
export async function becomesTrue(check: () => boolean | Thenable<boolean>, limitMs: number): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!(await check())) {
    if (Date.now() > deadline) return false;
    await sleep(INTERVAL_MS);
  }
  return true;
}
