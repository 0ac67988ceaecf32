import { setTimeout as sleep } from 'node:timers/promises';

/** Gathers items, and hands them over together, each once, a while after the first. */
export function batched<Item>(delayMs: number, handle: (items: Item[]) => void): (items: Item[]) => void {
  let waiting: Set<Item> | undefined;
  const flush = (): void => {
    const items = [...(waiting ?? [])];
    waiting = undefined;
    handle(items);
  };
  return (items) => {
    if (!waiting) setTimeout(flush, delayMs);
    waiting ??= new Set();
    for (const item of items) waiting.add(item);
  };
}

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
