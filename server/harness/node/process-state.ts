import { createHook } from 'node:async_hooks';
// The first import of this changes the process, and that must not be put down to a skill.
import process from 'node:process';

/** What a skill or a package may add to or patch, and a later call would see. */
const BUILT_IN = [Object, Array, String, Number, RegExp, Function, Date, Map, Set, Promise, Error];
const HOLDERS = [globalThis, process, console, Math, JSON, ...BUILT_IN, ...BUILT_IN.map(({ prototype }) => prototype)];

// From Node 22 on, the first look at the globals loads `fetch`, which adds one more.
Object.getOwnPropertyDescriptors(globalThis);

/** Includes those that `unref` hides from the list of active resources. */
const timers = new Set<{ _destroyed?: boolean }>();
createHook({ init: (_id, type, _trigger, resource) => void (type === 'Timeout' && timers.add(resource)) }).enable();

/**
 * Returns a test of whether the process is still as it is now. Changes are not undone, because a package that made
 * one when it was imported would stay loaded, and never make it again.
 */
export function watchProcess(): () => boolean {
  const resources = process.getActiveResourcesInfo().length;
  const members = HOLDERS.map((holder) => [holder, Object.getOwnPropertyDescriptors(holder)] as const);
  const before = settings();
  timers.clear();
  return () =>
    process.getActiveResourcesInfo().length <= resources &&
    [...timers].every((timer) => timer._destroyed) &&
    members.every(([holder, descriptors]) => hasSameMembers(holder, descriptors)) &&
    settings() === before;
}

function settings(): string {
  return JSON.stringify([process.env, process.argv, process.eventNames().map((name) => process.listenerCount(name))]);
}

function hasSameMembers(holder: object, before: PropertyDescriptorMap): boolean {
  const isSame = (key: PropertyKey): boolean => {
    const [was, is] = [before[key], Reflect.getOwnPropertyDescriptor(holder, key)];
    if (is?.get) return is.get === was?.get;
    // Node turns the getter of a global such as `Blob` into a value when it is first read.
    return Object.hasOwn(before, key) && Object.is(is?.value, was?.get ? was.get.call(holder) : was?.value);
  };
  const keys = Reflect.ownKeys(holder);
  return keys.length === Reflect.ownKeys(before).length && keys.every(isSame);
}
