// Holds a replay against what the call log says of the same call.
import { t } from '@vscode/l10n';
import { fromExactJson, preview } from '../base/values';
import { expectationOf, pinsAValue, type CallCircumstances } from '../editing/expectation';
import { isErrorAnswer, type CallResult } from '../execution/call';
import { mapTexts, withScratch } from '../library/scratch';
import type { Difference } from '../protocol/results';
import type { LoggedCall } from '../protocol/trials';
import { difference, differences } from '../testing/match';

export interface Logged {
  call: LoggedCall;
  /** Each path of the served call, to what the replay was given in its place. */
  renamed: Map<string, string>;
}

/** In each difference, `expected` is the log's. Volatile fields do not count. Undefined if the log has nothing to compare. */
export function changesSinceLog(
  logged: Logged,
  replay: CallResult,
  circumstances: CallCircumstances,
): Difference[] | undefined {
  const ended = otherEnding(logged, replay);
  if (ended) return [ended];
  const was = loggedResultOf(logged, circumstances.scratch);
  if (was === undefined) return undefined;
  const [before, now] = [was, replay.value].map((value) =>
    withScratch(expectationOf(value, [], circumstances), circumstances.scratch),
  );
  if (!pinsAValue(before) && !pinsAValue(now)) return undefined;
  const changed = before === undefined ? [] : differences(before, replay.value);
  // An expectation allows more fields than it names, so new ones show only the other way round.
  const added = now === undefined ? [] : differences(now, was).filter(({ actual }) => actual === undefined);
  return [...changed, ...added.map(({ path, expected }) => ({ path, actual: expected, message: t('It is new.') }))];
}

/** Why an example of the replay would not be one of the served call. */
export function whyNotAsLogged(logged: Logged, replay: CallResult, expected: unknown): string | undefined {
  const { folder } = replay.report;
  const was = loggedResultOf(logged, folder);
  const isComparable = was !== undefined && expected !== undefined && replay.report.printed === undefined;
  const first =
    otherEnding(logged, replay) ?? (isComparable ? differences(withScratch(expected, folder), was)[0] : undefined);
  return (
    first &&
    t(
      'Run by itself, this call no longer does what the log says: it differs in {0}. It may have depended on earlier calls, or on a file or code that has changed. Replay shows what it does now.',
      first.path,
    )
  );
}

function otherEnding({ call }: Logged, { report, value }: CallResult): Difference | undefined {
  const hasFailed = isErrorAnswer(value) || Boolean(report.violations?.length);
  const outcome = report.outcome !== 'returned' ? report.outcome : hasFailed ? 'failed' : 'succeeded';
  if (outcome === call.outcome) return undefined;
  const message = t('It was {0}, and is now {1}.', preview(call.outcome), preview(outcome));
  return difference('outcome', call.outcome, outcome, message);
}

/** As it would be had the call been given the replay's paths and folder. */
function loggedResultOf({ call, renamed }: Logged, scratch: string): unknown {
  const moves = [...renamed, [call.workspace, scratch] as const];
  const move = (text: string): string => moves.reduce((moved, [from, to]) => moved.replaceAll(from, () => to), text);
  return call.result === undefined ? undefined : mapTexts(fromExactJson(call.result), move);
}
