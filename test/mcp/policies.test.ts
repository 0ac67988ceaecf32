import { writeFileSync } from 'node:fs';
import { describe, expect, test as base } from 'vitest';
import { eventually, FIXTURES, isRunning, skill } from './client';

const test = base.extend(FIXTURES);

const PURE = 'side_effects: false';
const CRASH = 'note()\nraise RuntimeError("aground")';
const HANG = `child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
note(f"{os.getpid()}\\n{child.pid}")
time.sleep(600)`;
const WAIT = 'note()\ncontext.step("waiting", 1)\nwhile not os.path.exists("go"): time.sleep(0.02)\nreturn "done"';

describe.concurrent('retries', () => {
  test('a crash of a skill without side effects is tried three times', async ({ connect }) => {
    const code = 'note()\nif len(open("notes.txt").readlines()) != 3: raise RuntimeError("aground")\nreturn "afloat"';
    const { run, notes } = await connect(skill('sail', PURE, code));
    expect(await run('sail')).toMatchObject({ data: 'afloat', meta: { attempts: 3 } });
    expect(await run('sail')).toMatchObject({ isError: true, error: expect.stringContaining('aground') });
    expect(notes()).toHaveLength(6);
  });

  test('a timeout is retried too', async ({ connect }) => {
    const { run, logged } = await connect(skill('sail', `${PURE}\ntimeout: 0.5`, 'time.sleep(600)'));
    expect(await run('sail')).toMatchObject({ isError: true, meta: { attempts: 3 } });
    expect(logged()[0]?.outcome).toBe('timed-out');
  });

  test.for([
    ['is unmarked', skill('sail', '', CRASH)],
    ['has side effects', skill('sail', 'side_effects: true', CRASH)],
    [
      'has called an unmarked one',
      {
        ...skill('sail', `${PURE}\ndepends_on: [pay]`, `context.skills["pay"]({})\n${CRASH}`),
        ...skill('pay', '', 'return 1'),
      },
    ],
    ['answers with an error', skill('sail', PURE, 'note()\nreturn {"success": False, "error": "no wind"}')],
    ['has spent from its budget', skill('sail', `${PURE}\ncost_budget: 5`, `context.spend(4)\n${CRASH}`)],
  ])('there is none for a skill that %s', async ([, files], { connect }) => {
    const { run, notes } = await connect(files, { args: ['--allow-side-effects'] });
    expect((await run('sail')).isError).toBe(true);
    expect(notes()).toHaveLength(1);
  });
});

test.concurrent('the breaker opens after five crashes in a row, for that skill, until it is mended', async ({
  connect,
}) => {
  const parameters = 'parameters: { knots: { type: integer } }';
  const { run, notes, folder } = await connect({
    ...skill('sail', parameters, CRASH),
    ...skill('row', '', 'return {"success": False}'),
  });
  for (let call = 0; call < 5; call++) {
    expect((await run('sail', { knots: 'fast' })).error).toContain('knots');
    expect((await run('sail')).error).toContain('aground');
    await run('row');
  }
  expect((await run('sail')).error).toContain('breaker is open');
  expect(notes()).toHaveLength(5);
  expect((await run('row')).meta.attempts).toBe(1);
  for (const [path, text] of Object.entries(skill('sail', parameters, 'return 1')))
    writeFileSync(`${folder}/${path}`, text);
  await eventually(async () => expect((await run('sail')).success).toBe(true));
});

test.concurrent('four calls of a skill run at once; the rest wait, and other skills do not', async ({ connect }) => {
  const { run, notes, folder } = await connect({ ...skill('dock', '', WAIT), ...skill('hail', '', 'return "ahoy"') });
  const impatient = new AbortController();
  const first = Array.from({ length: 4 }, () => run('dock'));
  const cancelled = Array.from({ length: 4 }, () => run('dock', {}, impatient.signal).catch(() => 'cancelled'));
  const last = run('dock');
  await eventually(() => expect(notes()).toHaveLength(4));
  impatient.abort();
  await Promise.all(cancelled);
  expect((await run('hail')).data).toBe('ahoy');
  expect(notes()).toHaveLength(4);
  writeFileSync(`${folder}/go`, '');
  expect((await Promise.all([...first, last])).map(({ data }) => data)).toEqual(Array(5).fill('done'));
  expect(notes()).toHaveLength(5);
});

