import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { library, skill } from './support';

const lines = (...examples: string[]) => examples.map((example) => `- ${example}`).join('\n');
const packing = (body: string, ...examples: string[]) => skill('pack', 'packing', body, lines(...examples));
const WATER = '{question: My packing list, answer: {$contains: water}}';
const rewrite = (folder: string, files: Record<string, string>) =>
  Object.entries(files).forEach(([path, text]) => writeFileSync(`${folder}/${path}`, text));

describe('a verdict', () => {
  test('rests on the answer, the files, the commands and the whole conversation', async () => {
    const { runs } = await library(
      packing(
        '[[run echo water]] [[write out/list.json {"n": 2}]]',
        '{question: packing, answer: {$all: [{$contains: water}, {$not: {$contains: wine}}]}, outputs: {out/list.json: {n: 2}, in.txt: kept, other: {$absent: true}}, files: [in.txt], commands: [echo water]}',
        '{question: packing, follow_ups: ["[[say later]]"], result: later}',
        '{question: packing, answer: wine}',
        '{question: packing, outputs: {out: {$absent: true}}}',
        '{question: packing, commands: {$not: {$contains: {$regex: ^echo}}}}',
      ),
      { 'skills/pack/examples/in.txt': 'kept' },
    ).evaluate();
    expect(runs.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed', 'failed', 'failed']);
    expect(runs[0]?.checks).toHaveLength(5);
  });

  test('says which skill fired instead, and firing is no part of the gain', async () => {
    const { runs, summaries } = await library(
      packing(
        '',
        '{question: Plan my route, answer: north}',
        '{question: My route, trigger: false, instead: route}',
        '{question: Hello, trigger: false, instead: route}',
        '{question: packing, trigger: false}',
      ),
      skill('route', 'route', '[[say north]]'),
    ).evaluate({ against: 'no-skill' });
    expect(runs.map(({ arm, status, message }) => [arm, status, message])).toEqual([
      ['with', 'failed', 'pack did not fire; route did.'],
      ['without', 'passed', ''],
      ['with', 'passed', ''],
      ['with', 'failed', 'route did not fire, nor did any other skill.'],
      ['with', 'failed', 'pack fired, and should not have.'],
    ]);
    expect(summaries).toMatchObject([{ with: 1, without: 1, gain: 0, passWithout: [{ case: 'Plan my route' }] }]);
  });

  test('is errored, in no score and not kept, after a crash or a timeout', async () => {
    const { evaluate } = library(
      packing(
        '[[say water]]',
        '{question: "packing [[crash]]", answer: water}',
        '{question: "packing [[hang]]", answer: water}',
      ),
    );
    const { runs, summaries } = await evaluate({ timeoutSeconds: 1 });
    expect(runs.map(({ status }) => status)).toEqual(['errored', 'errored']);
    expect(summaries).toMatchObject([{ with: null, gain: null, verdict: 'unclear' }]);
    expect((await evaluate({ signal: AbortSignal.abort() })).outline.reusedRuns).toBe(0);
  });

  test("is no pass with a check that cannot be made, and another tool's script is run on the files", async () => {
    const task = (graders: string) => `  - {name: t, instruction: packing, graders: [${graders}]}`;
    const script = (run: string) => `{type: deterministic, run: ${JSON.stringify(run)}}`;
    const tasks = [
      script(`grep -q water list && echo '{"score": 1}'`),
      script(`echo '{"score": 0.1}'`),
      script('true'),
      script('no-such-program'),
      '{type: telepathy}',
    ];
    const { runs } = await library(skill('pack', 'packing', '[[write list water]]'), {
      'skills/pack/eval.yaml': `version: "1"\ntasks:\n${tasks.map(task).join('\n')}`,
    }).evaluate();
    expect(runs.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'errored', 'skipped']);
    expect(runs[1]?.message).toContain('a score of 0.1');
    expect(runs[2]?.message).toContain('no JSON with a score');
  });

  test('on every file of a kind needs all of them, and on a neighbour counts only its loading', async () => {
    const stimulus = (grader: string) => `  - {name: s, prompt: packing, graders: [${grader}]}`;
    const stimuli = [
      '{type: file-not-contains, config: {path: "*.txt", value: water}}',
      '{type: file-not-contains, config: {path: "*.txt", value: rope}}',
      '{type: file-not-contains, config: {path: "*.csv", value: water}}',
      '{type: skill-invocation, config: {required: [pack, route]}}',
      '{type: skill-invocation, config: {required: [pack], disallowed: [route]}}',
    ];
    const { runs } = await library(
      skill('pack', 'packing', '[[write a.txt map]] [[write b.txt water]]'),
      skill('route', 'routes', ''),
      { 'skills/pack/eval.yaml': `stimuli:\n${stimuli.map(stimulus).join('\n')}` },
    ).evaluate();
    expect(runs.map(({ status }) => status)).toEqual(['failed', 'passed', 'passed', 'failed', 'passed']);
  });

  test("is no pass with a count of another agent's tool", async () => {
    const { runs } = await library(skill('pack', 'packing', '[[say done]]'), {
      'skills/pack/evals/a/prompt.md': 'packing',
      'skills/pack/evals/a/graders/no-fetch.md': '---\ntype: tool_used\ntool: WebFetch\nmin: 0\nmax: 0\n---\n',
    }).evaluate();
    expect(runs).toMatchObject([{ status: 'skipped', checks: [{ evidence: 'It names a tool of claude-code.' }] }]);
  });

  test('is no pass where what it rules out was masked, or lies in a folder that is not kept', async () => {
    const { evaluate } = library(
      packing(
        '[[run echo $PACK_API_KEY; mkdir -p build node_modules/a; touch .git/hook]]',
        '{question: packing, answer: {$not: {$contains: planted}}}',
        ...['build', 'node_modules', '.git/hook', 'dist'].map(
          (path) => `{question: packing, outputs: {${path}: {$absent: true}}}`,
        ),
      ),
    );
    vi.stubEnv('PACK_API_KEY', 'planted-value');
    expect((await evaluate()).runs.map(({ status }) => status)).toEqual([
      'errored',
      'failed',
      'failed',
      'skipped',
      'passed',
    ]);
  });

  test('is no pass with an empty answer, a mistyped check or a neighbour that does not exist', async () => {
    const evals = ['expectation', 'expectedOutput', 'success_criteria'].map((key) => ({
      prompt: 'packing',
      [key]: 'x',
    }));
    const { runs } = await library(
      packing('', '{question: packing, answer: }', '{question: hello, trigger: false, instead: rout}'),
      { 'skills/pack/evals/evals.json': JSON.stringify({ evals }) },
    ).evaluate();
    expect(runs.map(({ status }) => status)).toEqual(Array(5).fill('skipped'));
  });

  test('sees the firing of a skill whose name is unfit for a folder', async () => {
    const { runs } = await library(packing('', '{question: packing, trigger: false}'), {
      'skills/pack/SKILL.md': '---\nname: Pack / List\ndescription: For packing.\n---\nPack.\n',
    }).evaluate();
    expect(runs).toMatchObject([{ status: 'failed', fired: true }]);
  });

  test('of a question alone comes as soon as the skill has fired', async () => {
    expect((await library(packing('[[hang]]', '{question: packing}')).evaluate()).cases).toMatchObject([
      { status: 'passed', message: 'Only firing was checked.' },
    ]);
  });
});

