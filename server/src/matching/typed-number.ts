import { isValues } from '../text/values';
import type { Field } from '../yaml/field';

/** `$contains: 1.50` asks a list for the number, and a text for the characters as typed, which "1.55" does not hold. */
export class TypedNumber {
  constructor(
    readonly value: number,
    private readonly text: string,
  ) {}

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** A copy of what a field expects, in which the numbers that `$contains` asks for remember how they were typed. */
export function withTypedNumbers(expected: unknown, field: Field | undefined): unknown {
  if (Array.isArray(expected)) return expected.map((item, index) => withTypedNumbers(item, field?.get(index)));
  if (isValues(expected))
    return Object.fromEntries(
      Object.entries(expected).map(([key, each]) => [key, withTypedNumbers(each, field?.get(key))]),
    );
  const text = field?.key === '$contains' ? field.text : undefined;
  return typeof expected === 'number' && text && text !== String(expected) ? new TypedNumber(expected, text) : expected;
}
