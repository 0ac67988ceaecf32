// What the call log says of a library: how each version does, and which questions would go elsewhere today.
import { groupedBy } from '../base/groups';
import { rankSkills } from '../descriptions/ranking/rank';
import type { Library } from '../library/library';
import { candidatesOf } from '../library/overview';
import type { CallRecord, CallStatistics, CallSummary, ReroutedQuestion, VersionTrial } from '../protocol/calls';

/** The normal quantile of a two-sided 95% interval. */
const Z = 1.96;
/** How many skills `find_skills` offers. */
export const OFFERED = 3;

export function summarizeCalls(calls: readonly CallRecord[], libraries: readonly Library[]): CallSummary {
  const skills = statisticsOf(calls).sort(
    (a, b) =>
      a.skill.localeCompare(b.skill) || (a.version ?? '').localeCompare(b.version ?? '', 'en', { numeric: true }),
  );
  const asked = calls.filter(({ question }) => question);
  return {
    calls: calls.length,
    skills,
    trials: libraries.flatMap((library) => trialsIn(library, skills)),
    questions: new Set(asked.map(({ question }) => question)).size,
    rerouted: reroutedAmong(asked, libraries),
  };
}

/** One entry for each skill and version, in the order of their first calls in the list. */
export function statisticsOf(calls: readonly CallRecord[]): CallStatistics[] {
  const ran = calls.filter(({ outcome }) => !['refused', 'cancelled', 'read'].includes(outcome));
  return groupedBy(ran, ({ skill, version }) => JSON.stringify([skill, version])).map((group) => {
    const [{ skill, version }] = group;
    const durations = group.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
    const percentile = (share: number): number => durations[Math.ceil(share * durations.length) - 1] ?? 0;
    return {
      skill,
      version,
      calls: group.length,
      successRate: group.filter(({ outcome }) => outcome === 'succeeded').length / group.length,
      medianMs: percentile(0.5),
      p95Ms: percentile(0.95),
      meanCost: group.reduce((sum, { cost }) => sum + cost, 0) / group.length,
    };
  });
}

function trialsIn(library: Library, statistics: CallStatistics[]): VersionTrial[] {
  return library.active().flatMap(({ name, config }) => {
    const { pinned: pin, candidate } = config.versions.get(name) ?? {};
    if (!pin || !candidate) return [];
    const [before, after] = [pin, candidate.version].map((wanted) =>
      statistics.find(({ skill, version }) => skill === name && version === wanted),
    );
    const interval = before && after && differenceInterval(before, after);
    const [low = 0, high = 0] = interval ?? [];
    const verdict = low > 0 ? 'better' : high < 0 ? 'worse' : 'unclear';
    return { skill: name, pin, candidate: candidate.version, interval, verdict };
  });
}

/** Newcombe's 95% interval for a difference of two rates. It holds up with few calls, and with rates near 1. */
function differenceInterval(before: CallStatistics, after: CallStatistics): [number, number] {
  const [[downBefore, upBefore], [downAfter, upAfter]] = [wilsonMargins(before), wilsonMargins(after)];
  const difference = after.successRate - before.successRate;
  return [difference - Math.hypot(downAfter, upBefore), difference + Math.hypot(upAfter, downBefore)];
}

function wilsonMargins({ successRate: rate, calls }: CallStatistics): [down: number, up: number] {
  const centre = (rate * calls + Z ** 2 / 2) / (calls + Z ** 2);
  const half = (Z * Math.sqrt(calls * rate * (1 - rate) + Z ** 2 / 4)) / (calls + Z ** 2);
  return [rate - (centre - half), centre + half - rate];
}

/**
 * Today's ranking is held against the ranking of that day, where the log has it: the model may well have passed over the
 * first skill. Without one, only a question whose skill would no longer be offered at all has moved.
 */
function reroutedAmong(calls: readonly CallRecord[], libraries: readonly Library[]): ReroutedQuestion[] {
  const skills = libraries.flatMap(candidatesOf);
  return groupedBy(calls, ({ question, skill }) => JSON.stringify([question, skill])).flatMap((group) => {
    const [{ question = '', skill: called, candidates }] = group;
    const offered = rankSkills(question, skills)
      .filter(({ score }) => score > 0)
      .slice(0, OFFERED);
    const was = candidates.find(({ score }) => score > 0)?.skill;
    const now = offered[0]?.skill;
    const isGone = !skills.some(({ name }) => name === called);
    const hasMoved = was ? was !== now : now !== undefined && !offered.some(({ skill }) => skill === called);
    return hasMoved || isGone ? { question, called, calls: group.length, was, now } : [];
  });
}