describe('the workspace', () => {
  test('holds the whole library, without what is expected, keys, or the body of a skill that writes', async () => {
    const { runs } = await library(
      packing(
        '[[run find .agents/skills/pa* -type f | LC_ALL=C sort; cat .agents/skills/pay/*]]',
        '{question: packing, answer: x}',
      ),
      skill('pay', 'paying', 'Send the money.', undefined, 'side_effects: true\n'),
      {
        'skills/pack/evals/evals.json': '{}',
        'skills/pack/.env': 'A=1',
        'skills/pack/.env.production': 'A=1',
        'skills/pack/.env.example': 'A=',
        'skills/pack/eval/evals.json': '{}',
        'skills/pack/inner/SKILL.md': '',
        'skills/pack/inner/examples/a.yaml': '',
        'skills/pack/scripts/a.py': '',
        'skills/pay/pay.py': '',
      },
    ).evaluate();
    expect(runs[0]?.answer.match(/^\.agents.*/gm)).toEqual(
      ['pack/.env.example', 'pack/SKILL.md', 'pack/inner/SKILL.md', 'pack/scripts/a.py', 'pay/SKILL.md'].map(
        (path) => `.agents/skills/${path}`,
      ),
    );
    expect(runs[0]?.answer).not.toContain('money');
  });

  test("masks a neighbour's keys, which an agent can read where they lie", async () => {
    const { evaluate, folder } = library(packing(''), skill('route', 'routes', ''), {
      'skills/route/.env': 'MAP_API_KEY=planted-value',
    });
    rewrite(folder, {
      'skills/pack/SKILL.md': packing(`[[run cat ${folder}/skills/route/.env]]`)['skills/pack/SKILL.md']!,
    });
    mkdirSync(`${folder}/skills/pack/examples`);
    rewrite(folder, { 'skills/pack/examples/a.yaml': WATER });
    expect((await evaluate()).runs).toMatchObject([{ answer: 'MAP_API_KEY=[secret]' }]);
  });

  test('is not made for a skill with side effects until they are allowed', async () => {
    const { evaluate } = library(
      skill('pay', 'paying', '[[say paid]]', lines('{question: paying, answer: paid}'), 'side_effects: true\n'),
    );
    expect(await evaluate()).toMatchObject({ runs: [{ status: 'skipped' }], outline: { newRuns: 0 } });
    expect((await evaluate({ allowSideEffects: true })).runs).toMatchObject([{ status: 'passed' }]);
  });
});

