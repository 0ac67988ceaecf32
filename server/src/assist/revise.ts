import { differences } from '../matching/match';
import { withForwardSlashes, withScratch } from '../matching/scratch';
import { isMatcher } from '../skill/example-problems';
import { isNumeric, isValues, type Values } from '../text/values';
import type { FieldPath } from '../yaml/field';
import { anyValueLike, expectationOf, pinsAValue, type CallCircumstances } from './expectation';
import { isSameRow, pairItems } from './pair-items';
import { isInRow } from './volatile';

/** The expectation that is nearest to the author's and that `actual` meets. */
export function revise(expected: unknown, actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
  if (matches(expected, actual, circumstances)) return expected;
  if (isMatcher(expected)) {
    const revised = reviseMatcher(expected as Values, actual, path, circumstances);
    if (matches(revised, actual, circumstances)) return revised;
  } else if (isValues(expected) && isValues(actual)) {
    return reviseMap(expected, actual, path, circumstances);
  } else if (Array.isArray(expected) && Array.isArray(actual)) {
    return reviseList(expected, actual, path, circumstances);
  }
  // An author who compares a figure in a row, such as a log line's latency, knows it to be data.
  const isData = isInRow(path) && isNumeric(actual);
  return isData ? actual : expectAnew(actual, path, circumstances);
}

export function matches(expected: unknown, actual: unknown, { scratch }: CallCircumstances): boolean {
  return differences(withScratch(expected, scratch), withForwardSlashes(actual, scratch)).length === 0;
}

function expectAnew(actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
  const expected = expectationOf(actual, path, circumstances);
  return expected === undefined ? anyValueLike(actual) : expected;
}

function reviseMap(expected: Values, actual: Values, path: FieldPath, circumstances: CallCircumstances): Values {
  const kept = Object.entries(expected).flatMap(([key, value]) => {
    if (Object.hasOwn(actual, key)) return [[key, revise(value, actual[key], [...path, key], circumstances)] as const];
    return isValues(value) && value.$absent === true ? [[key, value] as const] : [];
  });
  const revised = Object.fromEntries(kept);
  if (kept.length === Object.keys(expected).length) return revised;
  // A field that is gone was probably renamed or replaced, so the example takes up those that it did not name.
  const all = expectationOf(actual, path, circumstances);
  return isValues(all) ? { ...revised, ...all, ...revised } : revised;
}

function reviseList(
  expected: unknown[],
  actual: unknown[],
  path: FieldPath,
  circumstances: CallCircumstances,
): unknown[] {
  // An item that has moved takes its expectation along.
  const pairs = pairItems(expected.length, actual.length, [
    (old, index) =>
      (old === index || pinsAValue(expected[old])) && matches(expected[old], actual[index], circumstances),
    (old, index) => isSameRow(expected[old], actual[index]),
  ]);
  return actual.map((item, index) => {
    // A new row is compared in the same fields as the row before it.
    const model = expected[pairs[index] ?? Math.min(index, expected.length - 1)];
    const hasModel = (pairs[index] ?? index) < expected.length || (isValues(model) && pinsAValue(model));
    return hasModel
      ? revise(model, item, [...path, index], circumstances)
      : expectAnew(item, [...path, index], circumstances);
  });
}

/** The same matcher with a new operand. A pattern or a substring has none that could be guessed. */
function reviseMatcher(matcher: Values, actual: unknown, path: FieldPath, circumstances: CallCircumstances): Values {
  const revised = { ...matcher };
  if ('$approx' in matcher && isNumeric(actual)) revised.$approx = actual;
  if ('$type' in matcher && !matches({ $type: matcher.$type }, actual, circumstances))
    Object.assign(revised, anyValueLike(actual));
  if ('$exact' in matcher) revised.$exact = completed(matcher.$exact, actual, path, circumstances);
  if (Array.isArray(matcher.$unordered) && Array.isArray(actual))
    revised.$unordered = reviseUnordered(matcher.$unordered, actual, path, circumstances);
  return revised;
}

/** Names every field of `actual`, at any depth. */
function completed(expected: unknown, actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
  const revised = revise(expected, actual, path, circumstances);
  if (isMatcher(revised) || !(isValues(actual) || Array.isArray(actual))) return revised;
  const parts = revised as Values;
  if (Array.isArray(actual)) return actual.map((item, at) => completed(parts[at], item, [...path, at], circumstances));
  const all = Object.entries(actual).map(([key, value]) => {
    const part = Object.hasOwn(parts, key) ? parts[key] : expectAnew(value, [...path, key], circumstances);
    return [key, completed(part, value, [...path, key], circumstances)];
  });
  return { ...parts, ...Object.fromEntries(all) };
}

/** Items that still have a partner stay where they are; the others make room for the new ones. */
function reviseUnordered(
  expected: unknown[],
  actual: unknown[],
  path: FieldPath,
  circumstances: CallCircumstances,
): unknown[] {
  const unpaired = [...actual];
  const hasPartner = expected.map((item) => {
    const index = unpaired.findIndex((each) => matches(item, each, circumstances));
    return index !== -1 && unpaired.splice(index, 1).length > 0;
  });
  const revised = expected.flatMap((item, index) => {
    if (hasPartner[index]) return [item];
    return unpaired.length > 0 ? [revise(item, unpaired.shift(), [...path, index], circumstances)] : [];
  });
  return [...revised, ...unpaired.map((item) => expectAnew(item, [...path, revised.length], circumstances))];
}
