import { isScalar, parseDocument } from 'yaml';
import { memoize } from '../text/memoize';
import { lineAt } from '../text/source';
import { isValues, type Values } from '../text/values';
import type { Field } from '../yaml/field';
import { withEveryDigit, type Numeric } from './numbers';

/** `$contains: 1.50` asks a list for the number, and a text for the characters as typed, which "1.55" does not hold. */
export class TypedNumber {
  constructor(
    readonly value: Numeric,
    private readonly text: string,
  ) {}

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** A copy of what a field expects, in which numbers keep every digit, and those of `$contains` their spelling. */
export function withTypedNumbers(expected: unknown, field: Field | undefined): unknown {
  if (Array.isArray(expected)) return expected.map((item, index) => withTypedNumbers(item, field?.get(index)));
  if (isValues(expected))
    return Object.fromEntries(
      Object.entries(expected).map(([key, each]) => [key, withTypedNumbers(each, field?.get(key))]),
    );
  if (typeof expected !== 'number' || !field) return expected;
  const text = typedTextOf(field) ?? '';
  const number = withEveryDigit(expected, text);
  return field.key === '$contains' && text !== String(expected) ? new TypedNumber(number, text) : number;
}

/** `Field.text`, also of a number that an alias or a merge key brings in. */
export function typedTextOf(field: Field): string | undefined {
  const text = typeof field.value === 'number' && !isScalar(field.node) ? readAsText(field) : undefined;
  return typeof text === 'string' ? text : field.text;
}

function readAsText(field: Field): unknown {
  const { parent, key = '' } = field;
  return parent ? (readAsText(parent) as Values | undefined)?.[key] : documentAsText(field);
}

const documentAsText = memoize(({ source: { text }, location }: Field): unknown => {
  const written = text.slice(lineAt(text, location.start).start, location.end);
  return parseDocument(written, { schema: 'failsafe', merge: true, logLevel: 'error' }).toJS({ maxAliasCount: -1 });
});
