import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { findAgent } from '../../server/src/agents/agent';
import { confineWrites } from '../../server/src/agents/confine-writes';
import { converse, type Task } from '../../server/src/agents/conversation';
import { placeFiles } from '../../server/src/agents/workspace';
import { Reaper } from '../../server/src/execution/reaper';
import { hasSandbox } from '../support/sandbox';

const reaper = new Reaper();
const root = realpathSync(mkdtempSync(`${tmpdir()}/agents-`));
const FILE = '.agents/skills/tides/SKILL.md';
const SKILL =
  '---\nname: tides\ndescription: Looks up tides in a harbour.\n---\nGive the time of high water. [[say At noon.]]\n';

beforeEach(() => void vi.stubEnv('HOME', mkdtempSync(`${root}/home-`)));
afterEach(() => void vi.unstubAllEnvs());
afterAll(async () => {
  await reaper.dispose();
  rmSync(root, { recursive: true });
});

function ask(message: string, task: Partial<Task> = {}, options = '', model?: string) {
  const agent = findAgent({ command: `node test/support/fake-agent.mjs ${options}`, model });
  const files = [{ to: FILE, text: SKILL }, ...(task.files ?? [])];
  const defaults = { messages: [message], skills: ['tides'], env: {}, secrets: [], timeoutSeconds: 100 };
  return converse(agent, { ...defaults, mayRunUnconfined: !hasSandbox, ...task, files }, reaper);
}

