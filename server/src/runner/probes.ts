import { t } from '@vscode/l10n';
import { sampleOf } from '../assist/sample-value';
import type { Library } from '../library/library';
import type { TestId, TestResult } from '../protocol/results';
import { entryOf } from '../skill/entry';
import { exampleProblems, expectsRun, usesSkillSchema } from '../skill/example-problems';
import { examplesOf } from '../skill/examples';
import { parametersOf, type Shape } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { isValues, preview, type Values } from '../text/values';
import { saysFailure } from './contract';
import { exampleRequest } from './example-request';
import type { Called, CallRequest, RunOptions } from './request';
import type { Runner } from './runner';
import { unfinished, type Verdict } from './verdict';
import { wrongCallsFor } from './wrong-calls';

const USAGE = /^\s*(usage|error|错误|用法)\s*[:：]/im;
const SHELL_CRASH = /: line \d+: .*(unbound variable|command not found|syntax error|integer expression expected)/;

interface Probe {
  id: TestId;
  request: CallRequest;
}

/** The calls that a model gets wrong, made from the skill's schema. */
export function probesOf(skill: Skill, library: Library): Probe[] {
  const [shape, entry] = [parametersOf(skill), entryOf(skill)];
  if (!shape || !entry) return [];
  const base = goodCall(skill, library, shape);
  return shape.properties
    .flatMap((property) =>
      wrongCallsFor(property, base.parameters?.[property.name] ?? sampleOf(property.schema, property.name), entry.call),
    )
    .map(({ id, name, parameter, value }) => {
      const { [parameter]: _replaced, ...others } = base.parameters ?? {};
      const parameters = value === undefined ? others : { ...others, [parameter]: value };
      return {
        id: { skill: skill.name, folder: skill.folder, example: name, exampleId: id, kind: 'probe' },
        request: { ...base, parameters, unchecked: true, outputs: undefined },
      };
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
    const isErrorPath = each.field?.get('exit')?.value || isStructuredError(each.field?.get('result')?.value);
    const isPlainCall = expectsRun(each) && usesSkillSchema(skill, each) && !each.field?.get('args');
    return isPlainCall && !isErrorPath && exampleProblems(skill, each).length === 0;
  });
  if (example) return exampleRequest(skill, library, example);
  return { skill, library, parameters: sampleOf(schema, skill.name) as Values };
}

function judge(skill: Skill, { report, value, stderr, diagnosis }: Called): Verdict {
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
