// What to expect of a value, given two runs of the same call.
import { diffArrays } from 'diff';
import { MASK } from '../base/secrets';
import { isValues, toJson, type Values } from '../base/values';
import type { FieldPath } from '../base/yaml/field';
import { withScratch } from '../library/scratch';
import { childPath, differences } from '../testing/match';
import { anyValueLike, expectationOf, type CallCircumstances } from './expectation';

/** A number, a time or an id is one word, so that no digit stays because two runs happened to share it. */
const WORD = /[\w.:+/-]+|./gsu;
const DATE_PART = String.raw`(?:\d+|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6})`;
const DATE_AT_END = new RegExp(String.raw`(?:${DATE_PART}[ ,.年月日]{1,3}){1,3}$`);
const DATE_AT_START = new RegExp(String.raw`^(?:[ ,.年月日]{1,3}${DATE_PART}){1,3}`);
const MOST_CHANGED_LINES = 1000;

interface SteadyExpectation {
  /** Undefined where nothing of the value will last. */
  expected: unknown;
  /** The fields that are left out, in whole or in part. The empty text is the value itself. */
  leftOut: string[];
}

export function steadyExpectationOf(
  first: unknown,
  second: unknown,
  circumstances: CallCircumstances,
): SteadyExpectation {
  const varying = new Set<string>();
  const matches = (expected: unknown, actual: unknown): boolean =>
    differences(withScratch(expected, circumstances.scratch), actual).length === 0;

  function loosen(expected: unknown, one: unknown, other: unknown, path: FieldPath): unknown {
    const column = columnOf(path);
    const instead = (looser?: unknown): unknown => (varying.add(column), looser);
    if (expected === undefined) return instead();
    if (Array.isArray(expected) && Array.isArray(one)) {
      if (!Array.isArray(other) || other.length !== one.length) return instead();
      if (!matches(expected, other) && matches({ $unordered: expected }, other)) return { $unordered: expected };
      return expected.map((item, index) => {
        const looser = loosen(item, one[index], other[index], [...path, index]);
        return looser === undefined ? anyValueLike(one[index]) : looser;
      });
    }
    if (isValues(expected) && isValues(one) && !('$type' in expected)) {
      if (!isValues(other)) return instead();
      const own = (values: Values, key: string): unknown => (Object.hasOwn(values, key) ? values[key] : undefined);
      const fields = Object.keys(one)
        .map((key) => [key, loosen(own(expected, key), one[key], own(other, key), [...path, key])])
        .filter(([, looser]) => looser !== undefined);
      return fields.length > 0 || Object.keys(one).length === 0 ? Object.fromEntries(fields) : undefined;
    }
    if (typeof one !== 'string' || typeof other !== 'string')
      return varying.has(column) || !matches(expected, other) ? instead() : expected;
    if (matches(expected, other)) return typeof expected === 'string' ? expected : instead(expected);
    const lines = one.split('\n');
    if (typeof expected === 'string' && toJson(lines.toSorted()) === toJson(other.split('\n').toSorted()))
      return { $all: [...new Set(expected.split('\n'))].filter(Boolean).map((line) => ({ $contains: line })) };
    return instead(expectationOf(withGaps(one, other), path, circumstances));
  }

  // A field that varies in one row varies in all of them, even where two runs agreed. The first pass finds those.
  const fromOneRun = expectationOf(first, [], circumstances);
  loosen(fromOneRun, first, second, []);
  return { expected: loosen(fromOneRun, first, second, []), leftOut: [...varying] };
}

function columnOf(path: FieldPath): string {
  return path.reduce<string>((column, key) => (typeof key === 'number' ? `${column}[]` : childPath(column, key)), '');
}

/** The first text, with a mask wherever the second differs. */
function withGaps(first: string, second: string): string {
  const blocks = diffArrays(first.split('\n'), second.split('\n'), { maxEditLength: MOST_CHANGED_LINES });
  if (!blocks) return MASK;
  const lines = blocks.flatMap(({ added, removed, value }, index) => {
    const partners = blocks[index + 1]?.added ? blocks[index + 1]?.value : undefined;
    if (removed && partners?.length === value.length) return value.map((line, at) => withGap(line, partners[at] ?? ''));
    if (added && blocks[index - 1]?.removed) return [];
    // Lines that come and go take their line ending along.
    return added || removed ? ['\0'] : value;
  });
  return lines.join('\n').replace(/\n?\0\n?/g, MASK);
}

/** One gap a line, from the first word that differs to the last. Where a day differs, its month and year go too. */
function withGap(line: string, partner: string): string {
  const [words, others] = [line.match(WORD) ?? [], partner.match(WORD) ?? []];
  const shortest = Math.min(words.length, others.length);
  let [start, end] = [0, 0];
  while (start < shortest && words[start] === others[start]) start++;
  while (end < shortest - start && words.at(-end - 1) === others.at(-end - 1)) end++;
  const [head, tail] = [words.slice(0, start).join(''), words.slice(words.length - end).join('')];
  return head.replace(DATE_AT_END, '') + MASK + tail.replace(DATE_AT_START, '');
}
