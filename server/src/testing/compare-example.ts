import { t } from '@vscode/l10n';
import { isText } from '../base/documents/read';
import { maskKnown } from '../base/secrets';
import {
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
import { codeRootOf } from '../library/functions/sites';
import { mapTexts, withoutScratch } from '../library/scratch';
import type { Difference } from '../protocol/results';
import { fileDifferences, LONGEST_SIDE } from './files/differences';
import { childPath, difference, whereTheyPart } from './match';
import { maskedDifference } from './verdict';
import { isInRow, isVolatileField, stablePartsOf, withoutMoment } from './volatile';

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

/** All that a caller can see of one call. */
interface Behaviour {
  /** Under the keys that an example uses for the same things. */
  values: Values;
  files: Map<string, Buffer>;
  /** What was set aside, in words. */
  ignored: string[];
  secrets: string[];
}

interface Change {
  path: FieldPath;
  /** Absent for an added field. */
  before?: unknown;
  /** Absent for a removed field. */
  after?: unknown;
  /** For a change inside a file that is not JSON, such as in a cell. `path` is then the file's. */
  inFile?: Difference;
}

interface BehaviourChanges {
  changes: Change[];
  ignored: string[];
  /** Why a file that differs could not be compared. */
  fault?: string;
}

function hasAnswered({ report }: CallResult): boolean {
  return report.outcome === 'returned' || report.exitCode !== undefined;
}

function behaviourOf(called: CallResult, { skill }: CallRequest): Behaviour {
  const { report, printedBefore, unmasked, secrets } = called;
  const root = codeRootOf(skill);
  const real = skill.files.realPath(root);
  const withoutRoot = (text: string): string => text.replaceAll(real, '.').replaceAll(root, '.');
  const values = hasAnswered(called)
    ? {
        result: unmasked.value,
        printed_before: printedBefore,
        deleted: unmasked.files.deleted,
        exit: report.exitCode ?? 0,
      }
    : { error: report.error, deleted: [], exit: 0 };

  const files = new Map<string, Buffer>();
  const ignored: string[] = [];
  for (const [name, bytes] of (hasAnswered(called) && unmasked.files.all) || []) {
    // A report that is named after the moment is still the same report.
    const steady = files.has(withoutMoment(name)) ? name : withoutMoment(name);
    if (steady !== name) ignored.push(`${steady} (${t('the time or id in its name')})`);
    if ('reason' in bytes) ignored.push(`${steady} (${bytes.reason})`);
    else files.set(steady, isText(bytes) ? Buffer.from(withoutRoot(bytes.toString())) : bytes);
  }
  return { values: mapTexts(withoutScratch(values, report.folder), withoutRoot), files, ignored, secrets };
}

async function behaviourChanges(was: Behaviour, is: Behaviour): Promise<BehaviourChanges> {
  const changes = changesBetween(was.values, is.values);
  const ignored = [...was.ignored, ...is.ignored];
  for (const name of new Set([...was.files.keys(), ...is.files.keys()])) {
    const path = ['outputs', name];
    const [before, after] = [was.files.get(name), is.files.get(name)];
    const [oldJson, newJson] = [before, after].map((bytes) =>
      bytes && isText(bytes) ? tryJson(new TextDecoder().decode(bytes)) : undefined,
    );
    if (!before || !after) changes.push({ path, before: before && name, after: after && name });
    else if (oldJson && newJson) changes.push(...changesBetween(oldJson.value, newJson.value, path));
    else {
      const options = { path: childPath('outputs', name), secrets: [...was.secrets, ...is.secrets] };
      const compared = await fileDifferences({ name, bytes: before }, { name, bytes: after }, options);
      if (compared.unreadable) return { changes, ignored, fault: compared.differences[0]?.message };
      for (const inFile of compared.differences) changes.push({ path, inFile });
      ignored.push(...compared.ignored.map((what) => `${name} (${what})`));
    }
  }
  return { changes, ignored };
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
