import { t } from '@vscode/l10n';
import colors from 'picocolors';
import { version } from '../../../package.json';
import { pageOf } from '../rules/pages';
import { RULES } from '../rules/rules';
import type { Severity } from '../text/problem';
import { countOf, type Place, type Report } from './check-report';
import { printable, printableJson } from './shared';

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
