import { t } from '@vscode/l10n';
import { PatternTimeout } from '../base/patterns';
import { maskKnown } from '../base/secrets';
import { fromExactJson, isScalar, isValues, preview, toJson, tryJson } from '../base/values';
import { typedText } from '../base/yaml/typed-number';
import type { CallRequest, CallResult } from '../execution/call';
import { withoutLastNewlines } from '../execution/standard-output';
import { isMatcher } from '../library/example-problems';
import type { Example } from '../library/examples';
import type { Library } from '../library/library';
import { withForwardSlashes, withScratch } from '../library/scratch';
import type { Skill } from '../library/skill';
import { unknownParameters } from '../library/unknown-parameters';
import { basename, dirname, isInside, relative } from '../protocol/paths';
import type { CallReport, Difference, TestResult } from '../protocol/results';
import {
  branchesOf,
  childPath,
  comparesSomething,
  difference,
  differences,
  expectsText,
  mapExpectedText,
  namesFile,
} from './match';

export type Verdict = Pick<TestResult, 'status' | 'message' | 'differences'>;

const MOST_DIFFERENCES = 100;
const DIFFERENCES_IN_MESSAGE = 5;
const TEXT_MATCHERS = ['$regex', '$contains'];

export function hasExpectation({ expected: { result, exit, stderr, outputs } }: Example): boolean {
  return Object.keys(outputs).length > 0 || [result, exit, stderr || undefined].some(comparesSomething);
}

