import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { checkWorkspace } from '../rules/check';
import { safeEdits } from '../rules/fix';
import type { Finding } from '../rules/rule';
import { disk } from '../workspace/disk';
import { reusingListings } from '../workspace/reuse';
import { openWorkspace, type Workspace } from '../workspace/workspace';
import { writeChanges } from '../workspace/write';
import { CHECK_FORMATS, toReport } from './check-formats';
import { existingPaths, EXIT, formatOption, print, wholeNumber } from './shared';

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
  const { workspace, findings } = checkAndFix(paths, fix ? MOST_FIX_ROUNDS : 0);
  const report = toReport(workspace, quiet ? findings.filter(({ severity }) => severity !== 'info') : findings);
  print(CHECK_FORMATS[format](report));
  const hasTooManyWarnings = report.counts.warning > maxWarnings;
  if (hasTooManyWarnings) console.error(t('There are more warnings than the {0} allowed.', maxWarnings));
  process.exitCode = report.counts.error > 0 || hasTooManyWarnings ? EXIT.findings : EXIT.success;
}

function checkAndFix(paths: string[], rounds: number): { workspace: Workspace; findings: Finding[] } {
  const workspace = openWorkspace(paths, reusingListings(disk));
  const findings = checkWorkspace(workspace);
  const edits = rounds > 0 ? safeEdits(findings) : [];
  if (edits.length === 0) return { workspace, findings };
  writeChanges({ edits });
  return checkAndFix(paths, rounds - 1);
}
