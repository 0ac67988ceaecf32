import { t } from '@vscode/l10n';
import { isNode, visit } from 'yaml';
import type { FileCopy, Proposal, Refusal, TextEdit } from '../base/changes';
import type { Environment } from '../base/secrets';
import { fromExactJson, isNumeric, isValues, tryJson, type Values } from '../base/values';
import type { Field, FieldPath } from '../base/yaml/field';
import { exactValueOf } from '../base/yaml/typed-number';
import { isErrorAnswer } from '../execution/call';
import { MATERIAL } from '../library/cases/cases';
import { entryOf } from '../library/entry';
import { isMatcher } from '../library/example-problems';
import { examplesOf, type Example } from '../library/examples';
import { nameInScratch, withForwardSlashes, withScratch } from '../library/scratch';
import type { Skill } from '../library/skill';
import type { ObservedCall } from '../protocol/authoring';
import { isInside, relative } from '../protocol/paths';
import type { CallReport, Difference } from '../protocol/results';
import { branchesOf, childPath, differences, expectsText, namesFile } from '../testing/match';
import { outputPair } from '../testing/verdict';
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

type AcceptedCall = ObservedCall & Pick<CallReport, 'files' | 'unkeptFiles'>;

/**
 * Makes a failing example expect what the call gave, changing only what differs. To replace a `$file`, it needs the
 * verdict's differences, and a call whose files were kept.
 */
export function acceptResult(
  skill: Skill,
  example: Example,
  report: AcceptedCall,
  environment: Environment,
  found: Difference[] = [],
): Proposal {
  const { field } = example;
  if (!field || !isValues(field.value)) return { refusal: t('This example cannot be read. Fix it first.') };
  const written = exactValueOf(field) as Values;
  const { result, outputs, exit, stderr: _stderr, ...input } = written;
  const unfit = whyUnfit(report, exit);
  if (unfit) return unfit;
  const copies = copiesFor(skill, example, report, found);
  if ('refusal' in copies) return copies;
  const reviser = new Reviser(circumstancesOf(skill, input, report, environment));
  const value = report.result === undefined ? null : fromExactJson(report.result);
  const returned = report.printed !== undefined && expectsText(result, value, report.printed) ? report.printed : value;
  // A script's text has lost its last line ending, which a YAML block keeps.
  const actual =
    report.exitCode !== undefined && typeof returned === 'string' && branchesOf(result).includes(`${returned}\n`)
      ? `${returned}\n`
      : returned;

  const accepted = { ...written };
  if (result !== undefined) accepted.result = reviser.revise(result, actual, []);
  if (isValues(outputs)) accepted.outputs = reviser.reviseOutputs(outputs, report.outputs ?? {});
  if (exit !== undefined) accepted.exit = report.exitCode ?? 0;

  const edits = tryRewrite(field, accepted);
  if (!edits) return { refusal: t('A comment between brackets would end up beside another value. Edit it by hand.') };
  if (edits.length + copies.length === 0)
    return { refusal: t('The result is not what fails in this example. Edit it by hand.') };
  const isWeakened = (key: string): boolean => pinsAValue(field.get(key)?.value) && !pinsAValue(accepted[key]);
  const stillDiffers = result !== undefined && !reviser.matches(accepted.result, actual);
  if (isWeakened('result') || isWeakened('outputs') || stillDiffers)
    return { refusal: t('The new result has no lasting value to compare. Edit the example by hand.') };
  if (changesSharedValue(field, edits))
    return { refusal: t('Other examples may share this value through a YAML anchor. Edit it by hand.') };
  return { changes: { edits, ...(copies.length > 0 && { copies }) } };
}

function copiesFor(
  skill: Skill,
  example: Example,
  { files, unkeptFiles }: AcceptedCall,
  found: Difference[],
): FileCopy[] | Refusal {
  const copies = new Map<string, FileCopy>();
  for (const [name, content] of Object.entries(example.expected.outputs)) {
    if (!branchesOf(content).some(namesFile)) continue;
    const own = childPath('outputs', name);
    for (const { file, message } of found.filter(({ path }) => path === own || path.startsWith(`${own} `))) {
      const isThisFile = (each: { name: string }): boolean => each.name === nameInScratch(name);
      const kept = files?.find(isThisFile);
      if (!file || !kept) {
        const reason = unkeptFiles?.find(isThisFile)?.reason ?? message;
        return { refusal: t('{0} cannot be accepted. {1}', name, reason) };
      }
      const refusal = otherUseOf(file.expected, skill, example);
      if (refusal) return { refusal };
      if ((copies.get(file.expected)?.from ?? kept.path) !== kept.path)
        return { refusal: t('Two outputs expect the same file. Give each its own.') };
      copies.set(file.expected, { from: kept.path, to: file.expected, replaces: file.digest });
    }
  }
  return [...copies.values()];
}

