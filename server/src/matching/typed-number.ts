import { isValues, type Numeric } from '../text/values';
import type { Field } from '../yaml/field';
import { withEveryDigit } from './numbers';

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

/** A copy of a field's value in which numbers keep every digit. */
export function withLongFractions(value: unknown, field: Field | undefined): unknown {
  return mapNumbers(value, field, withEveryDigit);
}

/** The same for what a field expects, where the numbers of `$contains` also keep their spelling. */
export function withTypedNumbers(expected: unknown, field: Field | undefined): unknown {
  return mapNumbers(expected, field, (double, text, key) => {
    const number = withEveryDigit(double, text);
    return key === '$contains' && text !== String(double) ? new TypedNumber(number, text) : number;
  });
}

function mapNumbers(
  value: unknown,
  field: Field | undefined,
  change: (double: number, text: string, key: Field['key']) => unknown,
): unknown {
  if (Array.isArray(value)) return value.map((item, index) => mapNumbers(item, field?.get(index), change));
  if (isValues(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, mapNumbers(each, field?.get(key), change)]),
    );
  return typeof value === 'number' && field ? change(value, field.text ?? '', field.key) : value;
}
