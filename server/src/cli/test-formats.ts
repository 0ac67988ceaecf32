import { t } from '@vscode/l10n';
import colors from 'picocolors';
import type { Difference, Status, TestResult } from '../protocol/results';
import type { ModelResult } from '../protocol/routing';
import { examplesOf } from '../skill/examples';
import type { Workspace } from '../workspace/workspace';
import { describeChain } from './model';
import { displayPath, printable } from './shared';

export interface TestRun {
  results: TestResult[];
  workspace: Workspace;
  durationMs: number;
}

export const TEST_FORMATS = { text: asText, json: asJson, junit: asJunit };

const MOST_DIFFERENCES = 20;
const LOG_LINES = 15;
const LONGEST_LINE = 200;
const MARKS: Record<Status, [string, (text: string) => string]> = {
  passed: ['✓', colors.green],
  failed: ['✗', colors.red],
  errored: ['!', colors.red],
  skipped: ['-', colors.yellow],
  estimated: ['~', colors.dim],
  unsure: ['?', colors.dim],
};

function asJson({ results }: TestRun): string {
  const plain = results.map((result) => {
    const { skill, example, kind, status, message, durationMs, differences, folder, call } = result;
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
      differences,
      warnings,
      chain,
    };
  });
  return JSON.stringify({ results: plain }, undefined, 2);
}

function asText({ results, workspace, durationMs }: TestRun): string {
  const sections = bySkill(results).map((own) => {
    const { skill, folder } = own[0] as TestResult;
    const isOffline = ({ status }: TestResult): boolean => status === 'estimated' || status === 'unsure';
    const estimated = own.filter(({ status }) => status === 'estimated').length;
    const offline = own.filter(isOffline).length;
    return [
      `${colors.bold(printable(skill))} ${colors.dim(printable(displayPath(folder)))}`,
      ...indented(own.filter(({ status }) => status !== 'estimated').flatMap((result) => describe(result, workspace))),
      ...(estimated > 0
        ? [colors.dim(`  ~ ${t('Triggers estimated to be right: {0} of {1}', estimated, offline)}`)]
        : []),
      '',
    ];
  });
  return [...sections.flat(), `${summary(results)} ${colors.dim(`(${(durationMs / 1000).toFixed(2)} s)`)}`].join('\n');
}

function describe(result: TestResult, workspace: Workspace): string[] {
  const { status, kind, example, message, differences = [], call, durationMs } = result;
  const [mark, paint] = MARKS[status];
  const label = { run: '', trigger: `${t('trigger')}: `, probe: `${t('probe')}: ` }[kind];
  const time = status === 'skipped' || status === 'unsure' ? '' : colors.dim(` ${Math.round(durationMs)} ms`);
  const title = `${paint(mark)} ${label}${clipped(example.replaceAll('\n', ' '))}${time}`;
  const { chain } = result as Partial<ModelResult>;
  if (chain) return [title, ...indented(describeChain(chain))];
  const said = linesOf(message);
  if (status !== 'failed' && status !== 'errored')
    return [title, ...indented(said.map(status === 'unsure' ? colors.dim : colors.yellow))];

  const log = linesOf(call?.log ?? '').slice(-LOG_LINES);
  const details = [
    ...(differences.length > 0 ? [...describeDifferences(differences), ...(call?.warnings ?? [])] : said),
    ...(call?.outcome === 'timed-out'
      ? call.trace.slice(-1).map((event) => t('Last step: {0}', clipped(event.label)))
      : []),
    ...log.map((line) => colors.dim(`│ ${clipped(line)}`)),
    ...placeOf(result, workspace).map(colors.dim),
  ];
  return [title, ...indented(details)];
}

/** Field by field. Text of several lines shows the first line that differs. */
export function describeDifferences(differences: Difference[]): string[] {
  const lines = differences.slice(0, MOST_DIFFERENCES).flatMap(({ path, message, expected, actual }) => {
    const heading = `${colors.bold(clipped(path))}: ${printable(message)}`;
    if (expected === undefined || actual === undefined || [expected, actual].every((text) => message.includes(text)))
      return heading;
    // Long values start where they part.
    let start = 0;
    while (start < expected.length && expected[start] === actual[start]) start++;
    const from = (text: string): string => clipped(start > LONGEST_LINE / 2 ? `…${text.slice(start - 40)}` : text);
    return [heading, colors.green(`  - ${from(expected)}`), colors.red(`  + ${from(actual)}`)];
  });
  const rest = differences.length - MOST_DIFFERENCES;
  return rest > 0 ? [...lines, t('Further differences: {0}.', rest)] : lines;
}

function placeOf({ folder, exampleId }: TestResult, workspace: Workspace): string[] {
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
  return shown.map((status) => MARKS[status][1](labels[status])).join(', ') || t('No examples found');
}

/** Offline estimates count neither way, so they are skipped tests here. */
function asJunit({ results }: TestRun): string {
  const tags: Partial<Record<Status, string>> = { passed: 'system-out', failed: 'failure', errored: 'error' };
  const tagOf = ({ status }: TestResult): string => tags[status] ?? 'skipped';
  const totals = (some: TestResult[]): string => {
    const count = (tag: string): number => some.filter((result) => tagOf(result) === tag).length;
    const time = seconds(some.reduce((sum, { durationMs }) => sum + durationMs, 0));
    return `tests="${some.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${time}"`;
  };
  const testCase = (result: TestResult): string => {
    const { skill, example, kind, status, message, durationMs, call } = result;
    const name = kind === 'run' ? example : `${kind}: ${example}`;
    const head = `    <testcase classname="${xml(skill)}" name="${xml(name)}" time="${seconds(durationMs)}"`;
    if (status === 'passed' && !message) return `${head}/>`;
    const attribute = status === 'passed' ? '' : ` message="${xml(message)}"`;
    const text = xml([message, status === 'passed' ? '' : call?.log].filter(Boolean).join('\n\n'));
    return `${head}><${tagOf(result)}${attribute}>${text}</${tagOf(result)}></testcase>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="skillwright" ${totals(results)}>`,
    ...bySkill(results).flatMap((own) => [
      `  <testsuite name="${xml(own[0]?.skill ?? '')}" ${totals(own)}>`,
      ...own.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ].join('\n');
}

/** XML cannot hold most control characters or half of a surrogate pair, even escaped. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(
      /[&<>"\n\t]/g,
      (character) =>
        ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[character] ?? `&#${character.charCodeAt(0)};`,
    );
}

function bySkill(results: TestResult[]): TestResult[][] {
  const groups = new Map(results.map(({ folder }) => [folder, [] as TestResult[]]));
  for (const result of results) groups.get(result.folder)?.push(result);
  return [...groups.values()];
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}

function linesOf(text: string): string[] {
  return text.trim() ? printable(text.trimEnd()).split('\n') : [];
}

function clipped(line: string): string {
  return printable(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
