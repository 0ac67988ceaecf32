import { compareNumber, isLosslessNumber, LosslessNumber, splitNumber } from 'lossless-json';
import type { Numeric } from '../text/values';

/** As JSON or YAML writes one, so also `+1.` and `.5`. */
const DECIMAL = /^(?:\+|(-))?(\d*)(?:\.|(\.\d+))?(e[+-]?\d+)?$/i;
/** More than the smallest double has. */
const DECIMAL_PLACES = 400;

/** The double that was read from a text, unless it has lost some of the digits. */
export function withEveryDigit(double: number, text: string): Numeric {
  const parts = text === String(double) ? null : DECIMAL.exec(text);
  if (!parts) return double;
  const [, sign = '', whole, fraction = '', exponent = ''] = parts;
  const written = new LosslessNumber(sign + `0${whole}`.replace(/^0+(?=\d)/, '') + fraction + exponent);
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
