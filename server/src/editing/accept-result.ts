import { t } from '@vscode/l10n';
import { isNode, visit } from 'yaml';
import type { Proposal, TextEdit } from '../base/changes';
import type { Environment } from '../base/secrets';
import { fromExactJson, isNumeric, isValues, tryJson, type Values } from '../base/values';
import type { Field, FieldPath } from '../base/yaml/field';
import { withLongFractions } from '../base/yaml/typed-number';
import { isMatcher } from '../library/example-problems';
import type { Example } from '../library/examples';
import { withForwardSlashes, withScratch } from '../library/scratch';
import type { Skill } from '../library/skill';
import type { ObservedCall } from '../protocol/authoring';
import { differences, expectsText } from '../testing/match';
import { isInRow } from '../testing/volatile';
import {
  anyValueLike,
  circumstancesOf,
  expectationOf,
  pinsAValue,
  whyUnfit,
  type CallCircumstances,
} from './expectation';
import { CommentInBrackets, isSameRow, pairItems, rewrite } from './rewrite';

/** Makes a failing example expect what the call gave, changing only what differs. */
export function acceptResult(skill: Skill, example: Example, report: ObservedCall, environment: Environment): Proposal {
  const { field } = example;
  if (!field || !isValues(field.value)) return { refusal: t('This example cannot be read. Fix it first.') };
  const written = withLongFractions(field.value, field) as Values;
  const { result, outputs, exit, stderr: _stderr, ...input } = written;
  const unfit = whyUnfit(report, exit);
  if (unfit) return unfit;
  const circumstances = circumstancesOf(skill, input, report, environment);
  const value = report.result === undefined ? null : fromExactJson(report.result);
  const returned = report.printed !== undefined && expectsText(result, value) ? report.printed : value;
  // A script's text has lost its last line ending, which a YAML block keeps.
  const actual =
    report.exitCode !== undefined && typeof returned === 'string' && result === `${returned}\n` ? result : returned;

  const accepted = { ...written };
  if (result !== undefined) accepted.result = revise(result, actual, [], circumstances);
  if (isValues(outputs)) accepted.outputs = reviseOutputs(outputs, report.outputs ?? {}, circumstances);
  if (exit !== undefined) accepted.exit = report.exitCode ?? 0;

  const edits = tryRewrite(field, accepted);
  if (!edits) return { refusal: t('A comment between brackets would end up beside another value. Edit it by hand.') };
  if (edits.length === 0) return { refusal: t('The result is not what fails in this example. Edit it by hand.') };
  const isWeakened = (key: string): boolean => pinsAValue(field.get(key)?.value) && !pinsAValue(accepted[key]);
  const stillDiffers = result !== undefined && !matches(accepted.result, actual, circumstances);
  if (isWeakened('result') || isWeakened('outputs') || stillDiffers)
    return { refusal: t('The new result has no lasting value to compare. Edit the example by hand.') };
  if (changesSharedValue(field, edits))
    return { refusal: t('Other examples may share this value through a YAML anchor. Edit it by hand.') };
  return { changes: { edits } };
}

function tryRewrite(field: Field, value: Values): TextEdit[] | undefined {
  try {
    return rewrite(field, value);
  } catch (error) {
    if (error instanceof CommentInBrackets) return undefined;
    throw error;
  }
}

function reviseOutputs(expected: Values, written: Record<string, string>, circumstances: CallCircumstances): Values {
  const entries = Object.entries(expected).map(([name, content]) => {
    const text = Object.hasOwn(written, name) ? written[name]?.replaceAll('\r\n', '\n') : undefined;
    if (text === undefined || matches(content, text, circumstances)) return [name, content];
    // A file of which something structured is expected is read as JSON.
    const actual = typeof content === 'string' ? text : (tryJson(text, fromExactJson)?.value ?? text);
    return [name, revise(content, actual, [], circumstances)];
  });
  return Object.fromEntries(entries);
}

function changesSharedValue({ node, source }: Field, edits: TextEdit[]): boolean {
  let isShared = !node;
  visit(node ?? null, (_, each) => {
    if (!isNode(each) || !each.anchor || !source.text.includes(`*${each.anchor}`)) return;
    const [start = 0, , end = 0] = each.range ?? [];
    isShared ||= edits.some((edit) => edit.start < end && start < edit.end + 1);
  });
  return isShared;
}

/** The expectation that is nearest to the author's and that `actual` meets. */
function revise(expected: unknown, actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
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

function matches(expected: unknown, actual: unknown, { scratch }: CallCircumstances): boolean {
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
