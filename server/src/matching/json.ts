import { isInteger, LosslessNumber, parse } from 'lossless-json';
import type { Numeric } from '../text/values';
import { withEveryDigit } from './numbers';

/** `JSON.parse`, except that a whole number too long for a double becomes a `bigint`. */
export function fromJson(text: string): unknown {
  return read(text, Number);
}

/** The same, and a fraction keeps every digit too. */
export function fromExactJson(text: string): unknown {
  return read(text, (digits) => withEveryDigit(Number(digits), digits));
}

/** The same, and `1.0` stays a float, for a value that may be passed on to Python. */
export function fromSkillJson(text: string): unknown {
  const isWholeFloat = /\d\.0+\b/.test(text);
  return isWholeFloat
    ? read(text, (digits) => (digits === String(Number(digits)) ? Number(digits) : new LosslessNumber(digits)), true)
    : fromExactJson(text);
}

/** The value, where the text is JSON. */
export function tryJson(text: string, from = fromJson): { value: unknown } | undefined {
  try {
    return { value: from(text) };
  } catch {
    return undefined;
  }
}

/** A double holds any 15 digits, unless the exponent is extreme. */
export function mayHoldLongNumber(text: string): boolean {
  return /[\d.]{16}|\de[+-]?\d{3}/i.test(text);
}

function read(text: string, readFraction: (digits: string) => Numeric, needsDigits = mayHoldLongNumber(text)): unknown {
  // First, because it stops at once where a long text is not JSON.
  const value: unknown = JSON.parse(text);
  if (!needsDigits) return value;
  const parseNumber = (digits: string): Numeric =>
    isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : readFraction(digits);
  return parse(text, undefined, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}
