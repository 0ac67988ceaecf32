// The runner's side of running in an agent: its questions, what it keeps, and what it drafts.
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'pathe';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { EvalOutline } from '../../server/src/protocol/evals';
import { TRIED_CASE } from '../../server/src/protocol/panel';
import {
  connect,
  type EditorApi,
  type EvalEvent,
  type EvalRequest,
  type RunnerApi,
  type WritingCalls,
} from '../../server/src/protocol/runner';
import { CLI_ARGUMENTS, temporaryFolder, type Files } from '../support/library';

const JOB = { id: 1, pythons: {} };
const AGENT = `node ${resolve(import.meta.dirname, '../support/fake-agent.mjs')}`;
const SCRIPTS = '.agents/skills/tides/scripts';
const skillFile = (body: string, more = '') =>
  `---\nname: tides\ndescription: Gives the tides of a harbour.\n${more}---\n${body}\n`;
const FILES = {
  'skills/tides/SKILL.md': skillFile('[[say High water is at noon.]]'),
  'skills/tides/examples/a.yaml':
    '- { question: When are the tides?, answer: { $contains: noon }, files: [../../../port.txt] }\n',
  'port.txt': 'Dover\n',
};

async function start(files: Files = {}) {
  const root = temporaryFolder({ ...FILES, ...files });
  const home = temporaryFolder();
  const [folder, storage] = [`${root}/skills/tides`, `${home}/storage`];
  const seen = { outlines: [] as EvalOutline[], effects: [] as WritingCalls[], events: [] as EvalEvent[] };
  const answers = { allows: true, start: { isFresh: false } as { isFresh: boolean } | undefined };
  const editor: Partial<EditorApi> = {
    confirm: async (_, calls) => seen.effects.push(...calls) > 0 && answers.allows,
    confirmEval: async (_, outline) => (seen.outlines.push(outline), answers.start),
    chat: async () => ({ text: 'No idea.', toolCalls: [] }),
    reportEval: (_, event) => void seen.events.push(event),
  };
  const open = async () => {
    const env = { ...process.env, HOME: home, SKILLWRIGHT_HOME: `${home}/own` };
    const child = spawn(process.execPath, [...CLI_ARGUMENTS, 'runner'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void child.stdin.end());
    const runner = connect<RunnerApi, object>(editor, child.stdout, child.stdin);
    await runner.sync([root], []);
    return runner;
  };
  const runner = await open();
  const request = { targets: [{ folder }], agents: [{ command: AGENT }], runs: 1, against: 'no-skill' };
  const evaluate = (more: Partial<EvalRequest> = {}) => runner.evaluate(JOB, storage, { ...request, ...more });
  const results = async (from = runner) => (await from.agentResults(storage, [folder]))[0];
  const states = async () =>
    (await results())?.cases.map(({ verdicts, isStale }) => `${verdicts[0]?.status}${isStale ? ', stale' : ''}`);
  const draft = (caseId = TRIED_CASE) =>
    runner.draftExamples(JOB, storage, { folder, caseId, agent: AGENT, repeat: 0 });
  return { root, folder, storage, seen, answers, runner, open, evaluate, results, states, draft };
}

describe('an eval', () => {
  test('is asked about, reports its steps, and is kept privately for the next runner', async () => {
    const { storage, seen, evaluate, results, open } = await start();
    await evaluate();
    expect(seen.outlines).toMatchObject([{ agents: [AGENT], newRuns: 2, reusedRuns: 0, needsJudge: false }]);
    expect(seen.events).toContainEqual(expect.objectContaining({ step: expect.objectContaining({ skill: 'tides' }) }));
    expect(await results(await open())).toMatchObject({
      cases: [{ isStale: false, verdicts: [{ status: 'passed' }] }],
      summaries: [{ with: 1, without: 0, gain: 1, verdict: 'unclear' }],
    });
    expect(statSync(join(storage, readdirSync(storage)[0]!)).mode & 0o077).toBe(0);
  });

  test('starts nothing after a no, and reuses runs unless told otherwise', async () => {
    const { seen, answers, evaluate, results } = await start();
    const reuse = async () => (await results())?.cases[0]?.runs.map(({ isReused }) => isReused);
    answers.start = undefined;
    await evaluate();
    expect([seen.events, await results()]).toEqual([[], undefined]);
    answers.start = { isFresh: false };
    await evaluate();
    await evaluate();
    expect([seen.outlines.at(-1)?.reusedRuns, await reuse()]).toEqual([2, [true, true]]);
    answers.start = { isFresh: true };
    await evaluate();
    expect(await reuse()).toEqual([false, false]);
  });

  test('goes stale with the skill, the case or its fixture, and not with another case', async () => {
    const { root, folder, evaluate, states } = await start();
    await evaluate({ against: 'none' });
    for (const [path, from, to] of [
      ['skills/tides/SKILL.md', 'noon', 'dusk'],
      ['skills/tides/examples/a.yaml', 'noon', 'dusk'],
      ['port.txt', 'Dover', 'Calais'],
    ] as const) {
      writeFileSync(`${root}/${path}`, FILES[path].replace(from, to));
      expect([path, await states()]).toEqual([path, ['passed, stale']]);
      writeFileSync(`${root}/${path}`, FILES[path]);
    }
    appendFileSync(`${folder}/examples/a.yaml`, '- question: And the tides tomorrow?\n');
    expect(await states()).toEqual(['passed']);
  });

  test('that is cancelled erases no verdict, passes nothing and leaves no process', async () => {
    const { folder, seen, runner, evaluate, results } = await start();
    await evaluate({ against: 'none' });
    const marker = `hang-${process.pid}-${Date.now()}`;
    writeFileSync(`${folder}/SKILL.md`, skillFile('[[hang]]'));
    writeFileSync(`${folder}/examples/b.yaml`, '- { question: Which tides are low?, answer: { $contains: dusk } }\n');
    seen.events.length = 0;
    const running = evaluate({ against: 'none', agents: [{ command: `${AGENT} --${marker}` }] });
    const loads = () => seen.events.filter((event) => event.type === 'step' && event.step.skill);
    await vi.waitFor(() => expect(loads().length).toBeGreaterThan(1), { timeout: 60_000 });
    expect(processesWith(marker)).not.toEqual([]);
    runner.cancel(JOB.id);
    await running;
    const cases = (await results())!.cases.map(({ name, verdicts, isStale }) => [name, verdicts[0]?.status, isStale]);
    expect(cases.sort()).toEqual([
      ['When are the tides?', 'passed', true],
      ['Which tides are low?', 'skipped', false],
    ]);
    expect(processesWith(marker)).toEqual([]);
  });

  test('names the side effects and counts the runs, and a no runs nothing', async () => {
    const { seen, answers, evaluate, states } = await start({
      'skills/tides/SKILL.md': skillFile('[[say noon]]', 'side_effects: Books a berth\n'),
    });
    answers.allows = false;
    await evaluate({ runs: 2 });
    expect(seen.effects).toEqual([
      { skill: 'tides', count: 2, writers: [{ skill: 'tides', effects: ['Books a berth'] }] },
    ]);
    expect([seen.outlines, await states()]).toEqual([[], ['skipped']]);
    answers.allows = true;
    await evaluate({ against: 'none' });
    expect(await states()).toEqual(['passed']);
  });

  test("is judged by the editor's model, and an unreadable judgement is no pass", async () => {
    const { seen, evaluate, results } = await start({
      'skills/tides/examples/a.yaml': '- { question: When are the tides?, expect: [It gives an hour] }\n',
    });
    await evaluate({ against: 'none', judge: { provider: 'editor', name: 'scripted' } });
    expect(seen.outlines).toMatchObject([{ needsJudge: true }]);
    expect((await results())?.cases[0]?.verdicts).toMatchObject([
      { status: 'errored', message: expect.stringContaining('No idea.') },
    ]);
  });

  test('with a missing agent fails with what to do', async () => {
    const { evaluate } = await start();
    await expect(evaluate({ agents: [{ command: 'no-such-agent' }] })).rejects.toThrow(/not found. Install it/);
  });
});

describe('saving a tried question', () => {
  const scripts = {
    'skills/tides/scripts/count.py':
      'import json, sys\nprint(json.dumps({"letters": len(open(sys.argv[1]).read())}))\n',
    'skills/tides/scripts/dice.py': 'import json, random\nprint(json.dumps({"roll": random.random()}))\n',
  };

  test('drafts it and each plain call that passes, and says why the rest are left out', async () => {
    const commands = [
      `python3 ${SCRIPTS}/count.py port.txt`,
      `cd ${SCRIPTS} && python3 count.py ../../../../port.txt`,
      `python3 ${SCRIPTS}/count.py port.txt | cat`,
      `python3 ${SCRIPTS}/count.py table.md`,
      `python3 ${SCRIPTS}/dice.py`,
      'ls',
    ];
    const body = `[[write table.md noon]] ${commands.map((command) => `[[run ${command}]]`).join(' ')}`;
    const { root, evaluate, draft } = await start({ ...scripts, 'skills/tides/SKILL.md': skillFile(body) });
    await evaluate({ tried: { question: 'List the tides', files: [`${root}/port.txt`] } });
    const { examples, notes } = await draft();
    const files = { 'port.txt': expect.stringMatching(/\/port\.txt$/) };
    expect(examples.map((json) => JSON.parse(json))).toEqual([
      {
        question: 'List the tides',
        files,
        commands: { $all: [{ $contains: { $regex: 'count\\.py' } }, { $contains: { $regex: 'dice\\.py' } }] },
        outputs: { 'table.md': { $absent: false } },
      },
      { name: 'count.py port.txt', entry: 'scripts/count.py', files, args: ['port.txt'], result: { letters: 6 } },
    ]);
    expect(notes.slice(2).map(({ subject, whyLeftOut }) => [subject, whyLeftOut])).toEqual([
      [commands[2], expect.stringContaining('needs a shell')],
      [commands[3], expect.stringContaining('does not run on its own')],
      [commands[4], expect.stringContaining('nothing to compare')],
      [commands[5], expect.stringContaining('does not run one of')],
    ]);
  });

  test('gives an example that passes in the agent', async () => {
    const body = `[[write table.md noon]] [[run python3 ${SCRIPTS}/count.py port.txt]]`;
    const { root, folder, evaluate, draft, results } = await start({
      ...scripts,
      'skills/tides/SKILL.md': skillFile(body),
    });
    await evaluate({ against: 'none', tried: { question: 'List the tides', files: [`${root}/port.txt`] } });
    writeFileSync(`${folder}/examples/a.yaml`, `[${(await draft()).examples.join()}]`);
    await evaluate({ against: 'none' });
    expect((await results())?.cases.find(({ tried }) => !tried)?.runs).toMatchObject([
      { status: 'passed', checks: [{ status: 'passed' }, { status: 'passed' }] },
    ]);
  });

  test('refuses a question that did not fire the skill, and a stale run', async () => {
    const { folder, evaluate, draft } = await start();
    await evaluate({ against: 'none', tried: { question: 'Book a table', files: [] } });
    expect(await draft()).toEqual({
      examples: [],
      notes: [{ subject: 'Book a table', whyLeftOut: expect.stringContaining('did not fire') }],
    });
    appendFileSync(`${folder}/SKILL.md`, 'More.\n');
    await expect(draft()).rejects.toThrow(/stale/);
  });
});

function processesWith(marker: string) {
  const lines = execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(marker));
}
