import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InvalidArgumentError, Option, type Command } from 'commander';
import colors from 'picocolors';
import { lazy } from '../../base/memoize';
import { absolute, relative } from '../../protocol/paths';

export const EXIT = { success: 0, findings: 1, wrongUse: 2 } as const;

export const MARKS = { passed: '✓', failed: '✗', errored: '!', skipped: '-', estimated: '~', unsure: '?' };
const { green, red, yellow, dim } = colors;
export const COLOURS = { passed: green, failed: red, errored: red, skipped: yellow, estimated: dim, unsure: dim };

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

export function upTo(most: number): (text: string) => number {
  return (text) => {
    const number = wholeNumber(text);
    if (number < 1 || number > most) throw new InvalidArgumentError(t('Give a number from 1 to {0}.', most));
    return number;
  };
}

/** For an option that may be given several times. */
export function repeated<Value>(read: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, read(text)];
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((each) => each === text);
    if (!choice) throw new InvalidArgumentError(t('Choose one of: {0}.', choices.join(', ')));
    return choice;
  };
}

const workingFolder = lazy(() => absolute('.'));

export function displayPath(path: string): string {
  return relative(workingFolder(), path) || '.';
}

export function withDisplayFolder<Row extends { folder: string }>(row: Row): Row {
  return { ...row, folder: displayPath(row.folder) };
}

/** Users' text that can steer neither a terminal nor a CI service, which takes `::` and `##[` for its commands. */
export function printable(text: string): string {
  return text
    .replace(/(?![\n\t])\p{Cc}/gu, (character) => (character === '\r' ? '\\r' : unicodeEscape(character)))
    .replace(/^([^\S\n]*)::/gm, '$1\\::')
    .replace(CI_COMMAND, '#\\#');
}

const CI_COMMAND = /##(?=(?:vso)?\[)/g;

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The same care, by escapes that JSON has. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2)
    .replace(/[\x7f-\x9f]/g, unicodeEscape)
    .replace(CI_COMMAND, '#\\u0023');
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** On standard error, which no report uses. */
export function say(text: string): void {
  console.error(printable(text));
}

export function printJson(value: unknown): void {
  print(printableJson(value));
}

/** Lines of aligned columns. Those from `firstFigure` on are aligned to the right. */
export function table(rows: string[][], firstFigure = Infinity): string[] {
  const widthOf = (cell = ''): number => cell.length + (cell.match(/[\u2e80-\ud7ff\uf900-\uffef]/g)?.length ?? 0);
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column])))) ?? [];
  const aligned = (cell: string, column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    return column < firstFigure ? cell + padding : padding + cell;
  };
  return rows.map((row) => row.map(aligned).join('  ').trimEnd());
}

export function nothingTested(results: readonly { status: string }[]): string {
  return results.some(({ status }) => status === 'skipped')
    ? t('Nothing was tested. See why examples were skipped, or pass --pass-with-no-tests.')
    : t('Nothing was tested: no example ran. Add one with a result, or pass --pass-with-no-tests.');
}

/** Every shell knows double quotes, but a POSIX one expands a few characters even there. */
export function shellWord(path: string): string {
  if (/^[\p{L}\p{N}./_-]+$/u.test(path)) return path;
  return /["$`!]/.test(path) ? `'${path.replaceAll("'", `'\\''`)}'` : `"${path}"`;
}
