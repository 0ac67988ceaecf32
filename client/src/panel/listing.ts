import type { ExampleSummary } from '../../../server/src/protocol/skills';
import { areStale, countStatuses, isAcceptable, isFailure } from '../statuses';
import type { Listing, Params, Row, ShownResult } from './api';
import { lineDiffOf } from './line-diff';

type Query = Omit<Params<'list'>, 'folder'>;
type IdleRow = Omit<Row, 'isRunning'>;

/** One page of a skill's examples, trigger tests, probes or cases for an agent, with the counts for all of them. */
export function listRows(
  examples: ExampleSummary[],
  results: ShownResult[],
  isRunning: (exampleId?: string) => boolean,
  { kind, filter, onlyFailures, limit }: Query,
): Listing {
  const all = rowsOf(kind, examples, results);
  const verdicts = all.flatMap((row) => row.results[0] ?? []);

  const sought = filter.trim().toLowerCase();
  const matching = all.filter(
    (row) => (!onlyFailures || isFailure(row.results[0]?.status)) && (!sought || textOf(row).includes(sought)),
  );
  return {
    rows: matching.slice(0, limit).map((row, _, page) => ({
      ...row,
      results: row.results.map(withLineDiffs),
      sameErrorAs: earlierWithSameError(row, page)?.name,
      isRunning: isRunning(row.id),
    })),
    matching: matching.length,
    total: all.length,
    counts: countStatuses(verdicts),
    acceptable: kind === 'run' ? results.filter(isAcceptable).length : 0,
    isStale: areStale(verdicts),
    isRunning: isRunning(),
  };
}

/** For each example, the one result that the Examples tab counts. */
export function leadingResults(examples: ExampleSummary[], results: ShownResult[]): ShownResult[] {
  return rowsOf('run', examples, results).flatMap((row) => row.results[0] ?? []);
}

function rowsOf(kind: Query['kind'], examples: ExampleSummary[], results: ShownResult[]): IdleRow[] {
  const byExample = (wanted: Query['kind']): Map<string, ShownResult> =>
    new Map(results.filter((result) => result.kind === wanted).map((result) => [result.exampleId, result]));
  if (kind === 'probe' || kind === 'suite') {
    return Array.from(byExample(kind), ([id, result]) => ({ id, name: result.example, results: [result] }));
  }
  const [runs, triggers] = [byExample('run'), byExample('trigger')];
  return examples.flatMap((example) => {
    const { id, name, question } = example;
    if (kind === 'agent') return example.isAgentCase ? { id, name, example, results: [runs.get(id) ?? []].flat() } : [];
    if (kind === 'trigger' && question === undefined) return [];
    const [run, trigger] = [kind === 'run' ? runs.get(id) : undefined, triggers.get(id)];
    // Beside a run, a trigger result matters only where it failed. An estimate never stands in for one.
    const awaitsRun = kind === 'run' && example.expectsRun && trigger?.status !== 'passed';
    const showsOnlyRun = (run || awaitsRun) && !isFailure(trigger?.status);
    const own = showsOnlyRun ? [run] : isFailure(run?.status) ? [run, trigger] : [trigger, run];
    return { id, name, example, results: own.flatMap((result) => result ?? []) };
  });
}

function withLineDiffs(result: ShownResult): ShownResult {
  return { ...result, differences: result.differences?.map((each) => ({ ...each, lines: lineDiffOf(each) })) };
}

function earlierWithSameError(row: IdleRow, page: IdleRow[]): IdleRow | undefined {
  // A probe's verdict on a crash has its own words around the error.
  const errorOf = ({ results: [result] }: IdleRow): string | undefined =>
    result?.call?.stack.length && isFailure(result.status)
      ? JSON.stringify([result.call.error, result.call.stack])
      : result?.status === 'errored'
        ? result.message
        : undefined;
  const error = errorOf(row);
  const first = error === undefined ? undefined : page.find((each) => errorOf(each) === error);
  return first === row ? undefined : first;
}

function textOf({ name, example }: IdleRow): string {
  return [name, example?.question, example?.parameters, example?.result].join('\n').toLowerCase();
}
