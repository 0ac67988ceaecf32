import { isValues } from '../text/values';
import type { Field } from '../yaml/field';
import { withEveryDigit } from './numbers';

/** A copy of a field's value in which numbers keep every digit. */
export function withLongFractions(value: unknown, field: Field | undefined): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withLongFractions(item, field?.get(index)));
  if (isValues(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, withLongFractions(each, field?.get(key))]),
    );
  return typeof value === 'number' && field ? withEveryDigit(value, field.text ?? '') : value;
}
