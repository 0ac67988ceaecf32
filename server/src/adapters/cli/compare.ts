import { t } from '@vscode/l10n';
import { Command } from 'commander';
import colors from 'picocolors';
import { Runner } from '../../execution/runner';
import { openWorkspace } from '../../library/workspace';
import type { Comparison } from '../../protocol/results';
import { compareWith } from '../../testing/compare';
import { comparePlugins, type PluginComparison } from '../../testing/compare-plugins';
import { GitError } from '../../testing/git';
import {
  addRunOptions,
  installFrom,
  runOptionsFrom,
  untilInterrupted,
  withHowToAllow,
  type RunFlags,
} from './run-options';
import {
  displayPath,
  existingPaths,
  EXIT,
  formatOption,
  nothingTested,
  print,
  printable,
  printJson,
  withDisplayFolder,
} from './shared';
import { describeDifferences } from './test-formats';

interface CompareFlags extends RunFlags {
  format: 'text' | 'json';
}

const MOST_FILES_LISTED = 5;

const MARKS: Record<Comparison['status'], string> = {
  same: colors.green('✓'),
  changed: colors.yellow('↑'),
  unversioned: colors.red('✗'),
  errored: colors.red('!'),
  new: colors.dim('+'),
  skipped: colors.dim('-'),
};

export function createCommand(): Command {
  const command = new Command('compare')
    .description(t('show how the skills behave differently from a git ref; a change without a new version fails'))
    .argument('<ref>', t('a commit, branch or tag'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .addOption(formatOption());
  return addRunOptions(command).action((ref: string, paths: string[], flags: CompareFlags) =>
    compare(ref, existingPaths(command, paths), flags).catch((error: unknown) => {
      if (error instanceof GitError) command.error(printable(error.message));
      throw error;
    }),
  );
}

async function compare(ref: string, paths: string[], flags: CompareFlags): Promise<void> {
  const runner = new Runner(installFrom(flags));
  await untilInterrupted(runner, async (signal) => {
    const workspace = openWorkspace(paths);
    const plugins = (await comparePlugins(workspace, ref)).map(withDisplayPaths);
    const found = await compareWith(runner, workspace, ref, { ...runOptionsFrom(flags), signal });
    const comparisons = found.map((each) => (each.needsConfirmation ? withHowToAllow(each) : each));
    if (flags.format === 'json') printJson({ comparisons: comparisons.map(withDisplayFolder), plugins });
    else print([...comparisons.flatMap(describe), ...plugins.flatMap(describePlugin)].join('\n'));

    const isBroken = [...comparisons, ...plugins].some(
      ({ status }) => status === 'unversioned' || status === 'errored',
    );
    const isEmpty =
      !flags.passWithNoTests && plugins.length === 0 && comparisons.every(({ status }) => status === 'skipped');
    if (isEmpty) console.error(nothingTested(comparisons));
    process.exitCode = isBroken || isEmpty ? EXIT.findings : EXIT.success;
  });
}

function describe({ skill, status, message, changes }: Comparison): string[] {
  return [
    `${MARKS[status]} ${colors.bold(printable(skill))}  ${printable(message)}`,
    ...changes.flatMap(({ example, differences }) => [
      `  ${printable(example)}`,
      ...describeDifferences(differences).map((line) => `    ${line}`),
    ]),
  ];
}

function withDisplayPaths(comparison: PluginComparison): PluginComparison {
  const { file, changedFiles } = comparison;
  return { ...withDisplayFolder(comparison), file: displayPath(file), changedFiles: changedFiles.map(displayPath) };
}

function describePlugin({ plugin, file, status, message, changedFiles }: PluginComparison): string[] {
  const files = status === 'unversioned' ? changedFiles : [];
  const shown = files.length > MOST_FILES_LISTED ? [...files.slice(0, MOST_FILES_LISTED), '…'] : files;
  return [
    `${MARKS[status]} ${colors.bold(printable(plugin))} ${colors.dim(printable(file))}  ${printable(message)}`,
    ...shown.map((path) => `  ${printable(path)}`),
  ];
}
