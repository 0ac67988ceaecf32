import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { absolute, relative } from '../protocol/paths';
import { lazy } from '../text/memoize';

export const EXIT = { success: 0, findings: 1, wrongUse: 2 } as const;

export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', t('how to print the outcome'))
    .choices(['text', 'json', ...others])
    .default('text');
}

/** The paths that were given, or the working folder. One that does not exist is wrong use. */
export function existingPaths(command: Command, paths: string[]): string[] {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) command.error(t('There is no file or folder {0}.', missing));
  return paths.length > 0 ? paths : ['.'];
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError(t('Give a whole number.'));
  return Number(text);
}

const workingFolder = lazy(() => absolute('.'));

export function displayPath(path: string): string {
  return relative(workingFolder(), path) || '.';
}

/** Users' text with its control characters made visible, so that it cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (character) =>
    JSON.stringify(character)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '\ufffd'),
  );
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

export function nothingTested(results: readonly { status: string }[]): string {
  return results.some(({ status }) => status === 'skipped')
    ? t('Nothing was tested. See why examples were skipped, or pass --pass-with-no-tests.')
    : t('Nothing was tested: no example ran. Add one with a result, or pass --pass-with-no-tests.');
}
