import { t } from '@vscode/l10n';
import colors from 'picocolors';
import { version } from '../../../../package.json';
import type { TextEdit } from '../../base/changes';
import type { Severity } from '../../base/problem';
import { rangeIn, type Location } from '../../base/source';
import { disk } from '../../library/files/disk';
import { reusingListings, type FileSystem } from '../../library/files/file-system';
import { rootsFor, Workspace } from '../../library/workspace';
import { checkLibraries, checkSharedFiles, safeEdits, sourcesIn } from '../../rules/check';
import { pageOf, type Finding } from '../../rules/rule';
import { RULES } from '../../rules/rules';
import { displayPath, printable, printableJson } from './shared';

interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

interface Diagnostic extends Place {
  rule: string;
  severity: Severity;
  message: string;
  related?: (Place & { message: string })[];
}

export interface Report {
  skills: number;
  diagnostics: Diagnostic[];
  /** The findings that have a safe fix, and the edits of those that can be applied together. */
  fixable: number;
  edits: TextEdit[];
}

export function checkPaths(paths: readonly string[], from: FileSystem = disk, isUntrusted = false): Report {
  const files = reusingListings(from);
  const workspace = new Workspace(rootsFor(paths, files), files, isUntrusted);
  const parts = Array.from(workspace.oneLibraryAtATime(), () => reportOn(workspace, checkLibraries(workspace)));
  parts.push(reportOn(workspace, checkSharedFiles(workspace)));
  return {
    skills: parts.reduce((sum, { skills }) => sum + skills, 0),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics).sort(byPlace),
    fixable: parts.reduce((sum, { fixable }) => sum + fixable, 0),
    edits: parts.flatMap(({ edits }) => edits),
  };
}

export function countOf(diagnostics: readonly Diagnostic[], severity: Severity): number {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
}

function reportOn({ skills, files }: Workspace, findings: Finding[]): Report {
  const read = sourcesIn(files, skills);
  const placeOf = (location: Location): Place => {
    const { start, end } = rangeIn(read(location.path), location);
    const file = displayPath(location.path);
    return {
      file,
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };
  const diagnostics = findings.map(({ location, rule, severity, message, related }) => ({
    ...placeOf(location),
    rule,
    severity,
    message,
    related: related?.map((other) => ({ ...placeOf(other.location), message: other.message })),
  }));
  const fixable = findings.filter(({ fixes }) => fixes?.some((fix) => fix.safe));
  return { skills: skills.length, diagnostics, fixable: fixable.length, edits: safeEdits(fixable) };
}

function byPlace(a: Place, b: Place): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}

export const CHECK_FORMATS = { text, json, github, sarif };

function text({ skills, diagnostics, fixable }: Report): string {
  const labels = { error: colors.red(t('error')), warning: colors.yellow(t('warning')), info: colors.blue(t('info')) };
  const lines = diagnostics.flatMap(({ file, line, column, severity, message, rule }, index) => {
    const place = printable(`${file}:${line}:${column}`);
    const gap = diagnostics[index + 1]?.file === file ? [] : [''];
    return [`${colors.bold(place)} ${labels[severity]} ${colors.dim(rule)}`, `  ${printable(message)}`, ...gap];
  });
  const summary =
    skills === 0 && diagnostics.length === 0
      ? t('No skill found. A skill is a folder with a SKILL.md or a manifest.yaml.')
      : diagnostics.length === 0
        ? colors.green(t('Skills checked: {0}. Nothing to report.', skills))
        : t(
            'Skills checked: {0}. Errors: {1}, warnings: {2}, advice: {3}.',
            skills,
            countOf(diagnostics, 'error'),
            countOf(diagnostics, 'warning'),
            countOf(diagnostics, 'info'),
          );
  const hints = [
    fixable > 0 && t('--fix can correct {0} of them.', fixable),
    diagnostics.length > 0 && t('Each rule is explained under {0}', pageOf('README')),
  ];
  return [...lines, summary, ...hints.flatMap((hint) => (hint ? colors.dim(hint) : []))].join('\n');
}

function json({ skills, diagnostics }: Report): string {
  return printableJson({ skills, diagnostics });
}

/** Workflow commands. Unescaped, a line break in users' text would start a command of its own. */
function github({ diagnostics }: Report): string {
  const escaped = (value: string | number, special: RegExp): string =>
    printable(String(value).replace(special, encodeURIComponent));
  return diagnostics
    .map(({ file, line, column, endLine, endColumn, rule, severity, message }) => {
      const columns = line === endLine ? { col: column, endColumn } : {};
      const properties = Object.entries({ file, line, endLine, ...columns, title: rule }).map(
        ([key, value]) => `${key}=${escaped(value, /[%\r\n:,]/g)}`,
      );
      return `::${severity === 'info' ? 'notice' : severity} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`;
    })
    .join('\n');
}

function sarif({ diagnostics }: Report): string {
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
  const run = { tool: { driver: { name: 'Skillwright', version, rules } }, columnKind: 'utf16CodeUnits', results };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
