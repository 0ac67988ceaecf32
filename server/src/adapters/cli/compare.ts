import { t } from '@vscode/l10n';
import { Command } from 'commander';
import colors from 'picocolors';
import { Runner } from '../../execution/runner';
import { openWorkspace } from '../../library/workspace';
import type { Comparison } from '../../protocol/results';
import { compareWith } from '../../testing/compare';
import { GitError } from '../../testing/old-versions';
import { displayPath, existingPaths, EXIT, formatOption, nothingTested, print, printable, printJson } from './shared';
import { describeDifferences } from './test-formats';
import { addRunOptions, runOptionsFrom, untilInterrupted, withHowToAllow, type RunFlags } from './test-options';

interface CompareFlags extends RunFlags {
  format: 'text' | 'json';
}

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
  const runner = new Runner();
  await untilInterrupted(runner, async (signal) => {
    const found = await compareWith(runner, openWorkspace(paths), ref, { ...runOptionsFrom(flags), signal });
    const comparisons = found.map((each) => (each.needsConfirmation ? withHowToAllow(each) : each));
    if (flags.format === 'json')
      printJson({ comparisons: comparisons.map((each) => ({ ...each, folder: displayPath(each.folder) })) });
    else print(comparisons.flatMap(describe).join('\n'));

    const isBroken = comparisons.some(({ status }) => status === 'unversioned' || status === 'errored');
    const isEmpty = !flags.passWithNoTests && comparisons.every(({ status }) => status === 'skipped');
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
