import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { writeChanges } from '../workspace/write';
import { CHECK_FORMATS } from './check-formats';
import { checkPaths, countOf, type Report } from './check-report';
import { keepHeapSmall } from './heap';
import { existingPaths, EXIT, formatOption, print, printable, wholeNumber } from './shared';

const MOST_FIX_ROUNDS = 10;

interface CheckOptions {
  format: keyof typeof CHECK_FORMATS;
  fix?: boolean;
  maxWarnings?: number;
  quiet?: boolean;
}

export function createCommand(): Command {
  return new Command('check')
    .description(t('find what would stop skills from loading, firing or running; runs no code'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--fix', t('apply the fixes that cannot change meaning'))
    .option('--max-warnings <count>', t('fail with more warnings than this'), wholeNumber)
    .option('--quiet', t('leave out advice'))
    .addOption(formatOption('sarif', 'github'))
    .action((paths: string[], options: CheckOptions, command: Command) =>
      check(existingPaths(command, paths), options),
    );
}

function check(paths: string[], { format, fix, maxWarnings = Infinity, quiet }: CheckOptions): void {
  keepHeapSmall();
  let report = checkPaths(paths);
  let isWritable = true;
  for (let round = 0; fix && isWritable && report.edits.length > 0 && round < MOST_FIX_ROUNDS; round++) {
    isWritable = writeFixes(report);
    report = checkPaths(paths);
  }
  const diagnostics = report.diagnostics.filter(({ severity }) => !quiet || severity !== 'info');
  print(CHECK_FORMATS[format]({ ...report, diagnostics }));
  const hasTooManyWarnings = countOf(diagnostics, 'warning') > maxWarnings;
  if (hasTooManyWarnings) console.error(t('There are more warnings than the {0} allowed.', maxWarnings));
  process.exitCode =
    countOf(diagnostics, 'error') > 0 || hasTooManyWarnings || !isWritable ? EXIT.findings : EXIT.success;
}

function writeFixes(report: Report): boolean {
  try {
    writeChanges(report);
    return true;
  } catch (error) {
    console.error(printable(t('Not every fix could be written: {0}', (error as Error).message)));
    return false;
  }
}
