// Python's literals as the nodes that YAML is read into, so that rules can underline them as they do a manifest's.
import { Pair, Scalar, YAMLMap, YAMLSeq, type Node } from 'yaml';
import type { Span } from '../../base/source';
import { resolved, spanOf, stringOf, textOf, type Expression } from '../bundle/python';
import type { PythonModule } from '../bundle/python-syntax';

/** Constants may name each other, in a circle too. */
const MOST_CONSTANTS_FOLLOWED = 200;
const CONSTANTS = new Map<string, unknown>([
  ['True', true],
  ['False', false],
  ['None', null],
]);

export interface PythonFile extends PythonModule {
  text: string;
}

export type MapEntry = [key: Scalar, value: Node];

function placed<Placed extends Node>(node: Placed, { start, end }: Span): Placed {
  node.range = [start, end, end];
  return node;
}

export const scalar = (value: unknown, span: Span): Scalar => placed(new Scalar(value), span);

export function list(items: Node[], span: Span): YAMLSeq<Node> {
  return placed(Object.assign(new YAMLSeq<Node>(), { items, flow: true }), span);
}

export function map(entries: MapEntry[], span: Span): YAMLMap<Scalar, Node> {
  const items = entries.map(([key, value]) => new Pair(key, value));
  return placed(Object.assign(new YAMLMap<Scalar, Node>(), { items, flow: true }), span);
}

/** A map whose keys are not written anywhere. Those without a value are left out. */
export function mapOf(values: Record<string, Node | undefined>, span: Span): YAMLMap<Scalar, Node> {
  const entries = Object.entries(values).flatMap(([key, value]): MapEntry[] =>
    value ? [[scalar(key, span), value]] : [],
  );
  return map(entries, span);
}

/** Undefined where any part of the value is known only when the code runs. */
export function literalNode(module: PythonFile, written: Expression | undefined): Node | undefined {
  let followed = 0;
  const read = (expression: Expression): Node | undefined => {
    const constant = resolved(module, expression) ?? [];
    if (constant !== expression) return ++followed > MOST_CONSTANTS_FOLLOWED ? undefined : read(constant);
    const [first] = expression;
    if (expression.length > 1 || !first?.items) return scalarNode(expression);
    const [only] = first.items;
    // Only a comma makes a tuple.
    const isWrapped = first.text === '(' && only && first.items.length === 1 && module.text[spanOf(only).end] !== ',';
    if (isWrapped) return read(only);
    if (first.text !== '{' || (only && only.every(({ text }) => text !== ':'))) {
      const items = first.items.map(read);
      return items.every((item) => item !== undefined) ? list(items, first) : undefined;
    }
    const entries = first.items.map((item): MapEntry | undefined => {
      const colon = item.findIndex(({ text }) => text === ':');
      const [key, value] = colon > 0 ? [read(item.slice(0, colon)), read(item.slice(colon + 1))] : [];
      return key instanceof Scalar && value ? [key, value] : undefined;
    });
    return entries.every((entry) => entry !== undefined) ? map(entries, first) : undefined;
  };
  return written && read(written);
}

function scalarNode(expression: Expression): Scalar | undefined {
  const [text, span] = [textOf(expression), spanOf(expression)];
  if (CONSTANTS.has(text)) return scalar(CONSTANTS.get(text), span);
  if (/^-?(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:e[-+]?\d+)?$/i.test(text)) {
    const source = text.replaceAll('_', '');
    const isLong = /^-?\d+$/.test(source) && !Number.isSafeInteger(Number(source));
    return Object.assign(scalar(isLong ? BigInt(source) : Number(source), span), { source });
  }
  // `.strip()` changes nothing that matters in a description.
  const strings =
    /["']\.strip\($/.test(text) && expression.at(-1)?.items?.length === 0 ? expression.slice(0, -3) : expression;
  const parts = strings.filter((token) => token.text !== '+');
  const value = parts.some((token) => /^\w?f\w?["'].*\{/is.test(token.text)) ? undefined : stringOf(parts);
  return value === undefined ? undefined : scalar(value, spanOf(parts));
}

export function textNode(module: PythonFile, expression: Expression | undefined): Scalar<string> | undefined {
  const node = literalNode(module, expression);
  return node instanceof Scalar && typeof node.value === 'string' ? (node as Scalar<string>) : undefined;
}
