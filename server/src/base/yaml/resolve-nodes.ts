import { t } from '@vscode/l10n';
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Document,
  type Node,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { INPUT_LIMITS } from '../limits';
import { quoteAs, type Problem } from '../problem';
import type { Location, SourceFile } from '../source';
import { linkAlias } from './field';

export class LimitExceeded extends Error {}

export const tooDeep = (): LimitExceeded =>
  new LimitExceeded(t('This file nests more than {0} levels deep. Flatten it.', INPUT_LIMITS.nesting));

/** What a value amounts to once its aliases are written out. */
interface Expansion {
  aliases: number;
  characters: number;
}

interface NodeFaults {
  /** With one of these, the document has no value. */
  danglingAlias?: Problem;
  duplicateKey?: Problem;
}

/**
 * Finishes a parsed document in place: moves its ranges by `shift` to offsets in the file, gives scalars their values,
 * links aliases to anchors, and throws past the input limits. The parser's own check for duplicate keys is quadratic,
 * and its count of aliases misses those of empty lists, so both are done here.
 */
export function resolveNodes(
  source: SourceFile,
  document: Document,
  shift: number,
  repaired: Map<number, string>,
): NodeFaults {
  const anchors = new Map<string, Expansion & { node: Node }>();
  const total: Expansion = { aliases: 0, characters: 0 };
  const faults: NodeFaults = {};
  const visit = (node: unknown, depth: number): void => {
    if (depth > INPUT_LIMITS.nesting) throw tooDeep();
    if (isPair(node)) return [node.key, node.value].forEach((part) => visit(part, depth));
    if (!isNode(node) || !node.range) return;
    if (shift > 0) node.range = [node.range[0] + shift, node.range[1] + shift, node.range[2] + shift];
    const { aliases, characters } = total;
    if (node.anchor) anchors.delete(node.anchor);
    if (isScalar(node)) node.value = repaired.get(node.range[0]) ?? scalarValue(node);
    else if (isCollection(node)) for (const item of node.items) visit(item, depth + 1);
    else if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (anchor) {
        countAlias(total, anchor);
        linkAlias(node, anchor.node);
      } else faults.danglingAlias ??= danglingAlias(source, node);
    }
    if (isMap(node)) faults.duplicateKey ??= duplicateKey(source, node);
    if (!node.anchor) return;
    const written = node.range[1] - node.range[0];
    anchors.set(node.anchor, {
      node,
      aliases: total.aliases - aliases,
      characters: written + total.characters - characters,
    });
  };
  visit(document.contents, 0);
  return faults;
}

function countAlias(total: Expansion, anchor: Expansion): void {
  total.aliases += 1 + anchor.aliases;
  total.characters += anchor.characters;
  if (total.aliases > INPUT_LIMITS.aliases) {
    throw new LimitExceeded(
      t('The aliases in this file expand more than {0} times. Write the values out.', INPUT_LIMITS.aliases),
    );
  }
  if (total.characters > INPUT_LIMITS.fileBytes) {
    throw new LimitExceeded(
      t('The aliases in this file expand to more than {0} MB. Split it.', INPUT_LIMITS.fileBytes / 1e6),
    );
  }
}

function scalarValue({ value, source = '' }: Scalar): unknown {
  if (typeof value !== 'bigint') return value;
  // Digits with a leading zero are an id or a postcode; as a number they would silently lose the zero.
  if (/^0\d/.test(source)) return source;
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function duplicateKey(source: SourceFile, { items }: YAMLMap): Problem | undefined {
  const seen = new Set<string>();
  for (const { key } of items) {
    // A merge key is a symbol, and may be repeated.
    if (!isScalar(key) || typeof key.value === 'symbol') continue;
    const name = String(key.value);
    if (seen.has(name))
      return { message: t('{0} is written twice here. Keep one.', name), location: locationOf(source, key) };
    seen.add(name);
  }
  return undefined;
}

function danglingAlias(source: SourceFile, alias: Node): Problem {
  const location = locationOf(source, alias);
  const written = source.text.slice(location.start, location.end);
  return {
    message: t(
      'YAML reads {0} as an alias, and no earlier value has that anchor. If it is text, put it in quotes.',
      written,
    ),
    location,
    fixes: [quoteAs(location, written)],
  };
}

function locationOf({ path }: SourceFile, { range }: Node): Location {
  return { path, start: range?.[0] ?? 0, end: range?.[1] ?? 0 };
}
