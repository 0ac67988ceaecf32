import { t } from '@vscode/l10n';
import { lazy } from '../base/memoize';
import { authorPattern } from '../base/patterns';
import {
  doubleOf,
  isNumeric,
  isSameNumber,
  isScalar,
  isValues,
  isWhole,
  isWithin,
  preview,
  toJson,
  type Numeric,
  type Values,
} from '../base/values';
import { typedText } from '../base/yaml/typed-number';
import { readStandardOutput } from '../execution/standard-output';
import { isMatcher, MATCHER_KEYS } from '../library/example-problems';
import type { Difference } from '../protocol/results';

const RELATIVE_TOLERANCE = 1e-6;
const TOLERANCE_AT_ZERO = 1e-12;
const MOST_ROUNDING = 1e-4;
const SHARED_CHARACTERS = 20;

interface Place {
  path: string;
  /** Inside `$exact`, where an extra field is a difference. */
  isExact: boolean;
}

/**
 * Where a value departs from what an example expects; empty if it matches. An `actual` of `undefined` is a missing
 * field. Throws a PatternTimeout for a `$regex` that would backtrack for ever.
 */
export function differences(expected: unknown, actual: unknown, path = ''): Difference[] {
  return compare(expected, actual, { path, isExact: false });
}

/** False for an expectation, such as `{data: {}}`, that says nothing of any value. */
export function comparesSomething(expected: unknown): boolean {
  if (!isValues(expected)) return expected !== undefined;
  if (!isMatcher(expected)) return Object.values(expected).some(comparesSomething);
  return Object.entries(expected).some(([name, operand]) => {
    if (name === '$all') return [operand].flat().some(comparesSomething);
    if (name === '$any') return [operand].flat().every(comparesSomething);
    return operand !== '' || name === '$exact' || name === '$not';
  });
}

/** An expectation, and all that `$all`, `$any` and `$not` apply to the same value. */
export function branchesOf(expected: unknown): unknown[] {
  if (!isValues(expected) || !isMatcher(expected)) return [expected];
  const { $all = [], $any = [], $not } = expected;
  return [expected, ...[$all, $any, $not === undefined ? [] : [$not]].flat().flatMap(branchesOf)];
}

/** Such a branch is about bytes, and is checked in files/expected-files.ts. */
export function namesFile(branch: unknown): boolean {
  return isValues(branch) && '$file' in branch;
}

/** Changes the expected text, also where `$all`, `$any` or `$not` holds it. */
export function mapExpectedText(expected: unknown, change: (text: string) => unknown): unknown {
  if (typeof expected === 'string') return change(expected);
  if (!isValues(expected) || !isMatcher(expected)) return expected;
  const entries = Object.entries(expected).map(([name, operand]) => {
    if (name === '$not') return [name, mapExpectedText(operand, change)];
    const isList = (name === '$all' || name === '$any') && Array.isArray(operand);
    return [name, isList ? operand.map((each) => mapExpectedText(each, change)) : operand];
  });
  return Object.fromEntries(entries);
}

/** Text is expected of all that a script prints, and anything else of `value`, the JSON at its end. */
export function expectsText(expected: unknown, value: unknown, printed?: string): boolean {
  // In a list `$contains` seeks an item, but the lines before a list must not hide text that is ruled out.
  const log = lazy(() => readStandardOutput(printed as string).log);
  const isInLog = (branch: unknown): boolean =>
    printed !== undefined && isValues(branch) && isScalar(branch.$contains) && contains(log(), branch.$contains);
  return branchesOf(expected).some((branch) => {
    if (!isValues(branch) || !isMatcher(branch)) return typeof branch === 'string';
    const seeksText = '$contains' in branch && isScalar(branch.$contains) && !Array.isArray(value);
    return (
      seeksText || '$regex' in branch || typeof branch.$exact === 'string' || branchesOf(branch.$not).some(isInLog)
    );
  });
}

