import { LosslessNumber } from 'lossless-json';
import { asJsonNumber, isValues, withEveryDigit, type Numeric } from '../values';
import type { Field } from './field';

/**
 * A number that a double would print otherwise. Python tells `1.0` from `1`, a command line tells `1.10` from `1.1`,
 * and `$contains: 1.50` is not met by "1.55".
 */
class TypedNumber extends LosslessNumber {
  constructor(
    double: number,
    readonly text: string,
  ) {
    super(asJsonNumber(text) ?? String(double));
  }
}

/** A scalar as its author typed it. */
export function typedText(value: unknown): string {
  return value instanceof TypedNumber ? value.text : String(value);
}

/** A field's value for a call, in which each number stays as it was typed. */
export function typedValueOf(field: Field): unknown {
  return valueWith(field, (double, text) =>
    text !== String(double) && (Number.isFinite(double) || asJsonNumber(text)) ? new TypedNumber(double, text) : double,
  );
}

/** A field's value as `fromExactJson` would give it, so that the two can be compared: `1.0` is just 1. */
export function exactValueOf(field: Field): unknown {
  return valueWith(field, withEveryDigit);
}

function valueWith(field: Field, readNumber: (double: number, text: string) => Numeric): unknown {
  const { value, text = '' } = field;
  if (typeof value === 'number') return readNumber(value, text);
  if (Array.isArray(value)) return field.children().map((item) => valueWith(item, readNumber));
  if (!isValues(value)) return value;
  return Object.fromEntries(field.children().map((child) => [child.key, valueWith(child, readNumber)]));
}
