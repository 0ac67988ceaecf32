import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'pathe';
import { describe, expect, test as base } from 'vitest';
import { countTokens } from '../../server/src/base/measure';
import { toJson } from '../../server/src/base/values';
import { CLI_ARGUMENTS, skillwright, type Files } from '../support/library';
import { eventually, FIXTURES, skill } from './client';

const test = base.extend(FIXTURES);

const TIDES = {
  ...skill(
    'find_tide',
    `version: 1.2.0
description: Gives the time of high tide at a harbour.
parameters:
  harbour: { type: string, required: true }
  days: { type: integer, default: 1 }`,
    `context.step("looked up", {"harbour": parameters["harbour"]})
context.spend(2)
return {"success": True, "data": {"high": "06:40", **parameters}}`,
  ),
  'skills/find_tide/SKILL.md': '# Find a tide\nTimes are local.\n',
};

const many = (count: number): Files =>
  Object.assign(
    {},
    ...Array.from({ length: count }, (_, n) =>
      skill(`chart_${n}`, `description: Draws chart ${n} of the harbour.`, 'pass'),
    ),
  );

const request = (name: string, values: unknown) =>
  `${toJson({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: values } })}\n`;

describe.concurrent('input', () => {
  test('a bad line is passed over, and a request just before the end is answered', async ({ temporaryFolder }) => {
    const input = `not json\n${request('find_skills', { question: 'high\u2028tide' })}`;
    const { code, json } = await skillwright(['serve'], { cwd: temporaryFolder(TIDES), input });
    expect(code).toBe(0);
    expect(json().result.content[0].text).toContain('find_tide');
  });

  test('an oversized call is refused, and the server goes on', async ({ connect }) => {
    const { run, call } = await connect(TIDES);
    expect((await run('find_tide', { harbour: '港'.repeat(4_000_000) })).error).toContain('over the limit of 5 MB');
    expect((await call('find_skills', { question: 'tide '.repeat(5_000) })).error).toContain('too long');
    expect((await run('find_tide', { harbour: 'Oban' })).success).toBe(true);
  });
});

describe.concurrent('context in layers', () => {
  test('a client finds, reads and runs a skill, and the call is logged', async ({ connect }) => {
    const { client, call, run, logged, folder } = await connect({ ...TIDES, ...many(5) });
    expect(client.getInstructions()).toMatch(/find_tide: Gives the time of high tide[^]*rather than guess\.$/);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'find_skills',
      'read_skill',
      'run_skill',
      'get_task',
    ]);

    const question = 'When is high tide in the harbour at Oban?';
    const { skills } = await call('find_skills', { question });
    expect(skills).toHaveLength(3);
    expect(skills[0]).toMatchObject({ name: 'find_tide', version: '1.2.0' });
    expect(await call('read_skill', { name: 'find_tide' })).toMatchObject({
      instructions: '# Find a tide\nTimes are local.\n',
      parameters: { type: 'object', required: ['harbour'] },
    });
    expect(await run('find_tide', { harbour: 7 })).toMatchObject({
      isError: true,
      error: expect.stringContaining('harbour must be text'),
      meta: { version: '1.2.0' },
    });
    expect(await run('find_tide', { harbour: 'Oban' })).toMatchObject({
      isError: false,
      success: true,
      data: { high: '06:40', harbour: 'Oban', days: 1 },
      error: null,
      meta: { skill: 'find_tide', version: '1.2.0', cost: 2 },
    });
    await run('find_tide', { harbour: 'Wick' });

    const [unrelated, answered, refused] = logged();
    expect(answered).toMatchObject({
      format: 1,
      caller: 'test-client',
      question,
      choice: 'find_tide',
      version: '1.2.0',
      workspace: folder,
      parameters: '{"harbour":"Oban"}',
      isExact: true,
      cost: 2,
      outcome: 'succeeded',
    });
    expect(answered?.candidates.map((each) => each.skill)).toEqual(skills.map((each: any) => each.name));
    expect(answered?.steps[0]?.label).toBe('looked up');
    expect(refused).toMatchObject({ question, outcome: 'refused' });
    expect(unrelated?.question).toBeUndefined();

    await call('find_skills', { question });
    await call('run_skill', { name: 'find_tide', parameters: { harbour: 'Oban' }, question: 'Can I sail at six?' });
    expect(logged()[0]).toMatchObject({ question: 'Can I sail at six?', candidates: [] });
  });

  test('the instructions stay within the budget, and the rest can still be found', async ({ connect }) => {
    const { client, call } = await connect({
      ...many(40),
      ...TIDES,
      'skillwright.yaml': 'limits: { overview_tokens: 150 }',
    });
    expect(countTokens(client.getInstructions()!)).toBeLessThanOrEqual(150);
    expect(client.getInstructions()).toMatch(/41 skills[^]*chart_0/);
    expect((await call('find_skills', { question: 'high tide' })).skills[0].name).toBe('find_tide');
  });

  test('a disabled skill is hidden everywhere', async ({ connect }) => {
    const { client, call, run, notes } = await connect(skill('moor_boat', 'enabled: false', 'note()'));
    expect(client.getInstructions()).not.toContain('moor_boat');
    expect((await call('find_skills', { question: 'moor boat' })).skills).toEqual([]);
    expect((await call('read_skill', { name: 'moor_boat' })).isError).toBe(true);
    expect((await run('moor_boat')).error).toContain('no skill');
    expect(notes()).toEqual([]);
  });

  test('a wrong request is told what to correct', async ({ connect }) => {
    const moor = skill(
      'moor',
      'parameters: {lines: {type: array, items: {properties: {dry_run: {type: boolean}}}}}',
      'note()',
    );
    const { call, run } = await connect({ ...TIDES, ...moor, 'skills/knots/SKILL.md': '# Knots' });
    expect((await run('find-tide')).error).toContain('Did you mean find_tide?');
    expect((await call('run_skill', { name: 'find_tide', harbour: 'Oban' })).error).toContain('Unknown key harbour');
    expect((await call('find_skills', {})).error).toContain('question is required');
    await expect(call('find_tide', {})).rejects.toThrow('use run_skill');
    expect((await call('read_skill', { name: 'knots' })).note).toContain('no code');
    expect((await run('knots')).isError).toBe(true);
    expect((await run('find_tide', { harbour: 'Oban', day: 3 })).error).toContain('day. Did you mean days?');
    expect((await run('moor', { lines: [{ dryRun: true }] })).error).toContain('dryRun. Did you mean dry_run?');
    const stray = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`key${n}`, n]));
    expect(countTokens((await call('run_skill', { name: 'find_tide', ...stray })).text)).toBeLessThan(2000);
    expect((await run('find_tide', '{"harbour": "Oban"}')).success).toBe(true);
  });
});