export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  if (!/^[\p{ID_Continue}$]+$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

export function difference(path: string, expected: unknown, actual: unknown, message: string): Difference {
  return {
    path: path || 'result',
    expected: expected === undefined ? undefined : toJson(expected),
    actual: actual === undefined ? undefined : toJson(actual),
    message,
  };
}

function compare(expected: unknown, actual: unknown, place: Place): Difference[] {
  const differs = (message: string): Difference[] => [difference(place.path, expected, actual, message)];
  const matcher = isValues(expected) && isMatcher(expected) ? expected : undefined;
  if (matcher?.$absent === true && actual !== undefined) return [unexpected(place.path, actual)];
  if (actual === undefined)
    return mayBeMissing(expected) ? [] : differs(t('Expected {0}, but it is missing.', preview(expected)));
  if (matcher) return compareWithMatcher(matcher, actual, place);
  if (Array.isArray(expected) && Array.isArray(actual)) {
    if (expected.length !== actual.length) return differs(wrongLength(expected, actual));
    return expected.flatMap((item, index) => compare(item, actual[index], inside(place, index)));
  }
  if (isValues(expected) && isValues(actual)) return compareFields(expected, actual, place);
  if (isSameScalar(expected, actual)) return [];
  return differs(mismatch(expected, actual));
}

/** Only `$absent: true` allows a field to be missing. If `$not` did, it would pass on a mistyped name. */
function mayBeMissing(expected: unknown): boolean {
  if (!isValues(expected) || !isMatcher(expected)) return false;
  return Object.entries(expected).every(([name, operand]) => {
    if (!Array.isArray(operand) || operand.length === 0) return name === '$absent' && operand === true;
    return name === '$any' ? operand.some(mayBeMissing) : name === '$all' && operand.every(mayBeMissing);
  });
}

function compareFields(expected: Values, actual: Values, place: Place): Difference[] {
  const own = (key: string): unknown => (Object.hasOwn(actual, key) ? actual[key] : undefined);
  const extra = place.isExact ? Object.keys(actual).filter((key) => !Object.hasOwn(expected, key)) : [];
  return [
    ...Object.entries(expected).flatMap(([key, value]) => compare(value, own(key), inside(place, key))),
    ...extra.map((key) => unexpected(childPath(place.path, key), actual[key])),
  ];
}

function compareWithMatcher(matcher: Values, actual: unknown, place: Place): Difference[] {
  const faults = Object.keys(matcher).flatMap((name) => matcherFault(name, matcher, actual, place) ?? []);
  return [
    ...faults.slice(0, 1).map((message) => difference(place.path, matcher, actual, message)),
    ...('$exact' in matcher ? compare(matcher.$exact, actual, { ...place, isExact: true }) : []),
    ...(Array.isArray(matcher.$all) ? matcher.$all.flatMap((each) => compare(each, actual, place)) : []),
  ];
}

function matcherFault(name: string, matcher: Values, actual: unknown, place: Place): string | undefined {
  const operand = matcher[name];
  switch (name) {
    case '$regex':
      return typeof actual === 'string' && authorPattern(String(operand)).test(actual)
        ? undefined
        : t('Expected text that matches /{0}/, but got {1}.', String(operand), preview(actual));
    case '$contains':
      return contains(actual, operand)
        ? undefined
        : t('Expected it to contain {0}, but got {1}.', preview(operand), preview(actual));
    case '$approx':
      return isNumeric(actual) && isClose(actual, operand as Numeric, matcher.$within as Numeric | undefined)
        ? undefined
        : t('Expected about {0}, but got {1}.', preview(operand), preview(actual));
    case '$type':
      return hasType(actual, String(operand))
        ? undefined
        : t('Expected the type {0}, but got {1}.', String(operand), preview(actual));
    case '$unordered':
      return unorderedFault(operand as unknown[], actual, place);
    case '$all':
      return Array.isArray(operand) && operand.length > 0
        ? undefined
        : t('Expected a list, but got {0}.', preview(operand));
    case '$any':
      return Array.isArray(operand) && operand.some((each) => compare(each, actual, place).length === 0)
        ? undefined
        : t('Expected one of {0}, but got {1}.', preview(operand), preview(actual));
    case '$not':
      if (!isComparable(operand, actual))
        return t('{0} cannot be compared with {1}, so $not says nothing of it.', preview(operand), preview(actual));
      return compare(operand, actual, place).length > 0
        ? undefined
        : t('Expected anything but {0}, but got {1}.', preview(operand), preview(actual));
    case '$absent':
    case '$exact':
    case '$within':
      return undefined;
    default:
      return t('Unknown key {0}.', name);
  }
}

/** Whether a value is of the kind that an expectation is about. No list matches a `$regex`, whatever it holds. */
function isComparable(expected: unknown, actual: unknown): boolean {
  if (actual === undefined) return branchesOf(expected).some((branch) => isValues(branch) && '$absent' in branch);
  if (Array.isArray(expected)) return Array.isArray(actual);
  if (!isValues(expected))
    return (
      expected === null ||
      actual === null ||
      (isNumeric(expected) ? isNumeric(actual) : typeof expected === typeof actual)
    );
  return Object.entries(expected).every(([name, operand]) => {
    if (!isMatcher(expected))
      return isValues(actual) && isComparable(operand, Object.hasOwn(actual, name) ? actual[name] : undefined);
    switch (name) {
      case '$regex':
        return typeof actual === 'string';
      case '$contains':
        if (!Array.isArray(actual)) return typeof actual === 'string' && isScalar(operand);
        return actual.length === 0 || actual.some((item) => isComparable(operand, item));
      case '$approx':
        return isNumeric(actual);
      case '$unordered':
        return Array.isArray(actual);
      case '$file':
        return false;
      case '$exact':
      case '$not':
        return isComparable(operand, actual);
      case '$all':
      case '$any':
        return Array.isArray(operand) && operand.length > 0 && operand.every((each) => isComparable(each, actual));
      default:
        return MATCHER_KEYS.includes(name);
    }
  });
}

function contains(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(actual)) return actual.some((item) => differences(wanted, item).length === 0);
  return typeof actual === 'string' && isScalar(wanted) && actual.includes(typedText(wanted));
}