describe.concurrent('a skill that gains side effects', () => {
  const declare = (folder: string, name: string) =>
    writeFileSync(`${folder}/skills/${name}/manifest.yaml`, `name: ${name}\ndescription: Pays.\nside_effects: true\n`);

  test.for(['dock', 'pay'])('stops the calls in the queue, where it is %s', async (edited, { connect }) => {
    const { run, call, notes, folder } = await connect(
      { ...skill('dock', 'depends_on: [pay]', WAIT), ...skill('pay', '', 'return 1') },
      { args: ['--task-after', '1'] },
    );
    const tasks = await Promise.all(Array.from({ length: 5 }, () => run('dock')));
    await eventually(() => expect(notes()).toHaveLength(4));
    declare(folder, edited);
    writeFileSync(`${folder}/go`, '');
    await eventually(async () =>
      expect(await call('get_task', { id: tasks[4].meta.task })).toMatchObject({
        error: expect.stringContaining('edited'),
        meta: { attempts: 0 },
      }),
    );
    expect(notes()).toHaveLength(4);
  });

  test('is not retried', async ({ connect }) => {
    const code = WAIT.replace('return "done"', 'raise RuntimeError("aground")');
    const { run, notes, folder } = await connect(skill('dock', PURE, code));
    const answer = run('dock');
    await eventually(() => expect(notes()).toHaveLength(1));
    declare(folder, 'dock');
    writeFileSync(`${folder}/go`, '');
    expect(await answer).toMatchObject({ error: expect.stringContaining('aground'), meta: { attempts: 1 } });
    expect(notes()).toHaveLength(1);
  });
});

test.concurrent('past its cost budget a skill returns what it has', async ({ connect }) => {
  const { run } = await connect(
    skill('dredge', 'cost_budget: 3', 'loads = 0\nwhile context.spend(1): loads += 1\nreturn loads'),
  );
  expect(await run('dredge')).toMatchObject({ data: 3, meta: { warnings: [expect.stringContaining('budget')] } });
});

describe.concurrent('long work', () => {
  test('becomes a task to poll', async ({ connect }) => {
    const { run, call, folder, logged } = await connect(skill('dock', 'version: 1.0.0', WAIT), {
      args: ['--task-after', '1'],
    });
    const started = await run('dock');
    expect(started).toMatchObject({ success: null, isError: false, meta: { version: '1.0.0' } });
    const poll = () => call('get_task', { id: started.meta.task });
    await eventually(async () => expect((await poll()).meta.steps).toEqual([{ label: 'waiting', data: 1 }]));
    writeFileSync(`${folder}/go`, '');
    await eventually(async () => expect((await poll()).data).toBe('done'));
    expect((await poll()).data).toBe('done');
    expect(logged()).toHaveLength(1);
    expect((await call('get_task', { id: 'other' })).isError).toBe(true);
  });

  test.for(['get_task', 'a cancelled request', 'closed input', 'SIGTERM'])(
    'is ended, with its children, by %s',
    async (cause, { connect }) => {
      const { run, call, client, pid, notes, logged } = await connect(skill('drift', '', HANG), {
        args: cause === 'get_task' ? ['--task-after', '1'] : [],
      });
      const request = new AbortController();
      const answer = run('drift', {}, request.signal).catch(() => undefined);
      await eventually(() => expect(notes().filter(isRunning)).toHaveLength(2));
      if (cause === 'get_task') await call('get_task', { id: (await answer).meta.task, cancel: true });
      else if (cause === 'closed input') await client.close();
      else if (cause === 'SIGTERM') process.kill(pid);
      else request.abort();
      await eventually(() => expect(notes().filter(isRunning)).toEqual([]));
      await eventually(() => expect(logged()[0]?.outcome).toBe('cancelled'));
    },
  );
});
