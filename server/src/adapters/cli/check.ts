import { writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import type { TextEdit } from '../../base/changes';
import { lineEndingOf } from '../../base/source';
import { disk } from '../../library/files/disk';
import { snapshotOf, type FileSystem } from '../../library/files/file-system';
import { writeEdits, type WriteFailure } from '../../library/files/write';
import { baselineText } from '../../rules/baseline';
import { compatibleEdits } from '../../rules/check';
import { causedSince } from './check-changed';
import type { Found } from './check-batches';
import { checkPaths } from './check-paths';
import { byPlace, CHECK_FORMATS, countOf, type Report } from './check-report';
import { displayPath, existingPaths, EXIT, formatOption, print, printable, wholeNumber } from './shared';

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
  const { format, fix, maxWarnings = Infinity, quiet, allAdvice, untrusted } = options;
  const review = (files: FileSystem): Promise<Report> => reportOn(paths, files, options, command);
  const written = options.writeBaseline || options.pruneBaseline ? await writeBaselines(paths, options) : [];
  const { report, failures } = fix ? await fixInRounds(review) : { report: await review(disk), failures: written };
  for (const { path, reason } of failures)
    console.error(printable(t('{0} could not be written: {1}', displayPath(path), reason)));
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
  const { skills, pluginFiles, fixtures, found, baselines } = await checkPaths(paths, files, {
    ...options,
    needsFingerprints: changed !== undefined,
  });
  const unrecorded = found.filter(({ isRecorded }) => !isRecorded);
  let shown: Found[] = unrecorded;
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
    fixedInBaseline: [...baselines.values()].reduce((sum, { fixed }) => sum + fixed.length, 0),
    fixable: fixes.length,
    edits: compatibleEdits(fixes),
  };
}

/** Entries outside the paths that were checked stay as they are. */
async function writeBaselines(paths: string[], { writeBaseline }: CheckOptions): Promise<WriteFailure[]> {
  const files = snapshotOf(disk);
  const { found, baselines } = await checkPaths(paths, files, { needsFingerprints: true });
  const recorded = found.filter(({ isRecorded }) => isRecorded || writeBaseline);
  const failures: WriteFailure[] = [];
  for (const path of new Set([...baselines.keys(), ...recorded.map(({ baseline }) => baseline)])) {
    const { unchecked = [], isBroken = false } = baselines.get(path) ?? {};
    if (isBroken) continue;
    const entries = [
      ...unchecked,
      ...recorded.flatMap(({ baseline, fingerprint }) => (baseline === path && fingerprint) || []),
    ];
    const [text, old] = [baselineText(path, entries), files.read(path)?.text];
    try {
      if (old === undefined) writeFileSync(path, text, { flag: 'wx' });
      else
        failures.push(
          ...(await writeEdits(
            [{ path, start: 0, end: old.length, text: text.replaceAll('\n', lineEndingOf(old)) }],
            files,
          )),
        );
    } catch (error) {
      failures.push({ path, reason: (error as Error).message, isStale: false });
    }
    if (failures.at(-1)?.path !== path)
      console.error(printable(t('Findings recorded in {0}: {1}.', displayPath(path), entries.length)));
  }
  return failures;
}

/** Fixes in rounds, since one fix may uncover another, and a file that was saved meanwhile needs new edits. */
async function fixInRounds(
  review: (files: FileSystem) => Promise<Report>,
): Promise<{ report: Report; failures: WriteFailure[] }> {
  const failures = new Map<string, WriteFailure>();
  for (let round = 0; ; round++) {
    const files = snapshotOf(disk);
    const report = await review(files);
    const edits = report.edits.filter(({ path }) => failures.get(path)?.isStale !== false);
    if (edits.length === 0 || round === MOST_FIX_ROUNDS) {
      const unfixed = new Set(report.edits.map(({ path }) => path));
      return { report, failures: [...failures.values()].filter(({ path }) => unfixed.has(path)) };
    }
    for (const { path } of edits) failures.delete(path);
    for (const failure of await writeEdits(edits, files)) failures.set(failure.path, failure);
  }
}
