import { isInteger, parse } from 'lossless-json';

/** `JSON.parse`, except that a whole number too long for a double becomes a `bigint`. */
export function fromJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return parse(text, undefined, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}

function parseNumber(digits: string): number | bigint {
  return isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);
}

/** The value, where the text is JSON. */
export function tryJson(text: string): { value: unknown } | undefined {
  try {
    return { value: fromJson(text) };
  } catch {
    return undefined;
  }
}