/** To replace such a file would change more than what this example expects. */
function otherUseOf(path: string, skill: Skill, example: Example): string | undefined {
  const takesIn = ({ fixtures }: Example): boolean => fixtures.some((fixture) => isInside(path, fixture));
  if (takesIn(example))
    return t('The expected file is also a fixture of this example. Give the output a file of its own.');
  const other = examplesOf(skill).find(
    (each) => each.id !== example.id && (takesIn(each) || each.expectedFiles.includes(path)),
  );
  if (other) return t('The example {0} uses the expected file too. Give the output a file of its own.', other.name);
  const name = relative(skill.home, path);
  const definitions = [skill.manifest?.source.path, entryOf(skill)?.path];
  return MATERIAL.test(name) || definitions.includes(path)
    ? t('The expected file {0} is part of the skill. Give the output a file of its own.', name)
    : undefined;
}

function tryRewrite(field: Field, value: Values): TextEdit[] | undefined {
  try {
    return rewrite(field, value);
  } catch (error) {
    if (error instanceof CommentInBrackets) return undefined;
    throw error;
  }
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

/** Changes expectations as little as it takes for one call's result to meet them. */
class Reviser {
  constructor(private readonly circumstances: CallCircumstances) {}

  reviseOutputs(expected: Values, written: Record<string, string>): Values {
    const entries = Object.entries(expected).map(([name, content]) => {
      const text = Object.hasOwn(written, name) ? written[name]?.replaceAll('\r\n', '\n') : undefined;
      if (text === undefined || branchesOf(content).some(namesFile)) return [name, content];
      // `$not` could be met by the file read in the wrong way.
      if (branchesOf(content).length > 1) return [name, this.revise(content, outputPair(content, text)[1], [])];
      if (this.matches(content, text)) return [name, content];
      // A file of which something structured is expected is read as JSON.
      const actual = typeof content === 'string' ? text : (tryJson(text)?.value ?? text);
      return [name, this.revise(content, actual, [])];
    });
    return Object.fromEntries(entries);
  }

  /** The expectation that is nearest to the author's and that `actual` meets. */
  revise(expected: unknown, actual: unknown, path: FieldPath): unknown {
    if (this.matches(expected, actual)) return expected;
    if (isMatcher(expected)) {
      const revised = this.reviseMatcher(expected as Values, actual, path);
      if (this.matches(revised, actual)) return revised;
    } else if (isValues(expected) && isValues(actual)) {
      return this.reviseMap(expected, actual, path);
    } else if (Array.isArray(expected) && Array.isArray(actual)) {
      return this.reviseList(expected, actual, path);
    }
    // An author who compares a figure in a row, such as a log line's latency, knows it to be data.
    const isData = isInRow(path) && isNumeric(actual);
    return isData ? actual : this.expectAnew(actual, path);
  }

  matches(expected: unknown, actual: unknown): boolean {
    const { scratch } = this.circumstances;
    return differences(withScratch(expected, scratch), withForwardSlashes(actual, scratch)).length === 0;
  }

  private expectAnew(actual: unknown, path: FieldPath): unknown {
    const expected = expectationOf(actual, path, this.circumstances);
    return expected === undefined ? anyValueLike(actual) : expected;
  }

  private reviseMap(expected: Values, actual: Values, path: FieldPath): Values {
    const kept = Object.entries(expected).flatMap(([key, value]) => {
      if (Object.hasOwn(actual, key)) return [[key, this.revise(value, actual[key], [...path, key])] as const];
      return isValues(value) && value.$absent === true ? [[key, value] as const] : [];
    });
    const revised = Object.fromEntries(kept);
    if (kept.length === Object.keys(expected).length) return revised;
    // A field that is gone was probably renamed or replaced, so the example takes up those that it did not name.
    const all = expectationOf(actual, path, this.circumstances);
    return isValues(all) ? { ...revised, ...all, ...revised } : revised;
  }

  private reviseList(expected: unknown[], actual: unknown[], path: FieldPath): unknown[] {
    // An item that has moved takes its expectation along.
    const pairs = pairItems(expected.length, actual.length, [
      (old, index) => (old === index || pinsAValue(expected[old])) && this.matches(expected[old], actual[index]),
      (old, index) => isSameRow(expected[old], actual[index]),
    ]);
    return actual.map((item, index) => {
      // A new row is compared in the same fields as the row before it.
      const model = expected[pairs[index] ?? Math.min(index, expected.length - 1)];
      const hasModel = (pairs[index] ?? index) < expected.length || (isValues(model) && pinsAValue(model));
      return hasModel ? this.revise(model, item, [...path, index]) : this.expectAnew(item, [...path, index]);
    });
  }

  /** The same matcher with a new operand. A pattern or a substring has none that could be guessed. */
  private reviseMatcher(matcher: Values, actual: unknown, path: FieldPath): Values {
    const revised = { ...matcher };
    if ('$approx' in matcher && isNumeric(actual)) revised.$approx = actual;
    if ('$type' in matcher && !this.matches({ $type: matcher.$type }, actual))
      Object.assign(revised, anyValueLike(actual));
    if (Array.isArray(matcher.$all)) revised.$all = matcher.$all.map((each) => this.revise(each, actual, path));
    if ('$exact' in matcher) revised.$exact = this.completed(matcher.$exact, actual, path);
    if (Array.isArray(matcher.$unordered) && Array.isArray(actual))
      revised.$unordered = this.reviseUnordered(matcher.$unordered, actual, path);
    return revised;
  }

  /** Names every field of `actual`, at any depth. */
  private completed(expected: unknown, actual: unknown, path: FieldPath): unknown {
    const revised = this.revise(expected, actual, path);
    if (isMatcher(revised) || !(isValues(actual) || Array.isArray(actual))) return revised;
    const parts = revised as Values;
    if (Array.isArray(actual)) return actual.map((item, at) => this.completed(parts[at], item, [...path, at]));
    const all = Object.entries(actual).map(([key, value]) => {
      const part = Object.hasOwn(parts, key) ? parts[key] : this.expectAnew(value, [...path, key]);
      return [key, this.completed(part, value, [...path, key])];
    });
    return { ...parts, ...Object.fromEntries(all) };
  }

  /** Items that still have a partner stay where they are; the others make room for the new ones. */
  private reviseUnordered(expected: unknown[], actual: unknown[], path: FieldPath): unknown[] {
    const unpaired = [...actual];
    const hasPartner = expected.map((item) => {
      const index = unpaired.findIndex((each) => this.matches(item, each));
      return index !== -1 && unpaired.splice(index, 1).length > 0;
    });
    const revised = expected.flatMap((item, index) => {
      if (hasPartner[index]) return [item];
      return unpaired.length > 0 ? [this.revise(item, unpaired.shift(), [...path, index])] : [];
    });
    return [...revised, ...unpaired.map((item) => this.expectAnew(item, [...path, revised.length]))];
  }
}

/** No new result mends a difference in `stderr`, or an output that is missing or damaged. */
export function cannotBeAccepted({ path, actual, file }: Difference): boolean {
  return path === 'stderr' || (/^outputs[.[]/.test(path) && actual === undefined && !file);
}

/** Whether accepting the call would make an example of a success into one of a failure. */
export function hasBecomeFailure({ expected }: Example, { exitCode, result = 'null' }: CallReport): boolean {
  if (expected.exit) return false;
  if (exitCode) return true;
  return isErrorAnswer(tryJson(result, JSON.parse)?.value) && !expectsErrorAnswer(expected.result);
}

function expectsErrorAnswer(expected: unknown): boolean {
  if (!isValues(expected)) return false;
  if ('$exact' in expected) return expectsErrorAnswer(expected.$exact);
  // An example need not name the message, and a matcher under `error` may be saying that there is none.
  const error = allowsNoError(expected.error) ? undefined : expected.error;
  return isErrorAnswer({ ...expected, message: '', error });
}

function allowsNoError(expected: unknown): boolean {
  if (!isValues(expected)) return false;
  return [{}, { error: null }].some((actual) => differences({ error: expected }, actual).length === 0);
}
