import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { disk } from '../../library/files/disk';
import { snapshotOf } from '../../library/files/file-system';
import { writeEdits, type WriteFailure } from '../../library/files/write';
import { CHECK_FORMATS, checkPaths, countOf, type Report } from './check-report';
import { displayPath, existingPaths, EXIT, formatOption, print, printable, wholeNumber } from './shared';

const MOST_FIX_ROUNDS = 10;

interface CheckOptions {
  format: keyof typeof CHECK_FORMATS;
  fix?: boolean;
  maxWarnings?: number;
  quiet?: boolean;
  untrusted?: boolean;
}

export function createCommand(): Command {
  return new Command('check')
    .description(t('find what would stop skills from loading, firing or running; runs no code'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--fix', t('apply the fixes that cannot change meaning'))
    .option('--max-warnings <count>', t('fail with more warnings than this'), wholeNumber)
    .option('--quiet', t('leave out advice'))
    .addOption(
      new Option('--untrusted', t("for somebody else's skill: ignore its settings and suppressions")).conflicts('fix'),
    )
    .addOption(formatOption('sarif', 'github'))
    .action((paths: string[], options: CheckOptions, command: Command) =>
      check(existingPaths(command, paths), options),
    );
}

async function check(
  paths: string[],
  { format, fix, maxWarnings = Infinity, quiet, untrusted }: CheckOptions,
): Promise<void> {
  const { report, failures } = fix
    ? await fixPaths(paths)
    : { report: checkPaths(paths, disk, untrusted), failures: [] };
  for (const { path, reason } of failures)
    console.error(printable(t('{0} could not be written: {1}', displayPath(path), reason)));
  const diagnostics = report.diagnostics.filter(({ severity }) => !quiet || severity !== 'info');
  print(CHECK_FORMATS[format]({ ...report, diagnostics }));
  const hasTooManyWarnings = countOf(diagnostics, 'warning') > maxWarnings;
  if (hasTooManyWarnings) console.error(t('There are more warnings than the {0} allowed.', maxWarnings));
  process.exitCode =
    countOf(diagnostics, 'error') > 0 || hasTooManyWarnings || failures.length > 0 ? EXIT.findings : EXIT.success;
}

/** Fixes in rounds, since one fix may uncover another, and a file that was saved meanwhile needs new edits. */
async function fixPaths(paths: string[]): Promise<{ report: Report; failures: WriteFailure[] }> {
  const failures = new Map<string, WriteFailure>();
  for (let round = 0; ; round++) {
    const files = snapshotOf(disk);
    const report = checkPaths(paths, files);
    const edits = report.edits.filter(({ path }) => failures.get(path)?.isStale !== false);
    if (edits.length === 0 || round === MOST_FIX_ROUNDS) {
      const unfixed = new Set(report.edits.map(({ path }) => path));
      return { report, failures: [...failures.values()].filter(({ path }) => unfixed.has(path)) };
    }
    for (const { path } of edits) failures.delete(path);
    for (const failure of await writeEdits(edits, files)) failures.set(failure.path, failure);
  }
}
