import { t } from '@vscode/l10n';
import type { Proposal } from '../../base/changes';
import type { SourceFile } from '../../base/source';
import { isValues, tryJson } from '../../base/values';
import { acceptResult } from '../../editing/accept-result';
import { isErrorAnswer } from '../../execution/call';
import { examplesOf, type Example } from '../../library/examples';
import { writeEdits } from '../../library/files/write';
import type { Workspace } from '../../library/workspace';
import { absolute } from '../../protocol/paths';
import type { CallReport, Difference, TestResult } from '../../protocol/results';
import { differences } from '../../testing/match';
import { displayPath, shellWord } from './shared';

type Update = Proposal & { source: SourceFile };

/**
 * Rewrites the examples that failed. One stays failed if a new result cannot mend it, if its file cannot be written,
 * or if its success has become a failure and `acceptedFailures` does not name it.
 */
export async function acceptResults(
  workspace: Workspace,
  results: TestResult[],
  acceptedFailures: string[] = [],
): Promise<TestResult[]> {
  const updates = results.map((result) => updateFor(workspace, result, acceptedFailures.map(absolute)));
  const sources = new Map(updates.map((update) => [update?.source.path, update?.source]));
  const edits = updates.flatMap((update) => (update && 'changes' in update && update.changes.edits) || []);
  const failures = await writeEdits(edits, { read: (path) => sources.get(path) });

  return results.map((original, index): TestResult => {
    const update = updates[index];
    if (!update) return original;
    const result = { ...original, differences: undefined };
    if ('refusal' in update) return { ...result, message: `${result.message}\n${update.refusal}` };
    const failure = failures.find(({ path }) => path === update.source.path);
    if (!failure)
      return { ...result, status: 'passed', message: `${t('Updated. It differed in:')}\n${result.message}` };
    const unwritten = t('{0} could not be written: {1}', displayPath(failure.path), failure.reason);
    return { ...result, message: `${result.message}\n${unwritten}` };
  });
}

function updateFor(workspace: Workspace, result: TestResult, acceptedFailures: string[]): Update | undefined {
  const { kind, status, call } = result;
  const skill = workspace.skillAt(result.folder);
  if (kind !== 'run' || status !== 'failed' || !call || !skill) return undefined;
  const example = examplesOf(skill).find(({ id }) => id === result.exampleId);
  if (!example?.field || call.violations?.length || result.differences?.some(cannotBeAccepted)) return undefined;

  const { source } = example.field;
  const proposal = acceptResult(skill, example, call, process.env);
  const address = `${skill.folder}/${example.id}`;
  if ('refusal' in proposal || !hasBecomeFailure(example, call) || acceptedFailures.includes(address))
    return { ...proposal, source };
  const option = `--accept-failure ${shellWord(displayPath(address))}`;
  return { source, refusal: t('Not updated: the call now fails. If this example should expect that, add {0}', option) };
}

function cannotBeAccepted({ path, actual }: Difference): boolean {
  return path === 'stderr' || (/^outputs[.[]/.test(path) && actual === undefined);
}

function hasBecomeFailure({ expected }: Example, { exitCode, result = 'null' }: CallReport): boolean {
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
