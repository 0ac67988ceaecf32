// JavaScript reads 1.0 as 1 and 1.10 as 1.1, but Python and a command line tell them apart. So a value travels with
// its spelling: a tree of the same shape that holds each number as it was written.
import { isNumber, LosslessNumber, parse } from 'lossless-json';
import { isValues } from '../text/values';
import type { Field } from '../yaml/field';

export type Spelling = unknown;

export function spellingOf(field: Field | undefined): Spelling {
  if (typeof field?.value !== 'object') return field?.text;
  return Object.fromEntries(field.children().map((child) => [child.key, spellingOf(child)]));
}

/** Only where the text holds a whole number written as a float. */
export function spellingOfJson(text: string): Spelling {
  if (!/\d\.0\b/.test(text)) return undefined;
  return parse(text, undefined, { parseNumber: String, onDuplicateKey: ({ newValue }) => newValue });
}

export function spellingAt(spelling: Spelling, key: string | number): Spelling {
  return typeof spelling === 'object' && spelling !== null ? Reflect.get(spelling, key) : undefined;
}

export function spelt(value: unknown, spelling: Spelling): string {
  return typeof value === 'number' && typeof spelling === 'string' && Number(spelling) === value
    ? spelling
    : String(value);
}

/** A copy that is only for `toJson`, which then writes each number as it was spelt. */
export function respelt<Value>(value: Value, spelling: Spelling): Value {
  if (spelling === undefined) return value;
  if (Array.isArray(value))
    return value.map((item: unknown, index) => respelt(item, spellingAt(spelling, index))) as Value;
  if (isValues(value)) {
    const entries = Object.entries(value).map(([key, each]) => [key, respelt(each, spellingAt(spelling, key))]);
    return Object.fromEntries(entries) as Value;
  }
  const text = typeof value === 'number' ? spelt(value, spelling) : '';
  return isNumber(text) ? (new LosslessNumber(text) as Value) : value;
}
