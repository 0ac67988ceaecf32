import { t } from '@vscode/l10n';
import { maskKnown } from '../base/secrets';
import { isScalar, preview, toJson, withRoundedFraction, type Values } from '../base/values';
import type { CallRequest, CallResult } from '../execution/call';
import { mayWrite, whyGated, writersOf } from '../execution/gate';
import type { Runner } from '../execution/runner';
import { isGitIgnored } from '../library/discovery';
import type { Example } from '../library/examples';
import { codeRootOf } from '../library/functions/sites';
import type { Difference } from '../protocol/results';
import { behaviourChanges, behaviourOf, hasAnswered, type Change } from './behaviour';
import { LONGEST_SIDE } from './files/differences';
import { childPath, difference, whereTheyPart } from './match';
import { maskedDifference } from './verdict';
import { isInRow, isVolatileField, stablePartsOf } from './volatile';

export type ExampleComparison =
  | { differences: Difference[]; ignored: string[] }
  | { skipped: string; needsConfirmation?: boolean }
  | { errored: string };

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
  const found = await behaviourChanges(was, is);
  const secrets = [...before.secrets, ...after.secrets];
  if (found.fault) return { errored: maskKnown(found.fault, secrets) };
  const mayHaveWritten =
    current.allowSideEffects && [old, current].some(({ skill, library, stubs }) => mayWrite(skill, library, stubs));
  const canRepeat = !mayHaveWritten && hasAnswered(before) && hasAnswered(after);
  // In a row, a `duration` or `hostname` is as likely to be data, so it takes a second run to call it noise.
  let changes = found.changes.filter((change) => !isVolatile(change, example) || (canRepeat && isInRow(change.path)));
  // What differs between two runs of one version says nothing of a change.
  for (const [request, first] of [
    [old, was],
    [current, is],
  ] as const) {
    if (changes.length === 0 || !canRepeat) break;
    const again = await runner.call(request);
    const unsteady = hasAnswered(again) ? (await behaviourChanges(first, behaviourOf(again, request))).changes : [];
    // Part of a file that was steady and no longer is has changed.
    const noise = unsteady.filter(({ inFile }) => !inFile || request === old);
    const places = new Set(noise.flatMap((change) => [placeOf(change), columnOf(change)]));
    changes = changes.filter((change) => !places.has(isVolatile(change, example) ? columnOf(change) : placeOf(change)));
  }
  const counted = new Set(changes);
  const ignored = [...found.changes.filter((change) => !counted.has(change)).map(columnOf), ...found.ignored];
  return {
    differences: changes.map((change) => change.inFile ?? maskedDifference(toDifference(change), secrets)),
    ignored: maskKnown(ignored, secrets),
  };
}

/** Such a file is not lent to the old version: it may be built from the new code, and would hide a change. */
function ignoredFileLackedBy({ report }: CallResult, old: CallRequest, { skill }: CallRequest): string | undefined {
  const [oldRoot, root] = [codeRootOf(old.skill), codeRootOf(skill)];
  const [, after = ''] = (report.error ?? '').replace(/\\+/g, '/').split(`${oldRoot}/`);
  const [name = ''] = after.split(/['":\n]/);
  const path = `${root}/${name}`;
  const isLacked = !old.skill.files.kindOf(`${oldRoot}/${name}`) && skill.files.kindOf(path);
  return isLacked && isGitIgnored(path, skill.files) ? name : undefined;
}

function placeOf({ path, inFile }: Change): string {
  return inFile?.path ?? ((path[0] === 'result' ? path.slice(1) : path).reduce<string>(childPath, '') || 'result');
}

/** The same for a field in every row. */
function columnOf(change: Change): string {
  return change.inFile?.path ?? placeOf(change).replace(/\[\d+\]/g, '[]');
}

/** A field that the example names is never taken for noise. */
function isVolatile({ path, inFile, ...change }: Change, { expected, parameters = {} }: Example): boolean {
  const [before, after] = inFile
    ? [inFile.expected, inFile.actual]
    : [change.before, change.after].map(withRoundedFraction);
  const named = path.reduce<unknown>((each, key) => (each as Values | undefined)?.[key], expected);
  if (typeof before !== typeof after || (named !== undefined && isScalar(named))) return false;
  const now = Date.now();
  // The rest of a side that was cut short is unknown.
  if (inFile && [before, after].some((side) => String(side).length >= LONGEST_SIDE)) return false;
  if (!inFile && isVolatileField(path, after, now)) return true;
  const stable = (text: unknown): string => toJson(stablePartsOf(String(text), toJson(parameters), now));
  return typeof after === 'string' && before !== after && stable(before) === stable(after);
}

function toDifference(change: Change): Difference {
  const { before, after } = change;
  const where = placeOf(change);
  if (before === undefined) return difference(where, before, after, t('New: {0}.', preview(after)));
  if (after === undefined) return difference(where, before, after, t('Gone; it was {0}.', preview(before)));
  const [was, is] =
    typeof before === 'string' && typeof after === 'string' ? whereTheyPart(before, after) : [before, after];
  return difference(where, before, after, t('It was {0}, and is now {1}.', preview(was), preview(is)));
}
