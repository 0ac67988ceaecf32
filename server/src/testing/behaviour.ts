// All that a caller can see of one call, and how that differs between two.
import { t } from '@vscode/l10n';
import { isText } from '../base/documents/read';
import { fromExactJson, isNumeric, isSameNumber, isValues, tryJson, type Values } from '../base/values';
import type { FieldPath } from '../base/yaml/field';
import type { CallRequest, CallResult } from '../execution/call';
import { codeRootOf } from '../library/functions/sites';
import { mapTexts, withoutScratch } from '../library/scratch';
import type { Difference } from '../protocol/results';
import { fileDifferences } from './files/differences';
import { childPath } from './match';
import { withoutMoment } from './volatile';

export interface Behaviour {
  /** Under the keys that an example uses for the same things. */
  values: Values;
  files: Map<string, Buffer>;
  /** What was set aside, in words. */
  ignored: string[];
  secrets: string[];
}

export interface Change {
  path: FieldPath;
  /** Absent for an added field. */
  before?: unknown;
  /** Absent for a removed field. */
  after?: unknown;
  /** For a change inside a file that is not JSON, such as in a cell. `path` is then the file's. */
  inFile?: Difference;
}

export interface BehaviourChanges {
  changes: Change[];
  ignored: string[];
  /** Why a file that differs could not be compared. */
  fault?: string;
}

export function hasAnswered({ report }: CallResult): boolean {
  return report.outcome === 'returned' || report.exitCode !== undefined;
}

export function behaviourOf(called: CallResult, { skill }: CallRequest): Behaviour {
  const { report, printedBefore, unmasked, secrets } = called;
  const root = codeRootOf(skill);
  const real = skill.files.realPath(root);
  const placeless = (text: string): string => text.replaceAll(real, '.').replaceAll(root, '.');
  const values = hasAnswered(called)
    ? { result: unmasked.value, printed_before: printedBefore, exit: report.exitCode ?? 0 }
    : { error: report.error, exit: 0 };

  const files = new Map<string, Buffer>();
  const ignored: string[] = [];
  for (const [name, bytes] of (hasAnswered(called) && unmasked.files.all) || []) {
    // A report that is named after the moment is still the same report.
    const steady = files.has(withoutMoment(name)) ? name : withoutMoment(name);
    if (steady !== name) ignored.push(`${steady} (${t('the time or id in its name')})`);
    if ('reason' in bytes) ignored.push(`${steady} (${bytes.reason})`);
    else files.set(steady, isText(bytes) ? Buffer.from(placeless(bytes.toString())) : bytes);
  }
  return { values: mapTexts(withoutScratch(values, report.folder), placeless), files, ignored, secrets };
}

export async function behaviourChanges(was: Behaviour, is: Behaviour): Promise<BehaviourChanges> {
  const changes = changesBetween(was.values, is.values);
  const ignored = [...was.ignored, ...is.ignored];
  for (const name of new Set([...was.files.keys(), ...is.files.keys()])) {
    const path = ['outputs', name];
    const [before, after] = [was.files.get(name), is.files.get(name)];
    const [oldJson, newJson] = [before, after].map((bytes) =>
      bytes && isText(bytes) ? tryJson(new TextDecoder().decode(bytes), fromExactJson) : undefined,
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
