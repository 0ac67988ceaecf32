import { isLosslessNumber, stringify, type LosslessNumber } from 'lossless-json';

/** A map read from YAML or JSON. Whole numbers too long for a double are `bigint`s. */
export type Values = Record<string, unknown>;

export function isValues(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

/** A number as it was written. A fraction that no double is printed as is a `LosslessNumber`. */
export type Numeric = number | bigint | LosslessNumber;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || typeof value === 'bigint' || isLosslessNumber(value);
}

/** Text, a number or a boolean. */
export function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || isNumeric(value);
}

/** JSON that keeps every digit of a `bigint`. */
export function toJson(value: unknown, indent?: number): string {
  return stringify(value, undefined, indent) ?? 'null';
}

/** A value on one short line, for a message. */
export function preview(value: unknown, length = 60): string {
  const characters = Array.from(toJson(value).slice(0, length * 2));
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** White space does not count, because folding a long line adds or drops it. */
export function isSameText(a: string, b: string): boolean {
  return a.replace(/\s+/g, '') === b.replace(/\s+/g, '');
}
