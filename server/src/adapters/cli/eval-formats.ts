import { t } from '@vscode/l10n';
import colors from 'picocolors';
import { excerpt } from '../../base/values';
import { REPORT_MARK } from '../../library/withheld';
import type { Arm, CaseVerdict, EvalReport, EvalRun, EvalStatus, EvalSummary } from '../../protocol/evals';
import { asJunit } from './junit';
import { COLOURS, MARKS, printable, printableJson, table, withDisplayFolder } from './shared';

export interface ShownReport extends EvalReport {
  against: string;
}

export const EVAL_FORMATS = { text: asText, json: asJson, junit: evalAsJunit, markdown: asMarkdown };

const LONGEST_LINE = 200;
const MOST_NOTES = 5;

function asJson({ runs, cases, summaries, tokensSpent }: ShownReport): string {
  return printableJson({
    runs: runs.map(({ transcript: _transcript, conversation: _conversation, tokens, ...run }) =>
      withDisplayFolder({ ...run, tokens: tokens ?? null }),
    ),
    summaries: summaries.map(withDisplayFolder),
    cases: cases.map(withDisplayFolder),
    tokensSpent,
  });
}

function evalAsJunit({ cases, runs }: ShownReport): string {
  return asJunit(
    cases.map((verdict) => ({
      ...verdict,
      name: `${verdict.case} (${verdict.agent})`,
      durationMs: runsOf(verdict, runs, 'with').reduce((sum, { durationMs }) => sum + durationMs, 0),
    })),
  );
}

function asText(report: ShownReport): string {
  const line = (text: string): string => printable(excerpt(text, LONGEST_LINE));
  const sections = report.summaries.flatMap((summary) => [
    `${colors.bold(printable(summary.skill))} ${colors.dim(printable(summary.agent))}`,
    ...casesOf(summary, report).flatMap(({ status, case: name, message }) => [
      `  ${COLOURS[status](MARKS[status])} ${line(name)}`,
      ...message
        .split('\n')
        .filter(Boolean)
        .map((each) => `    ${status === 'passed' ? colors.dim(line(each)) : line(each)}`),
    ]),
    ...notesOn(summary, report).map((note) => `  ${colors.dim(line(note))}`),
    '',
  ]);
  const rows = tableOf(report).map((row) => row.map(printable));
  return [...sections, ...(rows.length > 1 ? [...table(rows), ''] : []), ...totalsOf(report)].join('\n');
}

function asMarkdown(report: ShownReport): string {
  // Users' text and an agent's must stay text: no link, picture, mention or HTML.
  const text = (value: string): string =>
    printable(excerpt(value, 500)).replace(/[!-$&*:<>@[-`|~]|(?<=www)\./gi, (mark) => `&#${mark.charCodeAt(0)};`);
  const [heading = [], ...rows] = tableOf(report).map((row) => row.map(text));
  const lines = [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  const details = report.summaries.flatMap((summary) => {
    const unpassed = casesOf(summary, report).filter(({ status }) => status !== 'passed');
    const items = [
      ...unpassed.map(({ status, case: name, message }) => `- ${MARKS[status]} **${text(name)}** ${text(message)}`),
      ...notesOn(summary, report).map((note) => `- ${text(note)}`),
    ];
    return items.length > 0 ? ['', `### ${text(summary.skill)} (${text(summary.agent)})`, '', ...items] : [];
  });
  return [`${REPORT_MARK}## ${t('Skill evals')}`, '', ...lines, '', totalsOf(report).join(' '), ...details].join('\n');
}

export function casesOf({ folder, agent }: EvalSummary, { cases }: EvalReport): CaseVerdict[] {
  return cases.filter((each) => each.folder === folder && each.agent === agent);
}

export function runsOf({ folder, caseId, agent }: CaseVerdict, runs: EvalRun[], arm: Arm): EvalRun[] {
  return runs.filter((run) => run.folder === folder && run.caseId === caseId && run.agent === agent && run.arm === arm);
}

export function armLabel(arm: Arm, against: string): string {
  if (arm === 'with') return t('with the skill');
  return against === 'no-skill' || against === 'none' ? t('without the skill') : t('as at {0}', against);
}

/** A heading, and a row for each skill and agent. */
export function tableOf({ summaries, against }: ShownReport): string[][] {
  const show = (value: number | null, write: (value: number) => string): string =>
    value === null ? '–' : write(value);
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const points = (share: number): string => `${share > 0 ? '+' : ''}${Math.round(share * 100)}`;
  const both = (values: Record<Arm, number | null>, write: (value: number) => string): string =>
    `${show(values.with, write)} / ${show(values.without, write)}`;
  const verdicts = { helps: t('helps'), hurts: t('hurts'), unclear: t('unclear') };
  const baseline = against === 'no-skill' || against === 'none' ? t('Without') : against;
  return [
    [
      t('Skill'),
      t('Agent'),
      t('With'),
      baseline,
      t('Gain (95% interval)'),
      t('Cases'),
      t('Verdict'),
      t('Tokens'),
      t('Seconds'),
    ],
    ...summaries.map((summary) => [
      summary.skill,
      summary.agent,
      show(summary.with, percent),
      show(summary.without, percent),
      show(summary.gain, (gain) => `${points(gain)} (${summary.interval?.map(points).join(' … ')})`),
      String(summary.cases),
      verdicts[summary.verdict],
      both(summary.tokens, (tokens) => tokens.toFixed(0)),
      both(summary.durationMs, (ms) => (ms / 1000).toFixed(1)),
    ]),
  ];
}

export function notesOn({ folder, agent, cases, passWithout }: EvalSummary, { runs, against }: ShownReport): string[] {
  const passedWithout = against === 'no-skill' ? passWithout : [];
  const own = runs.filter((run) => run.folder === folder && run.agent === agent);
  const errored = own.filter(({ arm, status }) => arm === 'without' && status === 'errored');
  const hasUnfired = own.some(({ arm, fired, checks }) => arm === 'with' && !fired && checks.length > 0);
  const [firstError] = errored;
  return [
    hasUnfired && t('The table counts checks alone, also in runs where the skill did not fire.'),
    ...passedWithout
      .slice(0, MOST_NOTES)
      .map((check) => t('Passes without the skill too: {0} ({1})', excerpt(check.text, 80), excerpt(check.case, 40))),
    passedWithout.length > MOST_NOTES &&
      t('Further checks that pass without it: {0}. JSON lists them all.', passedWithout.length - MOST_NOTES),
    firstError !== undefined &&
      t('Runs of the baseline that errored, and are in no score: {0}. {1}', errored.length, firstError.message),
    cases > 0 &&
      cases < 5 &&
      t('Fewer than five cases cannot show that a skill helps. Add other questions, with checks.'),
  ].filter((note) => note !== false);
}

export function totalsOf({ cases, runs, tokensSpent }: EvalReport): string[] {
  const count = (wanted: EvalStatus): number => cases.filter(({ status }) => status === wanted).length;
  const reused = runs.filter(({ isReused }) => isReused).length;
  return [
    t(
      'Cases: {0} passed, {1} failed, {2} errored, {3} skipped.',
      count('passed'),
      count('failed'),
      count('errored'),
      count('skipped'),
    ),
    tokensSpent > 0 && t('Tokens spent: {0}.', tokensSpent),
    reused > 0 &&
      t(
        'Runs reused, since nothing that went into them has changed: {0} of {1}. --fresh runs them again.',
        reused,
        runs.length,
      ),
  ].filter((total) => total !== false);
}
