import { t } from '@vscode/l10n';
import colors from 'picocolors';
import { version } from '../../../../package.json';
import type { TextEdit } from '../../base/changes';
import type { Severity } from '../../base/problem';
import { pageOf } from '../../rules/rule';
import { RULES } from '../../rules/rules';
import { printable, printableJson } from './shared';
import { groupedByCause, type Group } from './shared-causes';

export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Diagnostic extends Place {
  rule: string;
  severity: Severity;
  message: string;
  related?: (Place & { message: string })[];
}

export interface Report {
  skills: number;
  pluginFiles: number;
  diagnostics: Diagnostic[];
  /** `fixtures` counts skills, and the others count findings. */
  leftOut: { baseline: number; unchanged: number; fixtures: number };
  fixedInBaseline: number;
  listsAllAdvice?: boolean;
  isUntrusted?: boolean;
  /** How many findings have a safe fix. */
  fixable: number;
  /** Of the safe fixes that can be applied together. */
  edits: TextEdit[];
}

export function countOf(diagnostics: readonly Diagnostic[], severity: Severity): number {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
}

export function byPlace(a: Place, b: Place): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}

export const CHECK_FORMATS = { text, json, github, sarif };

/** With no more advice than this, a summary would be no shorter. */
const MOST_ADVICE_LISTED = 5;

function text(report: Report): string {
  const { diagnostics, fixable, listsAllAdvice, isUntrusted } = report;
  const of = (severity: Severity): Diagnostic[] => diagnostics.filter((each) => each.severity === severity);
  const advice = of('info');
  const grouped = (faults: Diagnostic[]): Group[] =>
    (isUntrusted ? faults.map(alone) : groupedByCause(faults)).sort(([a], [b]) => byPlace(a, b));
  const isSummedUp = !listsAllAdvice && advice.length > MOST_ADVICE_LISTED;
  const hints = [
    isSummedUp && t('--all-advice lists each piece of advice with its place.'),
    fixable > 0 && t('--fix can correct {0} of them.', fixable),
    diagnostics.length > 0 && t('Each rule is explained under {0}', pageOf('README')),
  ];
  return [
    ...listed([...grouped(of('error')), ...grouped(of('warning')), ...(isSummedUp ? [] : advice.map(alone))]),
    ...(isSummedUp ? summedUp(advice) : []),
    summaryOf(report),
    ...omissionsOf(report),
    ...hints.flatMap((hint) => (hint ? colors.dim(hint) : [])),
  ].join('\n');
}

const alone = (diagnostic: Diagnostic): Group => [diagnostic];

function listed(groups: Group[]): string[] {
  const labels = { error: colors.red(t('error')), warning: colors.yellow(t('warning')), info: colors.blue(t('info')) };
  const placeOf = ({ file, line, column }: Place): string => printable(`${file}:${line}:${column}`);
  return groups.flatMap(([diagnostic, ...others], index) => {
    const { file, severity, message, rule } = diagnostic;
    const noteOn = (other: Diagnostic): string =>
      other.message === message ? t('Also here.') : printable(other.message);
    return [
      `${colors.bold(placeOf(diagnostic))} ${labels[severity]} ${colors.dim(rule)}`,
      `  ${printable(message)}`,
      ...others.map((other) => `    ${placeOf(other)} ${colors.dim(noteOn(other))}`),
      ...(groups[index + 1]?.[0].file === file ? [] : ['']),
    ];
  });
}

/** The first finding of each rule stands for the rest, the commonest rule first. */
function summedUp(advice: Diagnostic[]): string[] {
  return [...new Set(advice.map(({ rule }) => rule))]
    .map((name) => advice.filter(({ rule }) => rule === name))
    .sort((a, b) => b.length - a.length)
    .flatMap((group) => {
      const [heading = '', ...rest] = listed(group.slice(0, 1).map(alone));
      return [group.length > 1 ? `${heading} ${t('and {0} more like it', group.length - 1)}` : heading, ...rest];
    });
}

function summaryOf({ skills, pluginFiles, diagnostics, leftOut }: Report): string {
  if (diagnostics.length > 0) {
    const [errors, warnings, advice] = [
      countOf(diagnostics, 'error'),
      countOf(diagnostics, 'warning'),
      countOf(diagnostics, 'info'),
    ];
    return t('Skills checked: {0}. Errors: {1}, warnings: {2}, advice: {3}.', skills, errors, warnings, advice);
  }
  if (leftOut.baseline + leftOut.unchanged > 0)
    return colors.green(t('Skills checked: {0}. Nothing new to report.', skills));
  if (skills + pluginFiles === 0) return t('No skill found. A skill is a folder with a SKILL.md or a manifest.yaml.');
  return colors.green(t('Skills checked: {0}. Nothing to report.', skills));
}

function omissionsOf({ leftOut: { baseline, unchanged, fixtures }, fixedInBaseline }: Report): string[] {
  return [
    baseline > 0 && t('Findings left out by the baseline: {0}. --no-baseline shows them.', baseline),
    unchanged > 0 && t('Findings left out by --changed: {0}.', unchanged),
    fixtures > 0 && t('Skills left out as test fixtures: {0}. Name their folder to check them.', fixtures),
    fixedInBaseline > 0 &&
      t('Findings in the baseline that are fixed: {0}. --prune-baseline drops them.', fixedInBaseline),
  ].filter((line) => line !== false);
}

function json({ skills, diagnostics, leftOut }: Report): string {
  return printableJson({ skills, diagnostics, leftOut: Object.values(leftOut).some(Boolean) ? leftOut : undefined });
}

/** Workflow commands. Unescaped, a line break in users' text would start a command of its own. */
function github(report: Report): string {
  const escaped = (value: string | number, special: RegExp): string =>
    printable(String(value).replace(special, encodeURIComponent));
  return report.diagnostics
    .map(({ file, line, column, endLine, endColumn, rule, severity, message }) => {
      const columns = line === endLine ? { col: column, endColumn } : {};
      const properties = Object.entries({ file, line, endLine, ...columns, title: rule }).map(
        ([key, value]) => `${key}=${escaped(value, /[%\r\n:,]/g)}`,
      );
      return `::${severity === 'info' ? 'notice' : severity} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`;
    })
    .concat(omissionsOf(report))
    .join('\n');
}

function sarif({ diagnostics, leftOut }: Report): string {
  const levelOf = (severity: Severity): string => (severity === 'info' ? 'note' : severity);
  const physicalLocation = ({ file, line, column, endLine, endColumn }: Place): object => ({
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });
  const rules = RULES.map(({ name, summary, reason, severity }) => ({
    id: name,
    shortDescription: { text: summary },
    help: { text: reason, markdown: reason },
    defaultConfiguration: { level: levelOf(severity) },
  }));
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    level: levelOf(diagnostic.severity),
    message: { text: diagnostic.message },
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related?.map((other, id) => ({
      id,
      physicalLocation: physicalLocation(other),
      message: { text: other.message },
    })),
  }));
  const run = {
    tool: { driver: { name: 'Skillwright', version, rules } },
    columnKind: 'utf16CodeUnits',
    results,
    properties: { leftOut },
  };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
