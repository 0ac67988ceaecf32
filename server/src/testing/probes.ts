import { t } from '@vscode/l10n';
import { isValues, preview, type Values } from '../base/values';
import { saysFailure, type CallRequest, type CallResult, type RunOptions } from '../execution/call';
import type { Runner } from '../execution/runner';
import { entryOf, type CallingConvention } from '../library/entry';
import { exampleProblems } from '../library/example-problems';
import { examplesOf } from '../library/examples';
import type { Library } from '../library/library';
import { isInputPath, parametersOf, type Property, type Shape } from '../library/parameters';
import { sampleOf } from '../library/sample-value';
import type { Skill } from '../library/skill';
import { testIdOf, type TestId, type TestResult } from '../protocol/results';
import { exampleRequest, unfinished, type Verdict } from './verdict';

/** A report may have a line such as `Usage: 42 GB`. */
const USAGE = /^[ \t]*(?:(?:error|错误|用法)\s*[:：]|usage\s*[:：](?!\s*[\d.,]+\s*(?:%|[kmgt]i?b\b|$)))/im;
const SHELL_CRASH = /: line \d+: .*(unbound variable|command not found|syntax error|integer expression expected)/;

/** A call as a model gets it wrong: one parameter of a good call, changed or left out. */
interface WrongCall {
  id: string;
  name: string;
  parameter: string;
  /** Absent where it is left out. */
  value?: unknown;
}

const LONGEST_MADE_UP = 10_000;

interface Probe {
  id: TestId;
  request: CallRequest;
}

/** The calls that a model gets wrong, made from the skill's schema. */
export function probesOf(skill: Skill, library: Library): Probe[] {
  const [shape, entry] = [parametersOf(skill), entryOf(skill)];
  if (!shape || !entry) return [];
  const base = goodCall(skill, library, shape);
  const wrongCalls = shape.properties.flatMap((property) => {
    const good = base.parameters?.[property.name] ?? sampleOf(property.schema, property.name);
    return wrongCallsFor(property, good, entry.call);
  });
  return wrongCalls.flatMap(({ id, name, parameter, value }) => {
    // Python refuses such a call before the function can answer it.
    if (value === undefined && entry.registered && entry.call === 'kwargs') return [];
    const { [parameter]: _replaced, ...others } = base.parameters ?? {};
    const parameters = value === undefined ? others : { ...others, [parameter]: value };
    const request = { ...base, parameters, unchecked: true, outputs: undefined };
    return { id: testIdOf(skill, 'probe', id, name), request };
  });
}

/** Never with side effects, whatever has been allowed for examples: nobody has reviewed these calls. */
export async function runProbe(
  runner: Runner,
  { id, request }: Probe,
  { signal, python }: RunOptions,
): Promise<TestResult> {
  const called = await runner.call({ ...request, signal, python });
  const { needsConfirmation: _, ...call } = called.report;
  return { ...id, ...judge(request.skill, called), durationMs: call.durationMs, call };
}

/** An example that succeeds brings its fixtures and stubs, so that a probe has only the one thing wrong with it. */
function goodCall(skill: Skill, library: Library, { schema }: Shape): CallRequest {
  const example = examplesOf(skill).find((each) => {
    const isErrorPath = each.expected.exit || isStructuredError(each.expected.result);
    const isPlainCall = each.expectsRun && each.usesSkillSchema && !each.args;
    return isPlainCall && !isErrorPath && exampleProblems(skill, each).length === 0;
  });
  if (example) return exampleRequest(skill, library, example);
  return { skill, library, parameters: sampleOf(schema, skill.name) as Values };
}

function judge(skill: Skill, { report, value, unmasked: { stderr }, diagnosis }: CallResult): Verdict {
  const failed = (message: string): Verdict => ({ status: 'failed', message });
  if (report.needsConfirmation) return { status: 'skipped', message: t('A skill with side effects is never probed.') };
  if (report.outcome === 'timed-out') return failed(t('It hangs. Check the parameter, and return an error.'));
  if (report.outcome === 'returned' && (isStructuredError(value) || USAGE.test(`${value}\n${stderr}`)))
    return { status: 'passed', message: '' };
  if (report.outcome === 'returned')
    return failed(t('It takes the call and answers {0}. Check the parameter, and return an error.', preview(value)));
  const verdict = unfinished(skill, report);
  if (report.outcome !== 'crashed' || diagnosis?.isFailureToLoad) return verdict;

  const hasExplained = report.result !== undefined && Boolean(stderr.trim() || value) && !SHELL_CRASH.test(stderr);
  if (!diagnosis && report.exitCode !== undefined && hasExplained) return { status: 'passed', message: '' };
  return failed(t('It crashes rather than answering with an error: {0}', verdict.message));
}

