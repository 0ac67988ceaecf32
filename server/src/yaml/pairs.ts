import { isScalar, type Pair, type YAMLMap } from 'yaml';
import { memoize } from '../text/memoize';

/** Up to this many entries, searching a map is cheaper than indexing it. */
const SMALL_MAP = 30;

export function pairIn(map: YAMLMap, key: string): Pair | undefined {
  return map.items.length > SMALL_MAP ? pairsByKey(map).get(key) : map.items.findLast((pair) => keyOf(pair) === key);
}

const pairsByKey = memoize(({ items }: YAMLMap) => new Map(items.map((pair) => [keyOf(pair), pair])));

const keyOf = (pair: Pair): string | undefined => (isScalar(pair.key) ? String(pair.key.value) : undefined);
