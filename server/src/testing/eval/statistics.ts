import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import type { Arm, CaseVerdict, EvalRun, EvalStatus, EvalSummary } from '../../protocol/evals';

/** Student's t at 97.5%, for 1 to 10 degrees of freedom. */
const T_QUANTILES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

/**
 * A 95% interval for the mean of each case's gain. Cases are the unit, since runs of one case are alike. A plain
 * t interval has no width where a few cases happen to agree, so half a case of +1 and half of -1 are added, as Agresti
 * and Min do for paired proportions. With them, as with a sign test, fewer than five cases decide nothing.
 */
export function pairedInterval(gains: number[]): [low: number, high: number] {
  const count = gains.length;
  if (count < 2) return [-1, 1];
  const centre = sum(gains) / (count + 1);
  const squares = sum(gains.map((gain) => (gain - centre) ** 2)) + 1 + centre ** 2;
  const freedom = count - 1;
  const quantile = T_QUANTILES[freedom - 1] ?? 1.96 + 2.373 / freedom + 3.1 / freedom ** 2;
  const margin = quantile * Math.sqrt(squares / count / (count + 1));
  return [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
}

/** One for each skill and agent. */
export function summariesOf(runs: EvalRun[]): EvalSummary[] {
  return groupsOf(runs, ({ folder, agent }) => [folder, agent]).map((own) => {
    const cases = groupsOf(own, ({ caseId }) => [caseId]);
    const rates = cases.map((each) => ({
      conversation: each[0].conversation ?? each[0].caseId,
      with: passRate(each, 'with'),
      without: passRate(each, 'without'),
    }));
    const paired = rates.filter((rate) => rate.with !== null && rate.without !== null);
    // Cases that share their conversations are one observation.
    const pairs = groupedBy(paired, ({ conversation }) => conversation).map((alike) => ({
      with: meanRate(alike, 'with'),
      without: meanRate(alike, 'without'),
    }));
    const gains = pairs.map((rate) => Number(rate.with) - Number(rate.without));
    const interval = pairs.length > 0 ? pairedInterval(gains) : null;
    const rateOf = (arm: Arm): number | null => meanRate(pairs.length > 0 ? pairs : rates, arm);
    const meanOf = (key: 'tokens' | 'durationMs'): Record<Arm, number | null> => {
      const inArm = (arm: Arm): number | null => mean(scored(own, arm).flatMap((run) => run[key] ?? []));
      return { with: inArm('with'), without: inArm('without') };
    };
    const [{ skill, folder, agent }] = own;
    return {
      skill,
      folder,
      agent,
      with: rateOf('with'),
      without: rateOf('without'),
      gain: mean(gains),
      interval,
      verdict: interval && interval[0] > 0 ? 'helps' : interval && interval[1] < 0 ? 'hurts' : 'unclear',
      cases: pairs.length,
      tokens: meanOf('tokens'),
      durationMs: meanOf('durationMs'),
      passWithout: cases.flatMap(checksPassedWithout),
    };
  });
}

/** Only runs in which every check was made. Whether the skill fired plays no part. */
function scored(runs: EvalRun[], arm: Arm): EvalRun[] {
  const isDecided = ({ status }: { status: EvalStatus }): boolean => status === 'passed' || status === 'failed';
  return runs.filter(
    (run) => run.arm === arm && isDecided(run) && run.checks.length > 0 && run.checks.every(isDecided),
  );
}

function passRate(runs: EvalRun[], arm: Arm): number | null {
  return mean(scored(runs, arm).map(({ checks }) => Number(checks.every(({ status }) => status === 'passed'))));
}

function meanRate(rates: Record<Arm, number | null>[], arm: Arm): number | null {
  return mean(rates.flatMap((rate) => rate[arm] ?? []));
}

function checksPassedWithout(runs: Group): EvalSummary['passWithout'] {
  const baseline = runs.filter(({ arm, checks }) => arm === 'without' && checks.length > 0);
  return (baseline[0]?.checks ?? [])
    .filter((_, index) => baseline.every(({ checks }) => checks[index]?.status === 'passed'))
    .map(({ text }) => ({ case: runs[0].case, text }));
}

/** One for each case and agent. `thresholdOf` gives the share of its runs with the skill that must pass. */
export function caseVerdictsOf(runs: EvalRun[], thresholdOf: (run: EvalRun) => number): CaseVerdict[] {
  const withSkill = runs.filter(({ arm }) => arm === 'with');
  return groupsOf(withSkill, ({ folder, caseId, agent }) => [folder, caseId, agent]).map((own) => {
    const thatAre = (wanted: EvalStatus): EvalRun[] => own.filter(({ status }) => status === wanted);
    const reaches = (count: number): boolean => count / own.length >= thresholdOf(own[0]);
    const passed = thatAre('passed').length;
    let status: EvalStatus = reaches(passed) ? 'passed' : 'skipped';
    if (thatAre('errored').length > 0) status = 'errored';
    if (!reaches(own.length - thatAre('failed').length)) status = 'failed';
    const tally = own.length > 1 ? t('{0} of {1} runs passed.', passed, own.length) : '';
    const detail =
      status === 'passed' ? own[0].checks.length === 0 && t('Only firing was checked.') : thatAre(status)[0]?.message;
    const message = [tally, detail].filter(Boolean).join(' ');
    const [{ skill, folder, case: name, caseId, agent }] = own;
    return { skill, folder, case: name, caseId, agent, status, message };
  });
}

type Group = [EvalRun, ...EvalRun[]];

function groupsOf(runs: EvalRun[], keyOf: (run: EvalRun) => string[]): Group[] {
  return groupedBy(runs, (run) => JSON.stringify(keyOf(run)));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number | null => (values.length > 0 ? sum(values) / values.length : null);