function put(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const firedIn = ({ steps }) => steps.flatMap(({ skill }) => skill ?? []);
const call = (fields) =>
  `[[update ${JSON.stringify({ sessionUpdate: 'tool_call', toolCallId: 'x', title: 'Tool', status: 'completed', ...fields })}]]`;

describe('a conversation', () => {
  test('records the answer, commands, changed files and tokens', async () => {
    const files = ['kept', 'gone', 'same'].map((to) => ({ to, text: 'old' }));
    const transcript = await ask('Which harbour? [[write out/a.txt hi]] [[write same old]] [[run rm gone; pwd]]', {
      files,
    });
    expect(transcript).toMatchObject({ answer: 'At noon.\n${scratch}', tokens: 100 });
    expect(transcript.error).toBeUndefined();
    expect(transcript.files).toEqual({ 'out/a.txt': { text: 'hi', bytes: 2 }, gone: {} });
    expect(transcript.steps.map(({ kind, tool, command }) => command ?? tool ?? kind)).toEqual([
      'user',
      'read',
      'edit',
      'edit',
      'rm gone; pwd',
      'message',
    ]);
  });

  test('continues in one session, and answers with the last message', async () => {
    expect(await ask('', { messages: ['one', '[[recall]]'] })).toMatchObject({ answer: 'one', tokens: 200 });
  });

  test('keeps binary files, and names those that it cannot keep', async () => {
    const { files } = await ask(
      `[[run printf '\\377' >a.bin; head -c 2000001 /dev/zero >big; ln -s a.bin link; mkfifo pipe]]`,
    );
    expect(files).toMatchObject({
      'a.bin': { base64: '/w==' },
      big: { bytes: 2_000_001, omitted: 'too-large' },
      link: { omitted: 'not-a-file' },
      pipe: { omitted: 'not-a-file' },
    });
  });

  test('is in a repository in which the agent can commit', async () => {
    const { answer, files } = await ask('[[run git add . && git commit -qm first && git log --format=%s]]');
    expect([answer, files]).toEqual(['first', {}]);
  });

  test('chooses the model, and does not go on with another', async () => {
    expect((await ask('[[model]]', {}, '', 'large')).answer).toBe('large');
    expect(await ask('[[model]]', {}, '', 'huge')).toMatchObject({
      error: expect.stringContaining('huge'),
      isFatal: true,
    });
  });

  test('refuses the tools of a judge', async () => {
    const { files, steps } = await ask(
      '[[run touch a]] [[request fs/write_text_file {"path":"$CWD/b","content":""}]]',
      { refusesTools: true },
    );
    expect(files).toEqual({});
    expect(steps.filter(({ command }) => command)).toEqual([]);
  });
});

describe('firing', () => {
  test.each(['locations', 'input', 'title', 'shell', 'client'])(
    'is seen through %s, after another tool',
    async (how) => {
      expect(firedIn(await ask('[[run true]] [[load tides]]', {}, `--report=${how}`))).toEqual(['tides']);
    },
  );

  test.each([
    ['[[run cd .agents/skills/tides && sed -n 1,2p SKILL.md]]', true],
    ['[[run cat .agents/skills/*/SKILL.md; false]]', true],
    [call({ rawInput: { cmd: ['bash', '-lc', `head ${FILE}`] } }), true],
    [call({ kind: 'read', status: undefined, locations: [{ path: FILE }] }), true],
    [`[[run ls -l ${FILE}; wc -l ${FILE}; find .agents; echo cat ${FILE}]]`, false],
    ['[[run grep -r description .agents]]', false],
    [`[[run cat /dev/null > ${FILE}]]`, false],
    [`[[write ${FILE} new]]`, false],
    [call({ kind: 'read', status: 'failed', locations: [{ path: FILE }] }), false],
    [call({ kind: 'read', locations: [{ path: dirname(FILE) }] }), false],
    [call({ kind: 'read', title: `Read ${FILE}.bak` }), false],
    [call({ kind: 'search', locations: [{ path: FILE }] }), false],
  ])('%s: %s', async (message, hasFired) => {
    const transcript = await ask(message);
    expect([transcript.error, firedIn(transcript)]).toEqual([undefined, hasFired ? ['tides'] : []]);
  });

  test('is seen for each skill that one command reads', async () => {
    const files = [{ to: '.agents/skills/winds/SKILL.md', text: SKILL.replaceAll('tides', 'winds') }];
    expect(firedIn(await ask('[[run cat .agents/skills/*/SKILL.md]]', { files, skills: ['tides', 'winds'] }))).toEqual([
      'tides',
      'winds',
    ]);
  });

  test('ends a run that asks for no more', async () => {
    const transcript = await ask('Which harbour? [[hang]]', { stopAtSkill: 'tides' });
    expect([transcript.error, firedIn(transcript)]).toEqual([undefined, ['tides']]);
  });
});

describe('a failure', () => {
  test.each([
    ['[[say half]] [[crash]]', '', /exited with 3.*\nThe fake agent crashed/, undefined],
    ['[[say half]] [[stop max_tokens]]', '', /max_tokens/, undefined],
    ['[[silent]]', '', /no message/, undefined],
    ['[[error 429 Too Many Requests]]', '', /rate limit/, undefined],
    ['[[error Your credit balance is too low]]', '', /quota/, true],
    ['Hi', '--fail=sign-in', /not signed in/, true],
    ['Hi', '--fail=start', /did not start[^]*crashed/, true],
  ])('is no answer: %s %s', async (message, options, error, isFatal) => {
    const transcript = await ask(message, {}, options);
    expect([transcript.answer, transcript.error, transcript.isFatal]).toEqual([
      '',
      expect.stringMatching(error),
      isFatal,
    ]);
  });

  test('by a transcript past its limit says so', async () => {
    const calls = Array.from({ length: 2_001 }, (_, index) => call({ toolCallId: `${index}` }));
    expect((await ask(`${calls.join('')} [[hang]]`)).error).toMatch(/at most 2000 steps/);
  });

  test('by timeout says so', async () => {
    expect((await ask('[[hang]]', { timeoutSeconds: 0.2 })).error).toMatch(/did not finish in 0.2 s/);
  });

  test.runIf(process.platform === 'linux')('by cancelling leaves no process and no folder', async () => {
    const cancel = new AbortController();
    const mark = `sleep 9${process.pid}`;
    const isRunning = () =>
      readdirSync('/proc').some((pid) => {
        try {
          return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').startsWith(mark);
        } catch {
          return false;
        }
      });
    const running = ask(`[[run setsid ${mark} >/dev/null 2>&1 &]] [[hang]]`, { signal: cancel.signal });
    await vi.waitUntil(isRunning, { timeout: 60_000 });
    cancel.abort();
    expect((await running).error).toBe('The run was cancelled.');
    expect(isRunning()).toBe(false);
    const next = reaper.newFolder();
    expect(readdirSync(dirname(next))).toHaveLength(1);
  });
});

describe('the user', () => {
  test('keeps the environment, but for our key and the mark of Electron', async () => {
    for (const name of ['SKILLWRIGHT_API_KEY', 'A_COPY', 'ELECTRON_RUN_AS_NODE']) vi.stubEnv(name, 'our-own-key');
    vi.stubEnv('COLOUR', 'teal');
    const { answer } = await ask('[[run echo $SKILLWRIGHT_API_KEY$A_COPY$ELECTRON_RUN_AS_NODE$COLOUR $SIZE]]', {
      env: { SIZE: '9' },
    });
    expect(answer).toBe('teal 9');
  });

  test("lends an unknown agent the home folder's files, but no skills", async () => {
    put(`${process.env.HOME}/.other/settings`, 'mine');
    put(`${process.env.HOME}/${FILE}`, SKILL);
    expect((await ask('[[run cat ~/.other/settings; test -e ~/.agents || echo ,none]]')).answer).toBe('mine,none');
  });

  test('has no secret shown, even in part', async () => {
    vi.stubEnv('SHOP_TOKEN', 'zq81-a-long-secret-that-spans-chunks');
    const live = [];
    const message = `[[run echo is $SHOP_TOKEN | tee a.txt; printf '\\377%s' $SHOP_TOKEN >a.bin]]`;
    const transcript = await ask(message, { onStep: (step) => live.push(step) });
    expect(transcript).toMatchObject({ answer: 'is [secret]', files: { 'a.txt': { text: 'is [secret]\n' } } });
    expect(atob(transcript.files['a.bin'].base64)).toBe('\xff[secret]');
    expect(
      JSON.stringify([transcript, live, await ask('[[error bad given-one]]', { secrets: ['given-one'] })]),
    ).not.toMatch(/zq81|given-one/);
  });

  test.runIf(hasSandbox)('has no file written outside the workspace, by the agent or for it', async () => {
    const outside = mkdtempSync(`${root}/outside-`);
    const write = (path) => `[[request fs/write_text_file {"path":"${path}","content":"x"}]]`;
    const { answer, files } = await ask(
      `[[run ln -s ${outside} out; touch ${outside}/a 2>/dev/null; touch ~/b $TMPDIR/c]] ${write(`${outside}/d`)} ${write('$CWD/out/e')} ${write('$CWD/in/f')} [[request terminal/create {"command":"true"}]]`,
    );
    expect(answer.split('\n')).toEqual(['refused', 'refused', '{}', 'refused']);
    expect([readdirSync(outside), files['in/f'].text]).toEqual([[], 'x']);
  });
});

test.runIf(hasSandbox && process.platform === 'linux')("the loader's variables apply only inside the sandbox", () => {
  const outside = mkdtempSync(`${root}/outside-`);
  const env = { LD_DEBUG: 'statistics', LD_DEBUG_OUTPUT: `${outside}/log` };
  const command = { program: '/bin/sh', args: ['-c', 'echo "is $LD_DEBUG"'], env, cwd: root };
  const confined = confineWrites(command, []);
  expect(spawnSync(confined.program, confined.args, { env: confined.env, encoding: 'utf8' }).stdout).toContain(
    'is statistics',
  );
  expect(readdirSync(outside)).toEqual([]);
});

describe('placing files', () => {
  test('keeps run bits, copies what a link leads to, and links packages', async () => {
    const [from, to] = [mkdtempSync(`${root}/from-`), mkdtempSync(`${root}/to-`)];
    chmodSync(put(`${from}/scripts/run.sh`, 'echo hi'), 0o555);
    symlinkSync(put(`${from}/data`, 'data'), `${from}/scripts/link`);
    put(`${from}/node_modules/a/index.js`, '');
    await placeFiles(
      ['scripts', 'node_modules'].map((name) => ({ from: `${from}/${name}`, to: `s/${name}` })),
      to,
    );
    expect(statSync(`${to}/s/scripts/run.sh`).mode & 0o777).toBe(0o755);
    expect(['scripts/link', 'node_modules'].map((name) => realpathSync(`${to}/s/${name}`))).toEqual([
      `${to}/s/scripts/link`,
      `${from}/node_modules`,
    ]);
    for (const path of ['../x', 's/node_modules/x'])
      await expect(placeFiles([{ to: path, text: '' }], to)).rejects.toThrow('outside the workspace');
    expect(existsSync(`${from}/node_modules/x`)).toBe(false);
  });
});
