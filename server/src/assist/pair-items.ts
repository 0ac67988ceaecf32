import { isDeepStrictEqual } from 'node:util';
import { isValues } from '../text/values';

const NAMES_A_ROW = /(^|[_-])(id|uuid|key|name|title|slug|sku|path|file|url|email)$|[a-z](Id|ID|Name)$/;

/**
 * For each new item, the index of the old one that it is, by the first test that finds one. Each old item is used
 * once, and the one in the same place is tried first.
 */
export function pairItems(
  oldCount: number,
  newCount: number,
  tests: ((oldIndex: number, newIndex: number) => boolean)[],
): (number | undefined)[] {
  const unpaired = new Set(Array(oldCount).keys());
  const pairs = Array.from<number | undefined>({ length: newCount });
  for (const isPair of tests) {
    for (const candidatesFor of [(index: number) => [index], () => unpaired]) {
      for (const index of pairs.keys()) {
        if (pairs[index] !== undefined) continue;
        const found = [...candidatesFor(index)].find((old) => unpaired.has(old) && isPair(old, index));
        if (found !== undefined && unpaired.delete(found)) pairs[index] = found;
      }
    }
  }
  return pairs;
}

/** Whether a row is the same one with other figures: it has fields such as `id` or `name`, and none has changed. */
export function isSameRow(old: unknown, row: unknown): boolean {
  if (!isValues(old) || !isValues(row)) return false;
  const names = Object.keys(old).filter((key) => NAMES_A_ROW.test(key) && typeof old[key] !== 'object');
  return names.length > 0 && names.every((key) => isDeepStrictEqual(old[key], row[key]));
}
