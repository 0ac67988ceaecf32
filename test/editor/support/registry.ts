// Vitest cannot run inside the extension host, so both kinds of editor test use this small runner.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { dirname, join } from 'pathe';

export const PATIENCE_MS = 1000 * Number(process.env.SKILLWRIGHT_TEST_PATIENCE ?? 60);
const LONGEST_TEST_MS = 5 * 60_000;

export interface Tally {
  passed: number;
  failed: number;
}

export interface Contents {
  /** A folder of this repository to copy, such as `samples/library`. */
  copyOf?: string;
  files?: Record<string, string>;
}

const tests: { name: string; body: () => Promise<void> }[] = [];
const cleanUps: (() => unknown)[] = [];

export function register(name: string, body: () => Promise<void>) {
  tests.push({ name, body });
}

/** Runs when the current test ends, last in first out. */
export function afterTest(cleanUp: () => unknown) {
  cleanUps.unshift(cleanUp);
}

export async function runRegistered(print: (line: string) => void): Promise<Tally> {
  const tally = { passed: 0, failed: 0 };
  const wanted = new RegExp(process.env.SKILLWRIGHT_TEST_GREP ?? '', 'i');
  for (const { name, body } of tests.filter((test) => wanted.test(test.name))) {
    const errors: Error[] = [];
    await limited(body).catch((error) => errors.push(error));
    for (const step of cleanUps.splice(0)) await limited(step).catch((error) => errors.push(error));
    tally[errors.length > 0 ? 'failed' : 'passed']++;
    print(`${errors.length > 0 ? 'FAIL' : 'ok  '} ${name}`);
    for (const error of errors) print(String(error?.stack ?? error).replace(/^/gm, '       '));
  }
  return tally;
}

async function limited(step: () => unknown) {
  const timeout = sleep(LONGEST_TEST_MS, undefined, { ref: false }).then(() => {
    throw new Error('The test did not end.');
  });
  await Promise.race([step(), timeout]);
}

/** Tries until `check` neither throws nor gives `false`, and gives its value. */
export async function eventually<Value>(check: () => Value | PromiseLike<Value>): Promise<Value> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const value = await check();
      if (value === false) throw new Error(`Never true: ${check}`);
      return value;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export function writeContents(folder: string, { copyOf, files = {} }: Contents) {
  mkdirSync(folder, { recursive: true });
  if (copyOf) cpSync(join(process.env.SKILLWRIGHT_TEST_REPOSITORY!, copyOf), folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
