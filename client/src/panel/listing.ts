import type { ExampleSummary } from '../../../server/src/protocol/skills';
import { countStatuses, isFailure } from '../statuses';
import type { Listing, Params, Row, ShownResult } from './api';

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
    rows: matching.slice(0, limit).map((row) => ({ ...row, isRunning: isRunning(row.id) })),
    matching: matching.length,
    total: all.length,
    counts: countStatuses(verdicts),
    isStale: verdicts.some(({ isStale }) => isStale),
    isRunning: isRunning(),
  };
}

function rowsOf(kind: Query['kind'], examples: ExampleSummary[], results: ShownResult[]): IdleRow[] {
  const byExample = (wanted: Query['kind']): Map<string, ShownResult> =>
    new Map(results.filter((result) => result.kind === wanted).map((result) => [result.exampleId, result]));
  if (kind === 'probe') {
    return Array.from(byExample('probe'), ([id, result]) => ({ id, name: result.example, results: [result] }));
  }
  if (kind === 'agent') {
    const cases = byExample('run');
    return examples
      .filter(({ isAgentCase }) => isAgentCase)
      .map((example) => ({
        id: example.id,
        name: example.name,
        example,
        results: [cases.get(example.id) ?? []].flat(),
      }));
  }
  const [runs, triggers] = [byExample('run'), byExample('trigger')];
  return examples.flatMap((example) => {
    const { id, name, question } = example;
    if (kind === 'trigger' && question === undefined) return [];
    const [run, trigger] = [kind === 'run' ? runs.get(id) : undefined, triggers.get(id)];
    // Beside a run, a trigger result matters only where it failed.
    const own = run && !isFailure(trigger?.status) ? [run] : isFailure(run?.status) ? [run, trigger] : [trigger, run];
    return { id, name, example, results: own.flatMap((result) => result ?? []) };
  });
}

function textOf({ name, example }: IdleRow): string {
  return [name, example?.question, example?.parameters, example?.result].join('\n').toLowerCase();
}
