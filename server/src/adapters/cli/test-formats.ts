import { t } from '@vscode/l10n';
import colors from 'picocolors';
import { groupedBy } from '../../base/groups';
import { clip } from '../../base/values';
import { rankSkills } from '../../descriptions/ranking/rank';
import { examplesOf } from '../../library/examples';
import { candidatesWith } from '../../library/overview';
import type { Skill } from '../../library/skill';
import type { Workspace } from '../../library/workspace';
import type { Difference, Status, TestResult } from '../../protocol/results';
import type { ChainReport, ModelResult } from '../../protocol/routing';
import { whereTheyPart } from '../../testing/match';
import { stageLabel } from '../../testing/model/stage';
import { triggerCasesOf } from '../../testing/triggers';
import { asJunit } from './junit';
import { COLOURS, displayPath, MARKS, printable, printableJson } from './shared';

interface TestRun {
  results: TestResult[];
  workspace: Workspace;
  durationMs: number;
}

export const TEST_FORMATS = { text: asText, json: asJson, junit: resultsAsJunit };

const MOST_DIFFERENCES = 20;
const LOG_LINES = 15;
const LONGEST_LINE = 200;

function asJson({ results }: TestRun): string {
  const plain = results.map((result) => {
    const { skill, example, kind, status, message, durationMs, differences, folder, call, place } = result;
    const warnings = call?.warnings.length ? call.warnings : undefined;
    const { chain } = result as Partial<ModelResult>;
    return {
      skill,
      example,
      kind,
      status,
      message,
      durationMs,
      folder: displayPath(folder),
      place: place && { path: displayPath(place.path), line: place.line + 1 },
      differences,
      warnings,
      chain,
    };
  });
  return printableJson({ results: plain });
}

function resultsAsJunit({ results }: TestRun): string {
  const nameOf = ({ kind, example }: TestResult): string => (kind === 'run' ? example : `${kind}: ${example}`);
  return asJunit(results.map((result) => ({ ...result, name: nameOf(result), log: result.call?.log })));
}

function asText({ results, workspace, durationMs }: TestRun): string {
  const sections = groupedBy(results, ({ folder }) => folder).flatMap((own) => {
    const skill = workspace.skillAt(own[0].folder) as Skill;
    const count = (status: Status): number => own.filter((result) => result.status === status).length;
    const [estimated, unsure] = [count('estimated'), count('unsure')];
    const shown = own.filter(
      (result) =>
        result.status !== 'estimated' && (result.status !== 'unsure' || isOutranked(result, skill, workspace)),
    );
    return [
      `${colors.bold(printable(skill.name))} ${colors.dim(printable(displayPath(skill.folder)))}`,
      ...indented(withSkipsFolded(shown).flatMap((result) => describe(result, workspace))),
      ...(estimated + unsure > 0
        ? [colors.dim(`  ~ ${t('Triggers, offline: {0} estimated, {1} unsure', estimated, unsure)}`)]
        : []),
      '',
    ];
  });
  return [...sections, `${summary(results)} ${colors.dim(`(${(durationMs / 1000).toFixed(2)} s)`)}`].join('\n');
}

/** An unsure trigger is worth a line only where the ranking goes against the example. */
function isOutranked({ exampleId }: TestResult, skill: Skill, workspace: Workspace): boolean {
  const { question = '', shouldTrigger } = triggerCasesOf(skill).find(({ id }) => id === exampleId) ?? {};
  const first = rankSkills(question, candidatesWith(skill, workspace.libraryOf(skill))).find(({ score }) => score > 0);
  return (first?.folder === skill.folder) !== shouldTrigger;
}

/** Tests that were skipped for the same reason share a line. */
function withSkipsFolded(results: TestResult[]): TestResult[] {
  const skips = groupedBy(
    results.filter(({ status }) => status === 'skipped'),
    ({ kind, message }) => kind + message,
  );
  return [
    ...results.filter(({ status }) => status !== 'skipped'),
    ...skips.map(([first, ...others]) => {
      if (others.length === 0) return first;
      return { ...first, example: t('{0} (and {1} more)', first.example, others.length) };
    }),
  ];
}

