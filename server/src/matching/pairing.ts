/**
 * Gives as many wanted items as possible a candidate of their own, and returns the indexes of those left without.
 * Taking the first fit is not enough: a loose expectation could use up the only item that fits a strict one.
 */
export function unpaired<Item>(
  wanted: readonly Item[],
  candidates: readonly Item[],
  fits: (item: Item, candidate: Item) => boolean,
): number[] {
  const holders = new Map<number, Item>();
  const pair = (item: Item, tried: Set<number>): boolean => {
    const isFree = (candidate: Item, index: number): boolean => !holders.has(index) && fits(item, candidate);
    const canBeFreed = (candidate: Item, index: number): boolean =>
      holders.has(index) &&
      !tried.has(index) &&
      fits(item, candidate) &&
      pair(holders.get(index) as Item, tried.add(index));
    const free = candidates.findIndex(isFree);
    const found = free === -1 ? candidates.findIndex(canBeFreed) : free;
    if (found !== -1) holders.set(found, item);
    return found !== -1;
  };
  return wanted.flatMap((item, index) => (pair(item, new Set()) ? [] : [index]));
}
