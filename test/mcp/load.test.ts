import { readdirSync, readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { connect, eventually, isRunning, skill } from './client';

const CALLS = 1_000;
const AT_ONCE = 20;

const SKILLS = {
  ...skill('echo', '', 'return parameters["n"]'),
  ...skill('bulky', '', 'return {"n": parameters["n"], "rows": ["x" * 100] * 2000}'),
  ...skill(
    'unsteady',
    '',
    `if parameters["n"] % 100 == 2: os._exit(9)
if parameters["n"] % 100 == 42: raise RuntimeError("aground")
return parameters["n"]`,
  ),
  // A skill of its own, so that no call which must succeed has a short timeout.
  ...skill('stuck', 'timeout: 2', 'subprocess.run([sys.executable, "-c", "import time; time.sleep(600)"])'),
  ...skill('wrecked', '', 'raise RuntimeError("aground")'),
};
const nameOf = (n: number) => (n % 100 === 82 ? 'stuck' : ['echo', 'bulky', 'unsteady', 'wrecked'][n % 4]!);

/** Processes inherit the server's environment, in which its home folder is unique. */
function processesWith(home: string) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(home) && isRunning(pid);
    } catch {
      return false;
    }
  });
}

test.runIf(process.platform === 'linux')(
  'under load every call gets its one answer, memory stays flat and no process is left',
  { timeout: 300_000 },
  async () => {
    // The results alone come to 50 MB, so a server that held on to them would run out of this heap.
    const { run, client, home, logged, stderr } = await connect(SKILLS, {
      env: { NODE_OPTIONS: '--max-old-space-size=56' },
    });
    const strays: Error[] = [];
    client.onerror = (error) => strays.push(error);
    const limit = pLimit(AT_ONCE);
    const answers = await Promise.all(Array.from({ length: CALLS }, (_, n) => limit(() => run(nameOf(n), { n }))));

    const expected = (n: number) => (n % 4 === 3 || [2, 42, 82].includes(n % 100) ? 'error' : n);
    expect(answers.map(({ isError, data }) => (isError ? 'error' : (data.n ?? data)))).toEqual(
      answers.map((_, n) => expected(n)),
    );
    expect(new Set(logged().map(({ id }) => id)).size).toBe(CALLS);
    expect(processesWith(home).length).toBeGreaterThan(1);
    await client.close();
    await eventually(() => expect(processesWith(home)).toEqual([]));
    expect([strays, stderr()]).toEqual([[], '']);
  },
);