describe.concurrent('results', () => {
  test('a long one is cut, and the whole outlives the server in a private file', async ({ connect }) => {
    const code = 'return {"rows": [{"n": n, "text": "潮" * parameters["width"]} for n in range(500)], "total": 500}';
    const { run, client } = await connect(skill('list_tides', 'version: 1.0.0', code));
    const [narrow, wide] = [await run('list_tides', { width: 1 }), await run('list_tides', { width: 200 })];
    await client.close();
    expect(narrow.data.rows).toHaveLength(50);
    expect(countTokens(wide.text)).toBeLessThanOrEqual(2000);
    expect(wide).toMatchObject({ success: true, data: { total: 500 }, meta: { truncated: true, version: '1.0.0' } });
    expect(wide.meta.warnings).toBeUndefined();
    expect(wide.data.rows.at(-1).text).toHaveLength(200);
    expect(JSON.parse(readFileSync(wide.meta.file, 'utf8')).data.rows).toHaveLength(500);
    expect(statSync(wide.meta.file).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
  });

  test('one that breaks its schema is a failure', async ({ connect }) => {
    const { run, logged } = await connect(
      skill('count_boats', 'return: { boats: { type: integer } }', 'return {"boats": "many"}'),
    );
    expect(await run('count_boats')).toMatchObject({ isError: true, error: expect.stringContaining('boats') });
    expect(logged()[0]?.outcome).toBe('failed');
  });

  test('a status of error is a failure in its own words, and is not retried', async ({ connect }) => {
    const fields = 'side_effects: false\nreturn: {knots: {type: number, required: true}}';
    const { run, logged } = await connect(skill('hail', fields, 'return {"status": "error", "message": "no wind"}'));
    expect(await run('hail')).toMatchObject({ isError: true, error: 'no wind', meta: { attempts: 1 } });
    expect(logged()).toMatchObject([{ outcome: 'failed', error: 'no wind' }]);
  });

  test('a long id keeps every digit both ways', async ({ temporaryFolder }) => {
    const cwd = temporaryFolder(skill('next_id', '', 'return parameters["id"] + 1'));
    const env = { ...process.env, SKILLWRIGHT_HOME: temporaryFolder() };
    const server = spawn(process.execPath, [...CLI_ARGUMENTS, 'serve'], { cwd, env });
    server.stdin.write(request('run_skill', { name: 'next_id', parameters: { id: 9007199254740993123n } }));
    const [answer] = await once(server.stdout, 'data');
    server.stdin.end();
    await once(server, 'close');
    expect(String(answer)).toContain(':9007199254740993124,');
  });

  test('a long fraction keeps every digit both ways, and in the log', async ({ connect }) => {
    const files = {
      'skills/echo/manifest.yaml': 'name: echo\ndescription: Echoes.\nparameters: {sum: {type: number}}',
      'skills/echo/impl/main.py': 'import sys\nprint(sys.argv[1])',
    };
    const json = '{"sum":12345678901234567.25}';
    const { run, logged } = await connect(files);
    expect((await run('echo', json)).text).toContain(`"data":${json}`);
    expect(logged()).toMatchObject([{ parameters: json, result: json }]);
  });

  test('a secret in a structured error, or in a long step, stays out of the log', async ({ connect }) => {
    const code = `login = {"credentials": {"key": "marlin"}}
context.step("long", {**login, "padding": "x" * 3000})
return {"success": False, "error": login}`;
    const { run, logged } = await connect(skill('sign_in', '', code));
    await run('sign_in');
    expect(logged()).toMatchObject([{ error: '{"credentials":{"key":"[secret]"}}', steps: [{ label: 'long' }] }]);
    expect(JSON.stringify(logged())).not.toContain('marlin');
  });

  test('secrets stay out of the log', async ({ connect }) => {
    const code = `context.step("signing in " + parameters["password"], os.environ["PORT_API_KEY"])
raise ValueError(os.environ["PORT_API_KEY"] + " " + parameters["password"])`;
    const { call, logged } = await connect(skill('sign_in', '', code), { env: { PORT_API_KEY: 'lighthouse-7' } });
    await call('run_skill', {
      name: 'sign_in',
      parameters: { password: 'anchors-aweigh' },
      question: 'Use anchors-aweigh',
    });
    expect(logged()[0]).toMatchObject({ outcome: 'crashed', isExact: false, question: 'Use [secret]' });
    expect(JSON.stringify(logged())).not.toMatch(/lighthouse-7|anchors-aweigh/);
  });

  test('a log that cannot be written does not fail the call', async ({ connect, temporaryFolder }) => {
    const { run, stderr } = await connect(TIDES, {
      env: { SKILLWRIGHT_HOME: `${temporaryFolder({ file: '' })}/file` },
    });
    expect((await run('find_tide', { harbour: 'Oban' })).success).toBe(true);
    await eventually(() => expect(stderr()).toContain('SKILLWRIGHT_HOME'));
  });
});

describe.concurrent('the workspace', () => {
  test('calls run in it', async ({ connect }) => {
    const files = {
      ...skill('read_log', '', 'return open(parameters["log_path"]).read()'),
      'log.txt': 'calm',
      'deck/log.txt': 'gale',
    };
    expect((await (await connect(files, { args: ['skills'] })).run('read_log', { log_path: 'log.txt' })).data).toBe(
      'calm',
    );
    const elsewhere = await connect(files, { args: ['skills', '--workspace', 'deck'] });
    expect((await elsewhere.run('read_log', { log_path: 'log.txt' })).data).toBe('gale');
  });

  test('a context callback is answered by the skill that is bound to it', async ({ connect }) => {
    const { run } = await connect({
      ...skill('ask_harbour', '', 'return context.to_sql({"question": "boats?"})'),
      ...skill('write_sql', '', 'return "SELECT " + parameters["question"]'),
      'skillwright.yaml': 'callbacks: { to_sql: write_sql }',
    });
    expect((await run('ask_harbour')).data).toBe('SELECT boats?');
  });

  test('a broken callback stops only the skills that name it', async ({ connect }) => {
    const { run } = await connect({
      ...skill('ask_harbour', '', 'return context.to_sql({})'),
      ...skill('hail', '', 'return "ahoy"'),
      ...skill('write_sql', 'depends_on: [read_schema]', 'return "SELECT"'),
      'skillwright.yaml': 'callbacks: { to_sql: write_sql }',
    });
    expect((await run('hail')).data).toBe('ahoy');
    expect((await run('ask_harbour')).error).toContain('write_sql depends on read_schema');
  });

  test('edits are picked up without a restart', async ({ connect }) => {
    const { run, call, folder } = await connect(skill('hail', '', 'return "ahoy"'));
    const write = (files: Files) => {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
        writeFileSync(`${folder}/${path}`, text);
      }
    };
    const answers = (name: string, data: unknown) => eventually(async () => expect((await run(name)).data).toBe(data));
    await answers('hail', 'ahoy');
    write({ ...skill('hail', '', 'import words\nreturn words.WORD'), 'skills/hail/words.py': 'WORD = "hello"' });
    await answers('hail', 'hello');
    write({ 'skills/hail/words.py': 'WORD = "howdy"' });
    await answers('hail', 'howdy');

    rmSync(`${folder}/skills`, { recursive: true });
    write(skill('sound_horn', '', 'return "toot"'));
    await answers('sound_horn', 'toot');
    await answers('hail', null);
    expect((await call('find_skills', { question: 'sound the horn' })).skills[0].name).toBe('sound_horn');
    write(skill('sound_horn', 'enabled: false', 'return "toot"'));
    await answers('sound_horn', null);
  });

  test('a version is pinned, given a share, and rolled back by one line', async ({ connect }) => {
    const { run, folder } = await connect({
      ...skill('hail@1', 'version: 1.0.0', 'return 1'),
      ...skill('hail@2', 'version: 2.0.0', 'return 2'),
    });
    const configure = (choice: string) => writeFileSync(`${folder}/skillwright.yaml`, `versions:\n  hail: ${choice}\n`);
    const callsOfNewVersion = async () => {
      const answers = await Promise.all(Array.from({ length: 20 }, () => run('hail')));
      for (const { data, meta } of answers) expect(meta.version).toBe(`${data}.0.0`);
      return answers.filter(({ data }) => data === 2).length;
    };
    expect(await callsOfNewVersion()).toBe(20);
    configure('{ pin: 1.0.0, candidate: 2.0.0, percent: 25 }');
    await eventually(async () => expect(await callsOfNewVersion()).toBe(5));
    configure('1.0.0');
    await eventually(async () => expect(await callsOfNewVersion()).toBe(0));
    configure('1.0.1');
    await eventually(async () => expect((await run('hail')).error).toContain('its versions are: 1.0.0, 2.0.0'));
    for (const mistake of ['[1.0.0', '{ pinned: 1.0.0 }']) {
      configure('1.0.0');
      await eventually(async () => expect((await run('hail')).data).toBe(1));
      configure(mistake);
      await eventually(async () => expect((await run('hail')).error).toContain('version of hail to use is unknown'));
    }
  });

  test('a missing pinned version is not made up for by another, in serve or in tests', async ({ connect }) => {
    const examples = 'question: Hail them\nparameters: {}\nresult: 2';
    const { run, folder, notes } = await connect({
      ...skill('hail@2', 'version: 2.0.0', 'note()\nreturn 2'),
      ...skill('greet', 'depends_on: [hail]', 'return context.skills["hail"]({})'),
      ...skill('wave', '', 'return context.salute({})'),
      'skills/greet/examples/one.yaml': examples,
      'skills/wave/examples/one.yaml': examples,
      'skillwright.yaml': 'versions: { hail: 1.0.0 }\ncallbacks: { salute: hail }',
    });
    const refusal = expect.stringContaining('asks for hail 1.0.0, but its versions are: 2.0.0');
    expect([(await run('greet')).error, (await run('wave')).error]).toEqual([refusal, refusal]);
    expect(notes()).toEqual([]);
    const { stdout } = await skillwright(['test', '--format', 'json'], { cwd: folder });
    const runs = JSON.parse(stdout).results.filter(({ kind }: { kind: string }) => kind === 'run');
    expect(runs).toMatchObject(Array(2).fill({ status: 'errored', message: refusal }));
  });
});

test.concurrent('find_skills says when it offers skills only because they are in another language', async ({
  connect,
}) => {
  const { call } = await connect(skill('find_order', 'description: 查询订单的物流状态。', 'return {}'));
  expect(await call('find_skills', { question: 'zebra stripes' })).toMatchObject({
    skills: [{ name: 'find_order', score: 0 }],
    note: expect.stringContaining('another language'),
  });
  expect((await call('find_skills', { question: '订单的物流' })).note).toBeUndefined();
});

test.concurrent.for([
  ['1.txt\n2024', 2024, '1.txt\n'],
  ['{"id": 1}\n{"id": 2}', { id: 2 }, '{"id": 1}\n'],
  ['working\n{"id": 2}', { id: 2 }, undefined],
])('a script that prints %j loses only its log', async ([output, data, before], { connect }) => {
  const { run } = await connect({
    'skills/list/manifest.yaml': 'name: list\ndescription: Lists things.',
    'skills/list/impl/main.py': `print(${JSON.stringify(output)})`,
  });
  const answer = await run('list');
  expect([answer.data, answer.meta.printed_before]).toEqual([data, before]);
});