function isClose(actual: Numeric, wanted: Numeric, within: Numeric | undefined): boolean {
  const size = Math.abs(doubleOf(wanted));
  if (within === undefined) return isWithin(actual, wanted, size * RELATIVE_TOLERANCE || TOLERANCE_AT_ZERO);
  const distance = doubleOf(within);
  // As floats, 0.1 + 0.2 is a little more than 0.1 from 0.2. A long number earns no more than a sliver of the distance.
  const rounding = Math.min(Number.EPSILON * (size + distance), distance * MOST_ROUNDING);
  return isWithin(actual, wanted, distance + rounding);
}

function hasType(value: unknown, type: string): boolean {
  if (isNumeric(value)) return type === 'number' || (type === 'integer' && isWhole(value));
  return type === (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
}

function unorderedFault(wanted: unknown[], actual: unknown, place: Place): string | undefined {
  if (!Array.isArray(actual)) return t('Expected a list, but got {0}.', preview(actual));
  if (wanted.length !== actual.length) return wrongLength(wanted, actual);
  const [first] = unpaired(
    wanted,
    actual,
    (item, candidate) => mayMatch(item, candidate) && compare(item, candidate, place).length === 0,
  );
  return first === undefined ? undefined : t('No item of the list matches {0}.', preview(wanted[first]));
}

/** Rules out most pairs without the cost of wording their differences. */
function mayMatch(expected: unknown, actual: unknown): boolean {
  if (!isValues(expected) && !Array.isArray(expected)) return isSameScalar(expected, actual);
  return Object.entries(expected).every(
    ([key, value]) => key.startsWith('$') || mayMatch(value, (actual as Values | undefined)?.[key]),
  );
}

/** Numbers are compared by their digits, never through a double. */
function isSameScalar(expected: unknown, actual: unknown): boolean {
  // JSON has no NaN or Infinity, so a result holds them as text.
  if (typeof expected === 'number' && !Number.isFinite(expected)) return String(expected) === actual;
  if (typeof expected === typeof actual && typeof actual !== 'object') return expected === actual;
  return isNumeric(expected) && isNumeric(actual) ? isSameNumber(expected, actual) : expected === actual;
}

function mismatch(expected: unknown, actual: unknown): string {
  const isUnquoted = isNumeric(expected) && typeof actual === 'string' && actual.trim() !== '';
  if (isUnquoted && Number(actual) === doubleOf(expected))
    return t(
      'Expected the number {0}, but got the text {1}. If it is text, quote it.',
      preview(expected),
      preview(actual),
    );
  const [wanted, got] =
    typeof expected === 'string' && typeof actual === 'string' ? whereTheyPart(expected, actual) : [expected, actual];
  return t('Expected {0}, but got {1}.', preview(wanted), preview(got));
}

/** Two texts without most of a long beginning that they share. */
export function whereTheyPart(a: string, b: string): [string, string] {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  if (shared <= SHARED_CHARACTERS * 2) return [a, b];
  // Never from the second half of an emoji.
  const from = (text: string): string => `…${text.slice(shared - SHARED_CHARACTERS).replace(/^\p{Cs}/u, '')}`;
  return [from(a), from(b)];
}

function wrongLength(expected: unknown[], actual: unknown[]): string {
  return t('Expected a list of {0}, but got a list of {1}.', expected.length, actual.length);
}

function unexpected(path: string, actual: unknown): Difference {
  return difference(path, undefined, actual, t('Expected nothing here, but got {0}.', preview(actual)));
}

function inside(place: Place, key: string | number): Place {
  return { ...place, path: childPath(place.path, key) };
}

/**
 * Gives as many wanted items as possible a candidate of their own, and returns the indexes of those left without.
 * Taking the first fit is not enough: a loose expectation could use up the only item that fits a strict one.
 */
function unpaired<Item>(
  wanted: readonly Item[],
  candidates: readonly Item[],
  fits: (item: Item, candidate: Item) => boolean,
): number[] {
  const holders = new Map<number, Item>();
  const pair = (item: Item, tried: Set<number>): boolean => {
    const isFree = (candidate: Item, index: number): boolean => !holders.has(index) && fits(item, candidate);
    const canBeFreed = (candidate: Item, index: number): boolean =>
      holders.has(index) &&
      !tried.has(index) &&
      fits(item, candidate) &&
      pair(holders.get(index) as Item, tried.add(index));
    const free = candidates.findIndex(isFree);
    const found = free === -1 ? candidates.findIndex(canBeFreed) : free;
    if (found !== -1) holders.set(found, item);
    return found !== -1;
  };
  return wanted.flatMap((item, index) => (pair(item, new Set()) ? [] : [index]));
}
