import { describe, expect, it, vi } from 'vitest';
import { Runner } from '../../server/src/execution/runner';
import type { TestResult } from '../../server/src/protocol/results';
import type { ChatMessage, ModelResult } from '../../server/src/protocol/routing';
import { modelResult, type ModelRun } from '../../server/src/testing/model/chain';
import { tokensIn } from '../../server/src/testing/model/stage';
import { runSuite } from '../../server/src/testing/suite';
import { triggerCasesOf } from '../../server/src/testing/triggers';
import { examples, manifest, open, page, SHOP, TRACK } from '../descriptions/support';
import type { Files } from '../support/library';

const CHOSEN = '{"skill": "track-parcel"}';
const FILLED = '{"number": "A7"}';
const QUESTION = { question: 'Where is parcel A7?' };
const TRIPLE = { ...QUESTION, parameters: { number: 'A7' }, result: { place: 'Leeds' } };
const WITH_CODE = {
  ...manifest(
    'track-parcel',
    TRACK,
    {
      parameters: { number: { type: 'string', required: true }, depth: { type: 'integer', default: 1 } },
    },
    'Ask the carrier.',
  ),
  'skills/track-parcel/entry.py': '',
};

/** Runs one example against a model that gives these replies in turn. */
async function chain(
  example: object,
  replies: (string | Error)[],
  options: Partial<ModelRun> & { files?: Files; limit?: number } = {},
) {
  const requests: ChatMessage[][] = [];
  const chat = async ({ messages }: { messages: ChatMessage[] }) => {
    const reply = replies[requests.push(messages) - 1] ?? new Error('One request too many');
    if (reply instanceof Error) throw reply;
    return { text: reply, usage: { input: 100, output: 5 } };
  };
  const runExample = vi.fn<ModelRun['runExample']>(
    async () => ({ status: 'passed', message: '', call: { result: '{"place":"Leeds"}' } }) as TestResult,
  );
  const { skill, library } = open({ ...SHOP, ...options.files, ...examples('track-parcel', example) });
  const model = { name: 'scripted', maxInputTokens: options.limit, chat };
  const tested = skill('track-parcel');
  const run = { model, runExample, ...options };
  const result = (await modelResult(tested, library, triggerCasesOf(tested)[0]!, run)) as ModelResult;
  const stages = result?.chain?.stages.map(({ stage, status }) => `${stage} ${status}`);
  const listings = requests.map(([system]) => Array.from(system!.text.matchAll(/^- ([\w-]+):/gm), (match) => match[1]));
  return { result: result!, stages, requests, listings, runExample };
}

describe('the choice', () => {
  const anti = { ...QUESTION, trigger: false };

  it.each([
    [QUESTION, CHOSEN, 'passed'],
    [QUESTION, `<think>Or {"skill": null}?</think>Here:\n\`\`\`json\n${CHOSEN}\n\`\`\``, 'passed'],
    [QUESTION, '{"skill": "refund-order"}', 'failed'],
    [QUESTION, '{"skill": null}', 'failed'],
    [anti, '{"skill": null}', 'passed'],
    [anti, CHOSEN, 'failed'],
    [{ ...anti, instead: 'refund-order' }, '{"skill": "refund-order"}', 'passed'],
    [{ ...anti, instead: 'refund-order' }, '{"skill": null}', 'failed'],
    [{ ...anti, instead: 'no-such-skill' }, '{"skill": null}', 'errored'],
  ])('for %j and the reply %j is %s', async (example, reply, status) => {
    expect((await chain(example, [reply])).result).toMatchObject({ kind: 'trigger', status });
  });

  it.each(['', 'I would not use a skill.', '{}', '{"skill": 3}', '{"skill": "invented"}', new Error('Rate limit')])(
    'errors on %j, and never takes it for "did not trigger"',
    async (reply) => {
      for (const example of [QUESTION, anti]) {
        const { result } = await chain(example, [reply]);
        expect(result).toMatchObject({ status: 'errored', chain: { rate: { fired: 0, answered: 0, errored: 1 } } });
      }
    },
  );

  it('gives a rate over repeats, with the skill at every place in the list', async () => {
    const { result, listings } = await chain(QUESTION, [CHOSEN, '{"skill": null}', new Error('Down')], { repeats: 3 });
    expect(result).toMatchObject({ status: 'failed', chain: { rate: { fired: 1, answered: 2, errored: 1 } } });
    expect(listings.map((listing) => listing.indexOf('track-parcel'))).toEqual([0, 1, 2]);
  });

  it('does not pass while a repeat has errored', async () => {
    expect((await chain(QUESTION, [CHOSEN, new Error('Down')], { repeats: 2 })).result.status).toBe('errored');
  });

  it('shows the whole library when it fits, and else the top ten and the skill under test', async () => {
    const description = 'Retunes a zither. '.repeat(10);
    const files = Object.assign({}, ...Array.from({ length: 40 }, (_, index) => page(`tuner-${index}`, description)));
    const example = { question: 'Retune my zither' };
    expect((await chain(example, [CHOSEN], { files })).listings[0]).toHaveLength(43);
    const [short] = (await chain(example, [CHOSEN], { files, limit: 1000 })).listings;
    expect(short).toHaveLength(11);
    expect(short!.filter((name) => !name?.startsWith('tuner-'))).toEqual(['track-parcel']);
  });

  it('puts a history before the question, and sends nothing that is too long for the model', async () => {
    const [messages] = (await chain(QUESTION, [CHOSEN], { historyTokens: 5000 })).requests;
    expect(tokensIn(messages!.slice(1, -1))).toBeGreaterThanOrEqual(5000);
    expect(messages!.at(-1)!.text).toContain(QUESTION.question);
    const tooLong = await chain(QUESTION, [CHOSEN], { historyTokens: 5000, limit: 4000 });
    expect(tooLong).toMatchObject({ result: { status: 'errored' }, requests: [] });
  });

  it('sends nothing for a test that is left out or cancelled', async () => {
    const { workspace } = open({ ...SHOP, ...examples('track-parcel', QUESTION) });
    const model = { name: 'scripted', chat: vi.fn() };
    expect(await runSuite(new Runner(), workspace, { model: { model }, select: () => false })).toEqual([]);
    expect(model.chat).not.toHaveBeenCalled();
    const cancelled = await chain(QUESTION, [CHOSEN], { signal: AbortSignal.abort() });
    expect(cancelled).toMatchObject({ result: { status: 'skipped' }, requests: [] });
  });
});

