import type { CallRecord, CallStatistics } from '../protocol/calls';

/** One entry for each skill and version, in the order of their first calls in the list. */
export function statisticsOf(calls: readonly CallRecord[]): CallStatistics[] {
  const groups = new Map<string, [CallRecord, ...CallRecord[]]>();
  for (const call of calls) {
    if (call.outcome === 'refused' || call.outcome === 'cancelled') continue;
    const key = JSON.stringify([call.skill, call.version]);
    const group = groups.get(key);
    if (group) group.push(call);
    else groups.set(key, [call]);
  }
  return [...groups.values()].map((group) => {
    const durations = group.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
    const percentile = (share: number): number => durations[Math.ceil(share * durations.length) - 1] ?? 0;
    return {
      skill: group[0].skill,
      version: group[0].version,
      calls: group.length,
      successRate: group.filter(({ outcome }) => outcome === 'succeeded').length / group.length,
      medianMs: percentile(0.5),
      p95Ms: percentile(0.95),
      meanCost: group.reduce((sum, { cost }) => sum + cost, 0) / group.length,
    };
  });
}
