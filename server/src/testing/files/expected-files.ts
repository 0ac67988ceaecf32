// An output against an expectation that holds `$file`, for `test` and `eval` alike.
import { readFile, stat } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { digestOfBytes } from '../../base/digest';
import { RUN_LIMITS } from '../../base/limits';
import { isValues, preview, type Values } from '../../base/values';
import { resolve } from '../../protocol/paths';
import type { Difference } from '../../protocol/results';
import { branchesOf, difference, namesFile } from '../match';
import { fileDifferences, type NamedBytes } from './differences';

export interface Output extends NamedBytes {
  /** What a difference calls it. */
  path: string;
  /** The folder of the example's file. */
  folder: string;
  secrets: string[];
  /** Checks all that is expected of it besides `$file`. */
  compareText(expected: unknown): Difference[];
}

/** `isCertain` is false where a file could not be read. `$not` must not pass on such a difference. */
interface FileCheck {
  differences: Difference[];
  isCertain: boolean;
}

export async function outputDifferences(expected: unknown, output: Output): Promise<Difference[]> {
  return (await check(expected, output)).differences;
}

async function check(expected: unknown, output: Output): Promise<FileCheck> {
  if (!isValues(expected) || !branchesOf(expected).some(namesFile))
    return { differences: output.compareText(expected), isCertain: true };
  const { $file, $within: _within, $except: _except, $all = [], $any, $not, ...rest } = expected;
  const checkEach = (list: unknown): Promise<FileCheck[]> =>
    Promise.all([list].flat().map((each) => check(each, output)));
  const checks = await checkEach($all);
  if (Object.keys(rest).length > 0) checks.push(await check(rest, output));
  if ($file !== undefined) checks.push(await compareWithFile(expected, output));
  if ($any !== undefined) checks.push(closestOf(await checkEach($any)));
  if ($not !== undefined && !branchesOf($not).some(namesFile)) checks.push(await check({ $not }, output));
  else if ($not !== undefined) {
    const inner = await check($not, output);
    const message = t('Expected anything but {0}, but got {1}.', preview($not), output.name);
    const same = inner.differences.length === 0 ? [difference(output.path, { $not }, undefined, message)] : [];
    checks.push(inner.isCertain ? { differences: same, isCertain: true } : closestOf([inner]));
  }
  return {
    differences: checks.flatMap(({ differences }) => differences),
    isCertain: checks.every(({ isCertain }) => isCertain),
  };
}

/** Which of several files a new result should replace is for the author to say, so none is offered. */
function closestOf(checks: FileCheck[]): FileCheck {
  const [closest] = checks.toSorted((a, b) => a.differences.length - b.differences.length) as [FileCheck];
  return {
    differences: closest.differences.map((each) => ({ ...each, file: undefined })),
    isCertain: closest.differences.length === 0 || checks.every(({ isCertain }) => isCertain),
  };
}

async function compareWithFile({ $file, $within, $except = [] }: Values, output: Output): Promise<FileCheck> {
  const { path, secrets } = output;
  const name = String($file);
  const file = { name: output.name, expected: resolve(output.folder, name) };
  const stats = await stat(file.expected).catch(() => undefined);
  if (!stats) {
    const message = t(
      'The expected file {0} does not exist. To create it, accept the result or run test --update.',
      name,
    );
    return { differences: [{ path, message, file }], isCertain: false };
  }
  const bytes = stats.size <= RUN_LIMITS.resultBytes && (await readFile(file.expected).catch(() => undefined));
  if (!bytes) {
    const message = t('The expected file {0} cannot be read, or is over {1} MB.', name, RUN_LIMITS.resultBytes / 1e6);
    return { differences: [{ path, message }], isCertain: false };
  }
  const { differences, unreadable } = await fileDifferences({ name, bytes }, output, {
    path,
    secrets,
    within: $within === undefined ? undefined : Number($within),
  });
  const replaceable = unreadable === 'actual' ? undefined : { ...file, digest: digestOfBytes(bytes) };
  const excepted = [$except].flat().map((place) => `${path} ${place}`);
  // What is excepted may change, but must still be there.
  const counted = differences.filter((each) => !(excepted.includes(each.path) && each.expected && each.actual));
  return { differences: counted.map((each) => ({ ...each, file: replaceable })), isCertain: !unreadable };
}
