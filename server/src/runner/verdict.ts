import { t } from '@vscode/l10n';
import { fromExactJson, tryJson } from '../matching/json';
import { childPath, comparesSomething, difference, differences } from '../matching/match';
import { withForwardSlashes, withScratch } from '../matching/scratch';
import { withTypedNumbers } from '../matching/typed-number';
import { relative } from '../protocol/paths';
import type { CallReport, Difference, TestResult } from '../protocol/results';
import { isMatcher } from '../skill/example-problems';
import type { Skill } from '../skill/skill';
import { PatternTimeout } from '../text/pattern';
import { isValues, toJson } from '../text/values';
import type { Field } from '../yaml/field';
import type { Called } from './request';
import { withoutLastNewlines } from './standard-output';

export type Verdict = Pick<TestResult, 'status' | 'message' | 'differences'>;

const MOST_DIFFERENCES = 100;
const DIFFERENCES_IN_MESSAGE = 5;
const TEXT_MATCHERS = ['$regex', '$contains', '$absent'];

export function hasExpectation(example: Field): boolean {
  const values = ['result', 'exit'].map((key) => example.get(key));
  const stderr = example.get('stderr')?.value || undefined;
  const outputs = example.get('outputs')?.children() ?? [];
  // `result:` with nothing after it is unfinished, where `result: null` is a value.
  const written = values.filter((field) => field && !isBlank(field)).map((field) => field?.value);
  return outputs.length > 0 || [...written, stderr].some(comparesSomething);
}

/** Judges a call against the example that asked for it. */
export function verdictOf(skill: Skill, example: Field, called: Called): Verdict {
  const { report, unusedStubs } = called;
  const endsAsDeclared = report.exitCode !== undefined && example.get('exit') !== undefined;
  const isOutputOnlyALog = called.hasOnlyPrintedTooMuch && !example.get('result');
  if (report.outcome !== 'returned' && !endsAsDeclared && !isOutputOnlyALog) return unfinished(skill, report);
  if (unusedStubs.length > 0) {
    const message = t('The stub {0} was never called. Check its name, or remove it.', unusedStubs.join(', '));
    return { status: 'errored', message };
  }
  try {
    const found = [...exampleDifferences(example, called), ...contractDifferences(report)];
    const lines = found.slice(0, DIFFERENCES_IN_MESSAGE).map(({ path, message }) => `${path}: ${message}`);
    const rest = found.length > lines.length ? [t('Further differences: {0}.', found.length - lines.length)] : [];
    const message = [...lines, ...rest, ...report.warnings].join('\n');
    if (found.length === 0) return { status: 'passed', message };
    return { status: 'failed', message, differences: found.slice(0, MOST_DIFFERENCES) };
  } catch (error) {
    if (!(error instanceof PatternTimeout)) throw error;
    return { status: 'errored', message: error.message };
  }
}

/** The verdict on a call that did not return. */
export function unfinished(skill: Skill, { outcome, error = '', stack, needsConfirmation }: CallReport): Verdict {
  const [frame] = stack;
  const message = frame ? `${error} (${relative(skill.folder, frame.path)}:${frame.line})` : error;
  return { status: needsConfirmation || outcome === 'cancelled' ? 'skipped' : 'errored', message };
}

function exampleDifferences(example: Field, { report, value, stderr, unreadOutputs }: Called): Difference[] {
  const compare = (field: Field, expected: unknown, actual: unknown, path: string): Difference[] =>
    differences(
      withTypedNumbers(withScratch(expected, report.folder), field),
      withForwardSlashes(actual, report.folder),
      path,
    );
  const [result, exit, errorText] = ['result', 'exit', 'stderr'].map((key) => example.get(key));
  // A script's text has lost its last line ending, which a YAML block keeps.
  const isPrinted = report.exitCode !== undefined && typeof result?.value === 'string' && value !== result.value;
  const expectedResult = isPrinted ? withoutLastNewlines(result.value as string) : result?.value;
  // Any text contains the empty one, so that can only mean silence.
  const isPart = typeof errorText?.value === 'string' && errorText.value !== '';
  const expectedError = isPart ? { $contains: errorText.value } : errorText?.value;
  return [
    ...(exit ? compare(exit, exit.value, report.exitCode ?? 0, 'exit') : []),
    ...(result && !isBlank(result) ? compare(result, expectedResult, value, '') : []),
    ...(errorText
      ? compare(errorText, expectedError, isContained(expectedError) ? stderr : withoutLastNewlines(stderr), 'stderr')
      : []),
    ...(example.get('outputs')?.children() ?? []).flatMap((output) => {
      const name = String(output.key);
      const path = childPath('outputs', name);
      if (unreadOutputs?.includes(name)) return unreadDifferences(output, path);
      const text = Object.hasOwn(report.outputs ?? {}, name) ? report.outputs?.[name] : undefined;
      return compare(output, ...outputPair(output, text), path);
    }),
  ];
}

/** Of a folder or a link, an example can say only that it is there. */
function unreadDifferences({ value }: Field, path: string): Difference[] {
  if (toJson(value) === toJson({ $absent: false })) return [];
  return [difference(path, value, undefined, t('It exists, as a folder or a link rather than a file.'))];
}

/** A file is text, unless what is expected of it is structured: then it is read as JSON. */
function outputPair(output: Field, text: string | undefined): [unknown, unknown] {
  const { value } = output;
  if (typeof value === 'string') return [value.replace(/\r\n?/g, '\n'), text];
  if (typeof value !== 'object' || value === null) return [output.text ?? '', text && withoutLastNewlines(text)];
  const isAboutText = ([name, operand]: [string, unknown]): boolean =>
    (TEXT_MATCHERS.includes(name) && typeof operand !== 'object') ||
    (name === '$type' && operand === 'string') ||
    (name === '$exact' && typeof operand === 'string');
  const isText = isMatcher(value) && Object.entries(value).some(isAboutText);
  return [value, isText || text === undefined ? text : (tryJson(text, fromExactJson) ?? { value: text }).value];
}

function contractDifferences({ violations = [] }: CallReport): Difference[] {
  return violations.map((violation) =>
    difference('return', undefined, undefined, t('The result breaks the return schema: {0}', violation)),
  );
}

function isContained(expected: unknown): boolean {
  return isValues(expected) && '$contains' in expected;
}

function isBlank({ value, node }: Field): boolean {
  return value === null && node?.range?.[0] === node?.range?.[1];
}