describe('what was paid for', () => {
  test('is used again: the baseline after an edit of the skill, and every run after an edit of a check', async () => {
    const { evaluate, folder, home } = library(packing('[[say water]]', WATER));
    const again = async (options = {}) =>
      (await evaluate({ against: 'no-skill', ...options })).runs.map(
        ({ status, isReused }) => `${status}${isReused ? ', reused' : ''}`,
      );
    expect(await again()).toEqual(['passed', 'failed']);
    rewrite(folder, packing('[[say arr]]', WATER));
    expect(await again()).toEqual(['failed', 'failed, reused']);
    rewrite(folder, packing('[[say arr]]', '{question: My packing list, answer: arr}'));
    expect(await again()).toEqual(['passed, reused', 'failed, reused']);
    expect(await again({ isFresh: true })).toEqual(['passed', 'failed']);
    const kept = readdirSync(home, { recursive: true, encoding: 'utf8' }).map(
      (path) => statSync(`${home}/${path}`).mode & 0o077,
    );
    expect(new Set(kept)).toEqual(new Set([0]));
  });

  test.each([
    ['a fixture', { 'skills/pack/examples/in.txt': 'two' }],
    ['a script', { 'skills/pack/a.sh': 'two' }],
    ['a neighbour', skill('route', 'route', 'two')],
  ])('is not used after an edit of %s', async (_, edit) => {
    const files = {
      'skills/pack/examples/in.txt': 'one',
      'skills/pack/a.sh': 'one',
      ...skill('route', 'route', 'one'),
    };
    const { evaluate, folder } = library(packing('', '{question: packing, files: [in.txt]}'), files);
    await evaluate();
    rewrite(folder, edit);
    expect((await evaluate({ signal: AbortSignal.abort() })).outline).toMatchObject({ newRuns: 1, reusedRuns: 0 });
  });

  test("is not used with another model in the agent's environment, or with less time than it took", async () => {
    const { evaluate } = library(packing('[[say water]]', WATER));
    const reused = async (options = {}) =>
      (await evaluate({ signal: AbortSignal.abort(), ...options })).outline.reusedRuns;
    await evaluate();
    expect([await reused(), await reused({ timeoutSeconds: 0.001 })]).toEqual([1, 0]);
    vi.stubEnv('OPENAI_MODEL', 'another');
    expect(await reused()).toBe(0);
  });

  test('is of the skill as it was when the eval began', async () => {
    const { evaluate, folder } = library(packing('[[say water]]', WATER));
    const { runs } = await evaluate({}, () => rewrite(folder, packing('[[say arr]]', WATER)));
    expect(runs).toMatchObject([{ answer: 'water' }]);
  });

  test('ends at the ceiling or a cancel, and the next eval goes on from there', async () => {
    const { evaluate } = library(packing('[[say water]]', WATER));
    const first = await evaluate({ runs: 3, jobs: 1, maxTokens: 100 });
    expect([first.runs.map(({ status }) => status), first.cases[0]?.status]).toEqual([
      ['passed', 'skipped', 'skipped'],
      'skipped',
    ]);
    const cancel = new AbortController();
    const second = await evaluate({
      runs: 3,
      jobs: 1,
      signal: cancel.signal,
      onRun: ({ repeat }) => repeat === 1 && cancel.abort(),
    });
    expect(second.runs.map(({ status }) => status)).toEqual(['passed', 'passed', 'skipped']);
    expect(await evaluate({ runs: 3 })).toMatchObject({ tokensSpent: 100, cases: [{ status: 'passed' }] });
  });
});

