// Shared with the pages, so it imports nothing of the editor's.
import type { Status, TestResult } from '../../server/src/protocol/results';

export type StatusCounts = Partial<Record<Status, number>>;

export function isFailure(status: Status | undefined): status is 'failed' | 'errored' {
  return status === 'failed' || status === 'errored';
}

export function isVerdict(status: Status): boolean {
  return status === 'passed' || isFailure(status);
}

/** An edit to any neighbour outdates an estimate of firing, so estimates speak only where there is no verdict. */
export function areStale(results: { status: Status; isStale?: boolean }[]): boolean {
  const verdicts = results.filter(({ status }) => isVerdict(status));
  return (verdicts.length > 0 ? verdicts : results).some(({ isStale }) => isStale);
}

/** Whether the example could be made to expect what it got. */
export function isAcceptable({ kind, status, differences = [] }: TestResult): boolean {
  return kind === 'run' && status === 'failed' && differences.length > 0;
}

/** Of one case in several agents. It has passed only if it has in all. */
export function worstOf<Result extends { status: Status }>(results: Result[]): Result | undefined {
  const ordered = ['failed', 'errored', 'skipped', 'passed'].flatMap((status) =>
    results.filter((each) => each.status === status),
  );
  return ordered[0];
}

export function countStatuses(results: { status: Status }[]): StatusCounts {
  const counts: StatusCounts = {};
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
