import { t } from '@vscode/l10n';
import {
  fromExactJson,
  isNumeric,
  isSameNumber,
  isScalar,
  isValues,
  preview,
  toJson,
  tryJson,
  withRoundedFraction,
  type Values,
} from '../base/values';
import type { FieldPath } from '../base/yaml/field';
import type { CallRequest, CallResult } from '../execution/call';
import { mayWrite, whyGated, writersOf } from '../execution/gate';
import type { Runner } from '../execution/runner';
import { isGitIgnored } from '../library/discovery';
import type { Example } from '../library/examples';
import { mapTexts, withoutScratch } from '../library/scratch';
import type { Difference } from '../protocol/results';
import { childPath, difference, whereTheyPart } from './match';
import { maskedDifference } from './verdict';
import { isInRow, isVolatileField, stablePartsOf } from './volatile';

export type ExampleComparison =
  { differences: Difference[] } | { skipped: string; needsConfirmation?: boolean } | { errored: string };

/** Makes an example's call on both versions of a skill. */
export async function compareExample(
  runner: Runner,
  example: Example,
  old: CallRequest,
  current: CallRequest,
): Promise<ExampleComparison> {
  const writers = [old, current].flatMap((request) => writersOf(request.skill, request.library, request));
  if (writers.length > 0 && !current.allowSideEffects) return { skipped: whyGated(writers), needsConfirmation: true };

  const [before, after] = [await runner.call(old), await runner.call(current)];
  if (current.signal?.aborted) return { skipped: t('The run was cancelled.') };
  const gated = [before, after].find(({ report }) => report.needsConfirmation);
  if (gated) return { skipped: gated.report.error ?? '', needsConfirmation: true };
  // Two crashes prove nothing, unless the example is about that exit.
  const isAsMeant = (called: CallResult): boolean =>
    example.expected.exit !== undefined ? hasAnswered(called) : called.report.outcome === 'returned';
  if (!isAsMeant(before) && !isAsMeant(after)) return { errored: after.report.error ?? '' };
  const unloaded = [before, after].find(({ diagnosis }) => diagnosis?.isFailureToLoad);
  if (unloaded) return { errored: unloaded.report.error ?? '' };

  const lacked = ignoredFileLackedBy(before, old, current);
  if (lacked) return { errored: t('The old version cannot run without {0}, which git ignores.', lacked) };

  const [was, is] = [behaviourOf(before, old), behaviourOf(after, current)];
  const mayHaveWritten =
    current.allowSideEffects && [old, current].some(({ skill, library, stubs }) => mayWrite(skill, library, stubs));
  const canRepeat = !mayHaveWritten && hasAnswered(before) && hasAnswered(after);
  // In a row, a `duration` or `hostname` is as likely to be data, so it takes a second run to call it noise.
  let changes = changesBetween(was, is).filter(
    (change) => !isVolatile(change, example) || (canRepeat && isInRow(change.path)),
  );
  // What differs between two runs of one version says nothing of a change.
  for (const [request, first] of [
    [old, was],
    [current, is],
  ] as const) {
    if (changes.length === 0 || !canRepeat) break;
    const again = await runner.call(request);
    const unsteady = hasAnswered(again) ? changesBetween(first, behaviourOf(again, request)) : [];
    const places = new Set(unsteady.flatMap(({ path }) => [toJson(path), columnOf(path)]));
    changes = changes.filter(
      (change) => !places.has(isVolatile(change, example) ? columnOf(change.path) : toJson(change.path)),
    );
  }
  return {
    differences: changes.map((change) => maskedDifference(toDifference(change), [...before.secrets, ...after.secrets])),
  };
}

/** Such a file is not lent to the old version: it may be built from the new code, and would hide a change. */
function ignoredFileLackedBy({ report }: CallResult, old: CallRequest, { skill }: CallRequest): string | undefined {
  const [, after = ''] = (report.error ?? '').replace(/\\+/g, '/').split(`${old.skill.folder}/`);
  const [name = ''] = after.split(/['":\n]/);
  const path = `${skill.folder}/${name}`;
  const isLacked = !old.skill.files.kindOf(`${old.skill.folder}/${name}`) && skill.files.kindOf(path);
  return isLacked && isGitIgnored(path, skill.files) ? name : undefined;
}

/** The same for a field in every row. */
function columnOf(path: Change['path']): string {
  return toJson(path.map((part) => (typeof part === 'number' ? null : part)));
}

function hasAnswered({ report }: CallResult): boolean {
  return report.outcome === 'returned' || report.exitCode !== undefined;
}

/** Under the keys that an example uses for the same things. */
function behaviourOf(called: CallResult, { skill }: CallRequest): Values {
  const { report, printedBefore } = called;
  const { value, files } = called.unmasked;
  const outputs = Object.entries(files.texts).map(([name, text]) => [
    name,
    tryJson(text, fromExactJson)?.value ?? text,
  ]);
  const behaviour = hasAnswered(called)
    ? { result: value, printed_before: printedBefore, exit: report.exitCode ?? 0, outputs: Object.fromEntries(outputs) }
    : { error: report.error, exit: 0, outputs: {} };
  const real = skill.files.realPath(skill.folder);
  return mapTexts(withoutScratch(behaviour, report.folder), (text) =>
    text.replaceAll(real, '.').replaceAll(skill.folder, '.'),
  );
}

/** A field that the example names is never taken for noise. */
function isVolatile({ path, ...change }: Change, { expected, parameters = {} }: Example): boolean {
  const [before, after] = [change.before, change.after].map(withRoundedFraction);
  const named = path.reduce<unknown>((each, key) => (each as Values | undefined)?.[key], expected);
  if (typeof before !== typeof after || (named !== undefined && isScalar(named))) return false;
  const now = Date.now();
  if (isVolatileField(path, after, now)) return true;
  const stable = (text: unknown): string => toJson(stablePartsOf(String(text), toJson(parameters), now));
  return typeof after === 'string' && stable(before) === stable(after);
}

function toDifference({ path, before, after }: Change): Difference {
  const where = (path[0] === 'result' ? path.slice(1) : path).reduce<string>(childPath, '');
  if (before === undefined) return difference(where, before, after, t('New: {0}.', preview(after)));
  if (after === undefined) return difference(where, before, after, t('Gone; it was {0}.', preview(before)));
  const [was, is] =
    typeof before === 'string' && typeof after === 'string' ? whereTheyPart(before, after) : [before, after];
  return difference(where, before, after, t('It was {0}, and is now {1}.', preview(was), preview(is)));
}

interface Change {
  path: FieldPath;
  /** Absent for an added field. */
  before?: unknown;
  /** Absent for a removed field. */
  after?: unknown;
}

/** Every place in which two results differ. Both are data: nothing in them is a matcher, and no field is extra. */
export function changesBetween(before: unknown, after: unknown, path: FieldPath = []): Change[] {
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    return before.flatMap((item, index) => changesBetween(item, after[index], [...path, index]));
  if (isValues(before) && isValues(after)) {
    const [old, current] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = new Set([...old.keys(), ...current.keys()]);
    return [...keys].flatMap((key) => changesBetween(old.get(key), current.get(key), [...path, key]));
  }
  const isSame = isNumeric(before) && isNumeric(after) ? isSameNumber(before, after) : before === after;
  return isSame ? [] : [{ path, before, after }];
}
