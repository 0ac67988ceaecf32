import { writeSync } from 'node:fs';
import { inspect, types } from 'node:util';
import { isValues, toJson } from '../../src/base/values';
import type { FromHarness } from '../../src/execution/messages';

/** Written at once, so that nothing is lost if the skill then hangs or exits. */
export function send(message: FromHarness): void {
  const bytes = Buffer.from(`${toJson(plain(message))}\n`);
  for (let written = 0; written < bytes.length;) written += writeSync(4, bytes, written);
}

/** What is only traced must never stop the skill. */
export function forTrace(value: unknown): unknown {
  try {
    return plain(value);
  } catch {
    return inspect(value);
  }
}

/** The nearest thing that JSON can hold. `JSON.stringify` would turn NaN into null, and a Map or an Error into `{}`. */
function plain(value: unknown, parents: unknown[] = []): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (parents.includes(value)) throw new TypeError('A value that contains itself cannot be written as JSON.');
  const within = (each: unknown): unknown => plain(each, [...parents, value]);
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, within);
  if (!isValues(value)) return value;
  if (typeof value.toJSON === 'function') return within(value.toJSON());
  if (types.isPromise(value)) throw new TypeError('A promise cannot be written as JSON. Await it first.');
  if (types.isTypedArray(value)) return Array.from(value as Iterable<unknown>, within);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  // Such as an iterator or a Response, whose content no field shows.
  if (entries.length === 0 && !(value instanceof Map) && Symbol.toStringTag in value)
    throw new TypeError(`A value of type ${String(value[Symbol.toStringTag])} cannot be written as JSON.`);
  return Object.fromEntries(entries.map(([key, each]) => [key, within(each)]));
}
