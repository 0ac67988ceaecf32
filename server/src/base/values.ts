import {
  compareNumber,
  isInteger,
  isLosslessNumber,
  LosslessNumber,
  parse,
  splitNumber,
  stringify,
} from 'lossless-json';

/** More than the smallest double has. */
const DECIMAL_PLACES = 400;

/** A map read from YAML or JSON. Whole numbers too long for a double are `bigint`s. */
export type Values = Record<string, unknown>;

export function isValues(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

/** A value's fields. One that is no map has none. */
export function valuesOf(value: unknown): Values {
  return isValues(value) ? value : {};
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
  return truncated(toJson(value), length);
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  return truncated(text.replace(/\s+/g, ' ').trim(), length);
}

/** At most `length` code points, the ellipsis included. */
function truncated(text: string, length: number): string {
  const characters = Array.from(text.slice(0, length * 2));
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** The start of a text, as it is written. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** White space does not count, because folding a long line adds or drops it. */
export function isSameText(a: string, b: string): boolean {
  return a.replace(/\s+/g, '') === b.replace(/\s+/g, '');
}

// Three readers of JSON. In each, a whole number too long for a double becomes a `bigint`; they differ on fractions.

/** For a JavaScript skill, which expects plain numbers. */
export function fromJson(text: string): unknown {
  return mayHoldLongNumber(text) ? parseWith(text, Number) : JSON.parse(text);
}

/** For comparing and showing: a fraction that a double cannot hold is a `LosslessNumber`. */
export function fromExactJson(text: string): unknown {
  return mayHoldLongNumber(text)
    ? parseWith(text, (digits) => withEveryDigit(Number(digits), digits))
    : JSON.parse(text);
}

/** For a value that may be passed on to Python: as `fromExactJson`, and `1.0` stays a float. */
export function fromSkillJson(text: string): unknown {
  if (!/\d\.0+\b/.test(text)) return fromExactJson(text);
  return parseWith(text, (digits) => (digits === String(Number(digits)) ? Number(digits) : new LosslessNumber(digits)));
}

/** The value, where the text is JSON. */
export function tryJson(text: string, from = fromExactJson): { value: unknown } | undefined {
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

function parseWith(text: string, readFraction: (digits: string) => Numeric): unknown {
  // The native parser rejects a long text that is not JSON at once, so it goes first.
  JSON.parse(text);
  const parseNumber = (digits: string): Numeric =>
    isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : readFraction(digits);
  return parse(text, undefined, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}

/** A decimal number as JSON writes it. YAML also allows `+1.` and `.5`. Undefined for `0x1f` or `.inf`. */
export function asJsonNumber(text: string): string | undefined {
  const [isDecimal, sign = '', whole, fraction = '', exponent = ''] =
    /^(?:\+|(-))?(\d*)(?:\.|(\.\d+))?(e[+-]?\d+)?$/i.exec(text) ?? [];
  return isDecimal && sign + `0${whole}`.replace(/^0+(?=\d)/, '') + fraction + exponent;
}

/** The double that was read from a text, unless it has lost some of the digits. */
export function withEveryDigit(double: number, text: string): Numeric {
  const digits = text !== String(double) && asJsonNumber(text);
  if (!digits) return double;
  const written = new LosslessNumber(digits);
  return Number.isFinite(double) && isSameNumber(double, written) ? double : written;
}

export function isSameNumber(a: Numeric, b: Numeric): boolean {
  return compareNumber(String(a), String(b)) === 0;
}

export function isWhole(number: Numeric): boolean {
  const { digits, exponent } = splitNumber(String(number));
  return digits.length <= exponent + 1;
}

export function isWithin(a: Numeric, b: Numeric, distance: Numeric): boolean {
  if (![a, b, distance].every((each) => Number.isFinite(doubleOf(each)))) return false;
  const gap = fixedPoint(a) - fixedPoint(b);
  return (gap < 0n ? -gap : gap) <= fixedPoint(distance);
}

export function doubleOf(number: Numeric): number {
  return Number(String(number));
}

/** For code that looks at a scalar's `typeof`. */
export function withRoundedFraction(value: unknown): unknown {
  return isLosslessNumber(value) ? doubleOf(value) : value;
}

function fixedPoint(number: Numeric): bigint {
  const { sign, digits, exponent } = splitNumber(String(number));
  const length = Math.max(0, exponent + 1 + DECIMAL_PLACES);
  return BigInt(`${sign}0${digits.padEnd(length, '0').slice(0, length)}`);
}

/** A text on one line. The pattern `\s*\n\s*` would take quadratic time over a long run of spaces. */
export function unwrapped(text: string): string {
  return text.replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
}