describe('the chain of a skill with code', () => {
  const files = WITH_CODE;

  it('passes stage by stage, and adds up the tokens', async () => {
    const { result, stages, requests } = await chain(TRIPLE, [CHOSEN, FILLED, 'In Leeds.'], { files });
    expect(stages).toEqual(['choose passed', 'parameters passed', 'run passed', 'answer passed']);
    expect(result).toMatchObject({
      status: 'passed',
      chain: { tokens: { input: 300, output: 15, isEstimated: false } },
    });
    expect(requests.map((messages) => JSON.stringify(messages).includes('Ask the carrier.'))).toEqual([
      false,
      true,
      true,
    ]);
    expect(requests.map((messages) => JSON.stringify(messages).includes('Leeds'))).toEqual([false, false, true]);
  });

  it.each([
    [['{"skill": null}', FILLED, 'In Leeds.'], 'choose failed'],
    [[CHOSEN, '{"number": "B9"}', 'In Leeds.'], 'parameters failed'],
    [[CHOSEN, '{"number": "A7", "depth": "deep"}', 'In Leeds.'], 'parameters failed'],
    [[CHOSEN, 'The number is A7', 'In Leeds.'], 'parameters errored'],
    [[CHOSEN, FILLED, 'CANNOT ANSWER: no date'], 'answer failed'],
  ])('blames only the stage that broke in %j', async (replies, broken) => {
    const { result, stages, runExample } = await chain(TRIPLE, replies, { files });
    expect(stages?.filter((stage) => !stage.endsWith('passed'))).toEqual([broken]);
    expect(result.status).toBe(broken.split(' ')[1]);
    expect(runExample.mock.calls.map(([, example]) => example.parameters)).toEqual([TRIPLE.parameters]);
  });

  it('runs with the parameters that the model adds', async () => {
    const { runExample } = await chain(TRIPLE, [CHOSEN, '{"number": "A7", "depth": 3}', 'In Leeds.'], { files });
    expect(runExample.mock.calls[0]?.[1].parameters).toEqual({ number: 'A7', depth: 3 });
  });

  it('fills in defaults, and knows a file by its name in the scratch folder', async () => {
    const example = { ...TRIPLE, parameters: { number: '${scratch}/a.csv', depth: 1 } };
    const { stages } = await chain(example, [CHOSEN, '{"number": "a.csv"}', 'In Leeds.'], { files });
    expect(stages?.[1]).toBe('parameters passed');
  });

  it('says so when the runner holds the skill back', async () => {
    const runExample = async () => ({ status: 'skipped', message: 'It has side effects.' }) as TestResult;
    const { result, stages } = await chain(TRIPLE, [CHOSEN, FILLED], { files, runExample });
    expect(stages?.slice(2)).toEqual(['run skipped', 'answer skipped']);
    expect(result).toMatchObject({ status: 'skipped', message: expect.stringContaining('It has side effects.') });
  });

  it('does not pass an answer that it never compared', async () => {
    const { result } = await chain({ ...TRIPLE, answer: 'York' }, [CHOSEN, FILLED, 'In Leeds.'], { files });
    expect(result).toMatchObject({ status: 'skipped', message: expect.stringContaining('not checked: answer.') });
  });
});

describe('a skill with no code', () => {
  it.each([
    [{}, 'passed'],
    [{ outputs: { 'a.md': 'x' } }, 'skipped'],
    [{ commands: [] }, 'skipped'],
    [{ expect: ['Is polite'] }, 'skipped'],
    [{ follow_ups: ['And now?'] }, 'skipped'],
    [{ exit: 0 }, 'skipped'],
    [{ answer: { $not: { $contains: 'Leeds' } }, commands: [] }, 'failed'],
  ])('with a right answer and %j is %s', async (keys, status) => {
    const { result } = await chain({ ...QUESTION, answer: { $contains: 'Leeds' }, ...keys }, [CHOSEN, 'In Leeds.']);
    expect(result.status).toBe(status);
  });

  it.each([
    [{ $contains: 'Leeds' }, 'It is in Leeds.', 'passed'],
    [{ $contains: 'Leeds' }, 'It is in York.', 'failed'],
    [{ place: 'Leeds' }, '```json\n{"place": "Leeds", "day": 2}\n```', 'passed'],
    [{ place: 'Leeds' }, '{"place": "York"}', 'failed'],
    [{ place: 'Leeds' }, 'Leeds', 'errored'],
    [{}, 'Leeds', 'skipped'],
  ])('with the result %j and the answer %j is %s', async (result, answer, status) => {
    const { stages, requests, runExample } = await chain({ ...QUESTION, result }, [CHOSEN, answer]);
    expect(stages).toEqual(['choose passed', `answer ${status}`]);
    expect(JSON.stringify(requests)).not.toContain('Leeds');
    expect(runExample).not.toHaveBeenCalled();
  });
});
