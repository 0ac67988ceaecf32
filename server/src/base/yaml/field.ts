import { isAlias, isMap, isNode, isScalar, isSeq, type Alias, type Node, type YAMLMap } from 'yaml';
import { memoize } from '../memoize';
import { escapedPhrase } from '../patterns';
import type { Location, SourceFile } from '../source';
import { isValues } from '../values';

const LONGEST_PHRASE = 2000;

export type FieldPath = readonly (string | number)[];

/** A value from a YAML or JSON file, together with where it is written. */
export class Field {
  constructor(
    readonly source: SourceFile,
    readonly value: unknown,
    /** Absent for a value that an alias or a merge key brings in. Ranges are offsets in the file. */
    readonly node: Node | undefined,
    readonly parent?: Field,
    readonly key?: string | number,
    readonly keyNode?: Node,
  ) {}

  /** The value; the key where nothing is written after it. */
  get location(): Location {
    const own = this.node && this.locate(this.node);
    if (own && own.end > own.start) return own;
    if (this.keyNode) return this.locate(this.keyNode);
    return own ?? this.parent?.location ?? { path: this.source.path, start: 0, end: 0 };
  }

  /** The key; for a list item or a whole file, the first line of the value. */
  get keyLocation(): Location {
    if (this.keyNode) return this.locate(this.keyNode);
    const { path, start, end } = this.location;
    const length = this.source.text.slice(start, end).search(/\r?\n/);
    return { path, start, end: length === -1 ? end : start + length };
  }

  /** A scalar as the author typed it: `1.10` stays "1.10". Undefined for null, lists and maps. */
  get text(): string | undefined {
    if (typeof this.value === 'string') return this.value;
    if (typeof this.value === 'object' || this.value === undefined) return undefined;
    const { origin } = this;
    return (isScalar(origin) ? origin.source : undefined) ?? String(this.value);
  }

  get(key: string | number): Field | undefined {
    if (Array.isArray(this.value)) return Number(key) in this.value ? this.item(Number(key)) : undefined;
    if (!isValues(this.value) || !Object.hasOwn(this.value, key)) return undefined;
    const pair = isMap(this.node) ? pairsByKey(this.node).get(String(key)) : undefined;
    return new Field(this.source, this.value[key], asNode(pair?.value), this, key, asNode(pair?.key));
  }

  /** The deepest field that exists along a path. */
  closest([first, ...rest]: FieldPath): Field {
    return (first === undefined ? undefined : this.get(first)?.closest(rest)) ?? this;
  }

  /** The items of a list or the entries of a map. */
  children(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.item(index));
    return isValues(this.value) ? Object.keys(this.value).map((key) => this.get(key) as Field) : [];
  }

  /** This field and all within it, parents first. */
  descendants(): Field[] {
    return [this, ...this.children().flatMap((child) => child.descendants())];
  }

  /** The scalars of a field that may be written as text or as a list. */
  scalars(): Field[] {
    return (Array.isArray(this.value) ? this.children() : [this]).filter((field) => field.text !== undefined);
  }

  texts(): string[] {
    return this.scalars().map(({ text = '' }) => text);
  }

  /** Where a phrase of the value is written, across folded lines; the whole value if escapes hide it. */
  find(phrase: string): Location {
    const { path, start, end } = this.location;
    if (phrase.length > LONGEST_PHRASE) return this.location;
    const match = new RegExp(escapedPhrase(phrase)).exec(this.source.text.slice(start, end));
    return match ? { path, start: start + match.index, end: start + match.index + match[0].length } : this.location;
  }

  /** The node that holds the value, also where an alias or a merge key brings it in. */
  private get origin(): unknown {
    return this.node ? originOf(this.node) : originIn(this.parent?.origin, this.key ?? '');
  }

  private item(index: number): Field {
    const node = isSeq(this.node) ? asNode(this.node.items[index]) : undefined;
    return new Field(this.source, (this.value as unknown[])[index], node, this, index);
  }

  private locate(node: Node): Location {
    const { path, text } = this.source;
    const [from = 0, to = 0] = node.range ?? [];
    const start = Math.min(from, text.length);
    return { path, start, end: start + text.slice(start, to).trimEnd().length };
  }
}

const asNode = (value: unknown): Node | undefined => (isNode(value) ? value : undefined);

const anchored = new WeakMap<Alias, Node>();

/** Remembers an alias's anchor, which the library would search the whole document for each time. */
export function linkAlias(alias: Alias, anchor: Node): void {
  anchored.set(alias, anchor);
}

/** The node in which a value is written out. */
function originOf(node: unknown): unknown {
  return isAlias(node) ? anchored.get(node) : node;
}

/** The same for an item or entry of a collection. A map's own key comes before merged ones, and those in order. */
function originIn(collection: unknown, key: string | number): unknown {
  if (isSeq(collection)) return originOf(collection.items[Number(key)]);
  if (!isMap(collection)) return undefined;
  const own = pairsByKey(collection).get(String(key));
  if (own) return originOf(own.value);
  return collection.items
    .filter((pair) => isScalar(pair.key) && typeof pair.key.value === 'symbol')
    .map((pair) => originOf(pair.value))
    .flatMap((merged) => (isSeq(merged) ? merged.items.map(originOf) : [merged]))
    .map((map) => originIn(map, key))
    .find(Boolean);
}

const pairsByKey = memoize(
  ({ items }: YAMLMap) => new Map(items.map((pair) => [isScalar(pair.key) && String(pair.key.value), pair])),
);
