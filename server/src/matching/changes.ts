import { isNumeric, isValues } from '../text/values';
import type { FieldPath } from '../yaml/field';
import { isSameNumber } from './numbers';

export interface Change {
  path: FieldPath;
  /** Absent for an added field. */
  before?: unknown;
  /** Absent for a removed field. */
  after?: unknown;
}

/** Every place in which two results differ. Both are data: nothing in them is a matcher, and no field is extra. */
export function changesBetween(before: unknown, after: unknown, path: FieldPath = []): Change[] {
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    return before.flatMap((item, index) => changesBetween(item, after[index], [...path, index]));
  if (isValues(before) && isValues(after)) {
    const [old, current] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = new Set([...old.keys(), ...current.keys()]);
    return [...keys].flatMap((key) => changesBetween(old.get(key), current.get(key), [...path, key]));
  }
  const isSame = isNumeric(before) && isNumeric(after) ? isSameNumber(before, after) : before === after;
  return isSame ? [] : [{ path, before, after }];
}
