import { isAlias, isMap, isScalar, isSeq, type Alias, type Node } from 'yaml';
import { pairIn } from './pairs';

const anchored = new WeakMap<Alias, Node>();

/** The library would search the whole document for each alias. */
export function linkAlias(alias: Alias, anchor: Node): void {
  anchored.set(alias, anchor);
}

/** The node in which a value is written out. */
export function originOf(node: unknown): unknown {
  return isAlias(node) ? anchored.get(node) : node;
}

/** The same for an item or entry of a collection. A map's own key comes before merged ones, and those in order. */
export function originIn(collection: unknown, key: string | number): unknown {
  if (isSeq(collection)) return originOf(collection.items[Number(key)]);
  if (!isMap(collection)) return undefined;
  const own = pairIn(collection, String(key));
  if (own) return originOf(own.value);
  return collection.items
    .filter((pair) => isScalar(pair.key) && typeof pair.key.value === 'symbol')
    .map((pair) => originOf(pair.value))
    .flatMap((merged) => (isSeq(merged) ? merged.items.map(originOf) : [merged]))
    .map((map) => originIn(map, key))
    .find(Boolean);
}
