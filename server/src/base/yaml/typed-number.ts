import { LosslessNumber } from 'lossless-json';
import { isValues, withEveryDigit } from '../values';
import type { Field } from './field';

/** As YAML writes one, so also `+1.` and `.5`. */
const DECIMAL = /^(?:\+|(-))?(\d*)(?:\.|(\.\d+))?(e[+-]?\d+)?$/i;

/**
 * A number that a double would print otherwise. Python tells `1.0` from `1`, a command line tells `1.10` from `1.1`,
 * and `$contains: 1.50` is not met by "1.55".
 */
class TypedNumber extends LosslessNumber {
  constructor(
    double: number,
    readonly text: string,
  ) {
    const [isDecimal, sign = '', whole, fraction = '', exponent = ''] = DECIMAL.exec(text) ?? [];
    super(isDecimal ? sign + `0${whole}`.replace(/^0+(?=\d)/, '') + fraction + exponent : String(double));
  }
}

/** A scalar as its author typed it. */
export function typedText(value: unknown): string {
  return value instanceof TypedNumber ? value.text : String(value);
}

/** A field's value, in which each number keeps its digits. */
export function typedValueOf(field: Field): unknown {
  const { value, text = '' } = field;
  if (Array.isArray(value)) return field.children().map(typedValueOf);
  if (isValues(value)) return Object.fromEntries(field.children().map((child) => [child.key, typedValueOf(child)]));
  const isTyped = typeof value === 'number' && text !== String(value) && (Number.isFinite(value) || DECIMAL.test(text));
  return isTyped ? new TypedNumber(value, text) : value;
}

/** A copy of a field's value in which numbers keep every digit. */
export function withLongFractions(value: unknown, field: Field | undefined): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withLongFractions(item, field?.get(index)));
  if (isValues(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, withLongFractions(each, field?.get(key))]),
    );
  return typeof value === 'number' && field ? withEveryDigit(value, field.text ?? '') : value;
}
