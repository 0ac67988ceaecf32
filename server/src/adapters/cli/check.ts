import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import type { TextEdit } from '../../base/changes';
import { disk } from '../../library/files/disk';
import { snapshotOf, type FileSystem } from '../../library/files/file-system';
import { writeEdits, type WriteFailure } from '../../library/files/write';
import { compatibleEdits } from '../../rules/check';
import { writeBaselines } from './check-baselines';
import type { DetachedFinding } from './check-batches';
import { causedSince } from './check-changed';
import { checkPaths } from './check-paths';
import { byPlace, CHECK_FORMATS, countOf, type Report } from './check-report';
import { displayPath, existingPaths, EXIT, formatOption, print, printable, say, wholeNumber } from './shared';

const MOST_FIX_ROUNDS = 10;

interface CheckOptions {
  format: keyof typeof CHECK_FORMATS;
  fix?: boolean;
  maxWarnings?: number;
  quiet?: boolean;
  allAdvice?: boolean;
  untrusted?: boolean;
  changed?: string;
  baseline: boolean;
  writeBaseline?: boolean;
  pruneBaseline?: boolean;
}

export function createCommand(): Command {
  const writesBaseline = (flag: string, description: string): Option =>
    new Option(flag, description).conflicts(['changed', 'untrusted', 'baseline', 'fix']);
  return new Command('check')
    .description(t('find what would stop skills from loading, firing or running; runs no code'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--fix', t('apply the fixes that cannot change meaning'))
    .option('--max-warnings <count>', t('fail with more warnings than this'), wholeNumber)
    .option('--quiet', t('leave out advice'))
    .option('--all-advice', t('list each piece of advice, rather than sum it up by rule'))
    .option('--changed <ref>', t('report only on the skills that differ from a git ref, and on what they cause'))
    .addOption(writesBaseline('--write-baseline', t("record today's findings, so that later checks leave them out")))
    .addOption(
      writesBaseline('--prune-baseline', t('drop the findings that are fixed from the baseline, and add none')),
    )
    .option('--no-baseline', t('report the findings in the baseline too'))
    .addOption(
      new Option('--untrusted', t("for somebody else's skill: ignore its settings and suppressions")).conflicts([
        'fix',
        'changed',
      ]),
    )
    .addOption(formatOption('sarif', 'github'))
    .action((paths: string[], options: CheckOptions, command: Command) =>
      check(existingPaths(command, paths), options, command),
    );
}

async function check(paths: string[], options: CheckOptions, command: Command): Promise<void> {
  const { format, fix, maxWarnings = Infinity, quiet, allAdvice, untrusted, writeBaseline, pruneBaseline } = options;
  const review = (files: FileSystem): Promise<Report> => reportOn(paths, files, options, command);
  const unwritten = writeBaseline || pruneBaseline ? await updateBaselines(paths, writeBaseline) : [];
  const { report, failures } = fix ? await fixInRounds(review) : { report: await review(disk), failures: unwritten };
  for (const { path, reason } of failures) say(t('{0} could not be written: {1}', displayPath(path), reason));
  const diagnostics = report.diagnostics.filter(({ severity }) => !quiet || severity !== 'info');
  print(
    CHECK_FORMATS[format]({ ...report, diagnostics, listsAllAdvice: allAdvice || untrusted, isUntrusted: untrusted }),
  );
  const hasTooManyWarnings = countOf(diagnostics, 'warning') > maxWarnings;
  if (hasTooManyWarnings) console.error(t('There are more warnings than the {0} allowed.', maxWarnings));
  process.exitCode =
    countOf(diagnostics, 'error') > 0 || hasTooManyWarnings || failures.length > 0 ? EXIT.findings : EXIT.success;
}

async function reportOn(paths: string[], files: FileSystem, options: CheckOptions, command: Command): Promise<Report> {
  const { changed } = options;
  const { skills, pluginFiles, fixtures, found, unmatched } = await checkPaths(paths, files, {
    ...options,
    needsFingerprints: changed !== undefined,
  });
  const unrecorded = found.filter(({ isRecorded }) => !isRecorded);
  let shown: DetachedFinding[] = unrecorded;
  if (changed !== undefined) {
    shown = await causedSince(changed, paths, unrecorded).catch(({ message }: Error) =>
      command.error(printable(message)),
    );
  }
  const diagnostics = shown.map(({ diagnostic }) => diagnostic).sort(byPlace);
  const fixes = shown.flatMap(({ edits }): TextEdit[][] => (edits ? [edits] : []));
  return {
    skills,
    pluginFiles,
    diagnostics,
    leftOut: { baseline: found.length - unrecorded.length, unchanged: unrecorded.length - shown.length, fixtures },
    fixedInBaseline: [...unmatched.values()].reduce((sum, { fixed }) => sum + fixed.length, 0),
    fixable: fixes.length,
    edits: compatibleEdits(fixes),
  };
}

async function updateBaselines(paths: string[], addsFindings = false): Promise<WriteFailure[]> {
  const files = snapshotOf(disk);
  const { found, unmatched } = await checkPaths(paths, files, { needsFingerprints: true });
  const recorded = found.filter(({ isRecorded }) => isRecorded || addsFindings);
  return writeBaselines(recorded, unmatched, files);
}

/** Fixes in rounds, since one fix may uncover another, and a file that was saved meanwhile needs new edits. */
async function fixInRounds(
  review: (files: FileSystem) => Promise<Report>,
): Promise<{ report: Report; failures: WriteFailure[] }> {
  const failures = new Map<string, WriteFailure>();
  for (let round = 0; ; round++) {
    const files = snapshotOf(disk);
    const report = await review(files);
    // A file that could not be written is tried again only if the reason was that it had changed.
    const edits = report.edits.filter(({ path }) => failures.get(path)?.isStale !== false);
    if (edits.length === 0 || round === MOST_FIX_ROUNDS) {
      const unfixed = new Set(report.edits.map(({ path }) => path));
      return { report, failures: [...failures.values()].filter(({ path }) => unfixed.has(path)) };
    }
    for (const { path } of edits) failures.delete(path);
    for (const failure of await writeEdits(edits, files)) failures.set(failure.path, failure);
  }
}
