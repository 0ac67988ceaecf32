import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 1000 * Number(process.env.SKILLWRIGHT_TEST_PATIENCE ?? 60);

/** Tries until `check` neither throws nor gives `false`, and gives its value. It also works in the extension host. */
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