/** Judges a call against the example that asked for it. */
export async function verdictOf(skill: Skill, example: Example, called: CallResult): Promise<Verdict> {
  const { result, exit } = example.expected;
  const { report, unusedStubs } = called;
  const endsAsDeclared = report.exitCode !== undefined && exit !== undefined;
  const isOutputOnlyALog = called.hasOnlyPrintedTooMuch && result === undefined;
  if (report.outcome !== 'returned' && !endsAsDeclared && !isOutputOnlyALog) return unfinished(skill, report);
  if (unusedStubs.length > 0) {
    const message = t('The stub {0} was never called. Check its name, or remove it.', unusedStubs.join(', '));
    return { status: 'errored', message };
  }
  try {
    const found = [
      ...(await exampleDifferences(example, called)).map((each) => maskedDifference(each, called.secrets)),
      ...contractDifferences(report),
    ];
    const lines = found.slice(0, DIFFERENCES_IN_MESSAGE).map(({ path, message }) => `${path}: ${message}`);
    const rest = found.length > lines.length ? [t('Further differences: {0}.', found.length - lines.length)] : [];
    const isPartial =
      called.printedBefore !== undefined &&
      result !== undefined &&
      !expectsText(result, called.value, called.unmasked.stdout);
    const partial = isPartial
      ? [t('Only the last value that the script printed was compared. To check all of its output, expect text.')]
      : [];
    const unchecked = example.hasAgentKeys ? [t('What the example expects of an agent is left to eval.')] : [];
    const unknown = unknownParameters(skill, example).map((problem) => problem.message);
    const message = [...lines, ...rest, ...partial, ...unchecked, ...unknown, ...report.warnings].join('\n');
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
  const message = frame ? `${error} (${relative(skill.home, frame.path)}:${frame.line})` : error;
  return { status: needsConfirmation || outcome === 'cancelled' ? 'skipped' : 'errored', message };
}

/** A call is compared as it was, but described without its secrets. */
export function maskedDifference(found: Difference, secrets: string[]): Difference {
  const sides = [found.expected, found.actual].map((json) => (json === undefined ? undefined : fromExactJson(json)));
  const [expected, actual] = maskKnown(sides, secrets);
  const path = maskKnown(found.path, secrets);
  if (toJson([expected, actual]) === toJson(sides)) return { ...found, path };
  const message = t('Expected {0}, but got {1}.', preview(expected), preview(actual));
  return { ...found, ...difference(path, expected, actual, message) };
}

async function exampleDifferences({ expected, location }: Example, called: CallResult): Promise<Difference[]> {
  const { folder, exitCode = 0 } = called.report;
  const { stderr, isStderrCut, files } = called.unmasked;
  const compare = (path: string, wanted: unknown, actual: unknown): Difference[] =>
    wanted === undefined ? [] : differences(withScratch(wanted, folder), withForwardSlashes(actual, folder), path);
  // Any text contains the empty one, so that can only mean silence.
  const wantedError = mapExpectedText(expected.stderr, (text) => text && { $contains: text });
  const seeksLineEnding = (branch: unknown): boolean => isValues(branch) && /[\r\n]$/.test(String(branch.$contains));
  const isPart = (isValues(wantedError) && '$contains' in wantedError) || branchesOf(wantedError).some(seeksLineEnding);
  const compareOutput = async ([name, wanted]: [string, unknown]): Promise<Difference[]> => {
    const path = childPath('outputs', name);
    if (files.others.includes(name)) {
      // Of a folder or a link, an example can say only that it is there.
      if (toJson(wanted) === toJson({ $absent: false })) return [];
      return [difference(path, wanted, undefined, t('It exists, as a folder or a link rather than a file.'))];
    }
    const bytes = files.bytes.get(name);
    const compareText = (each: unknown): Difference[] => compare(path, ...outputPair(each, bytes && files.texts[name]));
    if (!bytes || !branchesOf(wanted).some(namesFile)) return compareText(wanted);
    const { outputDifferences } = await import('./files/expected-files');
    return outputDifferences(wanted, {
      name,
      bytes,
      path,
      folder: dirname(location.path),
      secrets: called.secrets,
      compareText,
    });
  };
  return [
    ...compare('exit', expected.exit, exitCode),
    ...compare('', ...resultPair(expected.result, called)),
    ...compare('stderr', wantedError, isPart ? stderr : withoutLastNewlines(stderr)),
    ...(isStderrCut && branchesOf(wantedError).some((branch) => isValues(branch) && '$not' in branch)
      ? [difference('stderr', wantedError, undefined, t('It is too long to keep whole, so $not cannot be checked.'))]
      : []),
    ...(await Promise.all(Object.entries(expected.outputs).map(compareOutput))).flat(),
  ];
}

function resultPair(wanted: unknown, called: CallResult): [wanted: unknown, actual: unknown] {
  const { value, stdout } = called.unmasked;
  if (stdout === undefined || !expectsText(wanted, value, stdout)) return [wanted, value];
  // A script that prints one JSON string means the text inside it.
  const isQuoted = typeof value === 'string' && tryJson(stdout) !== undefined;
  if (isQuoted && branchesOf(wanted).includes(value)) return [wanted, value];
  // A YAML block keeps its last line ending.
  return [mapExpectedText(wanted, withoutLastNewlines), isQuoted ? value : withoutLastNewlines(stdout)];
}

/** A file is text, unless what is expected of it is structured: then it is read as JSON. */
export function outputPair(wanted: unknown, text: string | undefined): [wanted: unknown, actual: unknown] {
  if (typeof wanted !== 'string' && (wanted === null || isScalar(wanted)))
    return [typedText(wanted ?? ''), text && withoutLastNewlines(text)];
  const isAboutText = ([name, operand]: [string, unknown]): boolean =>
    (TEXT_MATCHERS.includes(name) && isScalar(operand)) ||
    (name === '$type' && operand === 'string') ||
    (name === '$exact' && typeof operand === 'string');
  const isText = branchesOf(wanted).some(
    (branch) =>
      typeof branch === 'string' || (isValues(branch) && isMatcher(branch) && Object.entries(branch).some(isAboutText)),
  );
  return [
    mapExpectedText(wanted, (each) => each.replace(/\r\n?/g, '\n')),
    isText || text === undefined ? text : (tryJson(text) ?? { value: text }).value,
  ];
}

function contractDifferences({ violations = [] }: CallReport): Difference[] {
  return violations.map((violation) =>
    difference('return', undefined, undefined, t('The result breaks the return schema: {0}', violation)),
  );
}

/** The call that an example describes. The example must be free of `exampleProblems`. */
export function exampleRequest(skill: Skill, library: Library, example: Example): CallRequest {
  const { entry, parameters = {}, args, context, env, stubs } = example;
  const mentioned = toJson([parameters, args ?? []]);
  const fixtures = example.fixtures.map((from, index) => ({
    from,
    to: example.fixturePlaces?.[index] ?? placeOf(from, dirname(example.location.path), mentioned),
  }));
  const outputs = Object.keys(example.expected.outputs);
  const unchecked = !example.usesSkillSchema;
  return { skill, library, entry, parameters, unchecked, args, fixtures, outputs, context, env, stubs };
}

/** A fixture goes where the call looks for it: at its path from the example file, or under its bare name. */
function placeOf(fixture: string, exampleFolder: string, mentioned: string): string {
  const [path, name] = [relative(exampleFolder, fixture).replace(/^(\.\.(\/|$))+/, ''), basename(fixture)];
  if (mentioned.includes(path)) return path;
  const isNamedBare = ['"', '"./', '${scratch}/'].some((before) => mentioned.includes(`${before}${name}"`));
  return isInside(fixture, exampleFolder) && !isNamedBare ? path : name;
}