function describe(result: TestResult, workspace: Workspace): string[] {
  const { status, kind, example, message, differences = [], call, durationMs } = result;
  const label = { run: '', trigger: `${t('trigger')}: `, probe: `${t('probe')}: `, suite: '' }[kind];
  const time = status === 'skipped' || status === 'unsure' ? '' : colors.dim(` ${Math.round(durationMs)} ms`);
  const title = `${COLOURS[status](MARKS[status])} ${label}${clipped(example.replaceAll('\n', ' '))}${time}`;
  const { chain } = result as Partial<ModelResult>;
  if (chain) return [title, ...indented(describeChain(chain))];
  if (status === 'unsure') return [`${title}  ${colors.dim(clipped(message))}`];
  const said = linesOf(message);
  if (status !== 'failed' && status !== 'errored') return [title, ...indented(said.map(colors.yellow))];

  const log = linesOf(call?.log ?? '').slice(-LOG_LINES);
  const details = [
    ...(differences.length > 0 && !call?.needsInstall
      ? [...describeDifferences(differences), ...(call?.warnings ?? [])]
      : said),
    ...(call?.outcome === 'timed-out'
      ? call.trace.slice(-1).map((event) => t('Last step: {0}', clipped(event.label)))
      : []),
    ...log.map((line) => colors.dim(`│ ${clipped(line)}`)),
    ...placeOf(result, workspace).map(colors.dim),
  ];
  return [title, ...indented(details)];
}

function describeChain({ stages, rate, tokens }: ChainReport): string[] {
  return [
    ...stages.map(({ stage, status, message }) => `${MARKS[status]} ${stageLabel(stage)}: ${printable(message)}`),
    ...(rate.errored > 0 && rate.answered > 0 ? [t('Repeats that errored: {0}', rate.errored)] : []),
    tokens.isEstimated
      ? t('Tokens: about {0} in, {1} out', tokens.input, tokens.output)
      : t('Tokens: {0} in, {1} out', tokens.input, tokens.output),
  ];
}

/** Field by field, with both values where the message has had to shorten them. */
export function describeDifferences(differences: Difference[]): string[] {
  const lines = differences.slice(0, MOST_DIFFERENCES).flatMap(({ path, message, expected, actual }) => {
    const heading = `${colors.bold(clipped(path))}: ${printable(message)}`;
    if (expected === undefined || actual === undefined || [expected, actual].every((text) => message.includes(text)))
      return heading;
    const [wanted, got] = whereTheyPart(expected, actual).map(clipped);
    return [heading, colors.green(`  - ${wanted}`), colors.red(`  + ${got}`)];
  });
  const rest = differences.length - MOST_DIFFERENCES;
  return rest > 0 ? [...lines, t('Further differences: {0}.', rest)] : lines;
}

function placeOf({ folder, exampleId, place }: TestResult, workspace: Workspace): string[] {
  if (place) return [printable(`${displayPath(place.path)}:${place.line + 1}`)];
  const skill = workspace.skillAt(folder);
  const { field, location } = (skill && examplesOf(skill).find(({ id }) => id === exampleId)) ?? {};
  if (!field || !location) return [];
  return [printable(`${displayPath(location.path)}:${field.source.text.slice(0, location.start).split('\n').length}`)];
}

function summary(results: TestResult[]): string {
  const count = (status: Status): number => results.filter((result) => result.status === status).length;
  const labels: Record<Status, string> = {
    passed: t('{0} passed', count('passed')),
    failed: t('{0} failed', count('failed')),
    errored: t('{0} errored', count('errored')),
    skipped: t('{0} skipped', count('skipped')),
    estimated: t('{0} estimated', count('estimated')),
    unsure: t('{0} unsure', count('unsure')),
  };
  const shown = (Object.keys(labels) as Status[]).filter((status) => count(status) > 0);
  if (shown.length === 0) return t('No examples found');
  return shown.map((status) => COLOURS[status](labels[status])).reduce((list, next) => t('{0}, {1}', list, next));
}

function linesOf(text: string): string[] {
  return text.trim() ? printable(text.trimEnd()).split('\n') : [];
}

function clipped(line: string): string {
  return printable(clip(line, LONGEST_LINE));
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