function isStructuredError(value: unknown): boolean {
  if (!isValues(value) || value.success === true) return false;
  const hasErrors = Array.isArray(value.errors) && value.errors.length > 0;
  return saysFailure(value) || value.ok === false || value.status === 'error' || Boolean(value.error) || hasErrors;
}

function wrongCallsFor({ name, required, schema }: Property, good: unknown, call: CallingConvention): WrongCall[] {
  const wrong = (fault: string, value: unknown, label: string): WrongCall[] =>
    value === undefined ? [] : [{ id: `${name}/${fault}`, name: label, parameter: name, value }];
  const mistyped = mistypedValue([schema.type ?? []].flat().map(String), call);
  const [low, high] = [tooLow(schema, good), tooHigh(schema, good)];
  const unlisted = Array.isArray(schema.enum) ? unlistedValue(schema.enum) : undefined;
  const isMissable = required && schema.default === undefined;
  return [
    ...(isMissable ? [{ id: `${name}/missing`, name: t('{0} is missing', name), parameter: name }] : []),
    ...wrong('type', mistyped, t('{0} has the wrong type: {1}', name, preview(mistyped))),
    ...wrong('low', low, t('{0} is below its range: {1}', name, preview(low))),
    ...wrong('high', high, t('{0} is above its range: {1}', name, preview(high))),
    ...wrong('enum', unlisted, t('{0} is not in its enum: {1}', name, preview(unlisted))),
    ...wrong('path', inventedPath(name, schema, good), t('{0} is a path that does not exist', name)),
  ];
}

function mistypedValue(types: string[], call: CallingConvention): unknown {
  if (types.length === 0) return undefined;
  // On a command line every value is text, and one value is a list of one.
  if (call === 'flags' && (types.includes('string') || types.includes('array'))) return undefined;
  if (!types.includes('string')) return 'not valid';
  return types.includes('number') || types.includes('integer') ? undefined : 12345;
}

function tooLow({ minimum, exclusiveMinimum, minLength, minItems }: Values, good: unknown): unknown {
  if (typeof exclusiveMinimum === 'number') return exclusiveMinimum;
  if (typeof minimum === 'number') return minimum - 1;
  if (Number(minLength) > 0) return '';
  return Number(minItems) > 0 && Array.isArray(good) ? [] : undefined;
}

function tooHigh({ maximum, exclusiveMaximum, maxLength, maxItems }: Values, good: unknown): unknown {
  if (typeof exclusiveMaximum === 'number') return exclusiveMaximum;
  if (typeof maximum === 'number') return maximum + 1;
  if (Number(maxLength) < LONGEST_MADE_UP) return 'x'.repeat(Number(maxLength) + 1);
  const isList = Number(maxItems) < LONGEST_MADE_UP && Array.isArray(good) && good.length > 0;
  return isList ? Array.from({ length: Number(maxItems) + 1 }, () => good[0]) : undefined;
}

function unlistedValue(allowed: unknown[]): unknown {
  const numbers = allowed.filter((value) => typeof value === 'number');
  return numbers.length > 0 && numbers.length === allowed.length ? Math.max(...numbers) + 1 : 'not_an_option';
}

/** A path that the skill is to create need not exist. */
function inventedPath(name: string, schema: Values, good: unknown): unknown {
  const item = schema.type === 'array' && isValues(schema.items) ? schema.items : schema;
  if (item.type !== 'string' || item.enum || !isInputPath(name, item)) return undefined;
  // With the right extension, a check of the name cannot stand in for a check that the file exists.
  const path = `no/such/file${/\.\w{1,8}$/.exec(String([good].flat()[0]))?.[0] ?? ''}`;
  return item === schema ? path : [path];
}
