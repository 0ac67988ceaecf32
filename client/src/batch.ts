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