test('against a git ref, the baseline has the skill as it was', async () => {
  const { evaluate, folder } = library(packing('[[say water]]', WATER));
  execFileSync(
    'sh',
    ['-c', 'git init -q && git add -A && git -c user.name=A -c user.email=a@example.com commit -qm First'],
    { cwd: folder },
  );
  rewrite(folder, packing('[[say arr]]', WATER));
  expect(await evaluate({ against: 'HEAD' })).toMatchObject({
    runs: [{ answer: 'arr' }, { answer: 'water', fired: true }],
    summaries: [{ gain: -1 }],
  });
});

describe('the judge', () => {
  const files = packing(
    '[[say Bring two litres of water.]]',
    '{question: My packing for tomorrow, expect: [Names an amount]}',
  );
  const verdict = (isTrue: unknown, evidence: string) =>
    JSON.stringify({ verdicts: [{ statement: 1, true: isTrue, evidence }] });
  const saying = (text: string) => ({ name: text, chat: vi.fn(async (_request: unknown) => ({ text })) });

  test('passes a statement only with evidence that is in the run', async () => {
    const { evaluate } = library(files);
    const replies = {
      [`Sure!\n\`\`\`json\n${verdict(true, 'two  litres of **water**')}\n\`\`\``]: 'passed',
      [verdict(false, '')]: 'failed',
      [verdict(true, 'three litres of water')]: 'errored',
      [verdict(true, 'My packing for tomorrow')]: 'errored',
      [verdict(true, 'o')]: 'errored',
      [verdict('no', 'two litres of water')]: 'errored',
      'It passes.': 'errored',
    };
    const statuses = [];
    for (const reply of Object.keys(replies)) statuses.push((await evaluate({ judge: saying(reply) })).runs[0]?.status);
    expect(statuses).toEqual(Object.values(replies));
  });

  test('is not told of the skill, and is asked once', async () => {
    const [{ evaluate }, judge] = [library(files), saying(verdict(true, 'two litres'))];
    await evaluate({ judge });
    expect((await evaluate({ judge })).runs).toMatchObject([{ status: 'passed' }]);
    expect(judge.chat).toHaveBeenCalledOnce();
    expect(JSON.stringify(judge.chat.mock.calls)).not.toMatch(/skill|\bpack\b/i);
  });

  test('sees what a command did besides reading the skill, and is asked again on another server', async () => {
    const { evaluate } = library(
      packing(
        '[[run cat .agents/skills/pack/SKILL.md >/dev/null; rm -f old.csv]] [[write a.txt .agents/skills/pack/x]]',
        '{question: packing, expect: [Deletes nothing]}',
      ),
    );
    const judge = saying(verdict(false, ''));
    for (const baseUrl of ['http://one', 'http://two']) await evaluate({ judge: { ...judge, baseUrl } });
    expect(judge.chat).toHaveBeenCalledTimes(2);
    expect(JSON.stringify(judge.chat.mock.calls)).toMatch(/^(?!.*(skill|\bpack\b)).*rm -f old/i);
  });

  test('is the agent where no model is named', async () => {
    const { evaluate } = library(files);
    vi.stubEnv('FAKE_AGENT_REPLY', verdict(true, 'statement'));
    expect(await evaluate()).toMatchObject({ runs: [{ checks: [{ status: 'passed' }] }], tokensSpent: 200 });
  });
});
