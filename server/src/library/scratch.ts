import { escaped } from '../base/patterns';
import { isValues } from '../base/values';
import { isAbsolute, normalize } from '../protocol/paths';

export const SCRATCH = '${scratch}';

/** The path in the scratch folder that a key of `outputs` means. */
export function nameInScratch(name: string): string {
  return normalize(name.replace(/^\$\{scratch\}[/\\]/, ''));
}

/** Whether a normalized path leads out of the folder that it starts from. */
export function leavesFolder(path: string): boolean {
  return isAbsolute(path) || path.split('/')[0] === '..';
}

/** A copy of a value in which `${scratch}` has become the folder's path. */
export function withScratch<Value>(value: Value, folder: string): Value {
  return mapTexts(value, (text, key) => text.replaceAll(SCRATCH, () => (key === '$regex' ? escaped(folder) : folder)));
}

/** The reverse, so that two runs can be compared. */
export function withoutScratch<Value>(value: Value, folder: string): Value {
  return mapTexts(withForwardSlashes(value, folder), (text) => text.replaceAll(folder, () => SCRATCH));
}

/** On Windows a skill writes paths in the scratch folder with backslashes, and an example does not. */
export function withForwardSlashes<Value>(value: Value, folder: string): Value {
  const native = folder.replaceAll('/', '\\');
  return mapTexts(value, (text) => (text.startsWith(native) ? text.replaceAll('\\', '/') : text));
}

export function mapTexts<Value>(value: Value, change: (text: string, key?: string) => string, key?: string): Value {
  if (typeof value === 'string') return change(value, key) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change)) as Value;
  if (!isValues(value)) return value;
  const entries = Object.entries(value).map(([name, each]) => [change(name), mapTexts(each, change, name)]);
  return Object.fromEntries(entries) as Value;
}
