import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { definitionDigestOf, setDescription } from '../../server/src/editing/set-description';
import { DescriptionSearch } from '../../server/src/suggesting/suggest';
import { describeOutcome } from '../../server/src/suggesting/verdict';
import { memoryWorkspace, ROOT, type Files } from '../support/library';
import {
  DRAFTS,
  GOOD,
  GREEDY,
  isDrafting,
  isProposing,
  LIBRARY,
  numbered,
  page,
  PAGE,
  replyTo,
  USELESS,
  VAGUE,
} from './script';

function open(files: Files) {
  const workspace = memoryWorkspace({ ...LIBRARY, ...files });
  const skill = workspace.skillAt(`${ROOT}/${PAGE}`)!;
  return { skill, library: workspace.libraryOf(skill) };
}

function start(reply: (prompt: string) => string = replyTo, files: Files = {}, signal?: AbortSignal) {
  const { skill, library } = open(files);
  const prompts: string[] = [];
  const chat = async ({ messages }: { messages: { text: string }[] }) => {
    prompts.push(messages.map(({ text }) => text).join('\n\n'));
    return { text: reply(prompts.at(-1)!) };
  };
  return { prompts, search: new DescriptionSearch(skill, library, { name: 'scripted', chat }, { signal }) };
}

const proposing =
  (...descriptions: string[]) =>
  (prompt: string) =>
    replyTo(prompt, descriptions);
const examples = (questions: string[], more = '') =>
  questions.map((each) => `- {question: "${each}"${more}}\n`).join('');

describe('a search for a description', () => {
  it('picks the best candidate, and measures it on questions that had no part in that', async () => {
    const { search, prompts } = start();
    const promised = Number(/up to (\d+)/.exec(search.outline().join(' '))![1]);
    expect(prompts).toEqual([]);
    const suggestion = await search.run();

    expect(suggestion).toMatchObject({
      verdict: 'better',
      description: GOOD,
      clears: expect.arrayContaining(['vague-description']),
    });
    expect(suggestion.candidates).toEqual([
      { description: GOOD, right: 11 },
      { description: USELESS, right: 5 },
      { description: GREEDY, right: 9 },
    ]);
    expect(describeOutcome(suggestion)).toContain(
      '11 held-out questions: 5 before, 11 after. The model drafted and labelled 11',
    );
    expect(suggestion.heldOut.filter(({ kind }) => kind === 'rival')).toHaveLength(2);
    expect(prompts.length).toBeLessThanOrEqual(promised);

    const untilChosen = prompts.slice(0, -2 * suggestion.heldOut.length).join('\n');
    expect(suggestion.heldOut.filter(({ question }) => untilChosen.includes(question))).toEqual([]);
    expect(prompts.find(isDrafting)).not.toContain(VAGUE);
    const { failing, rivals, instructions } = JSON.parse(/^\{\n.*/ms.exec(prompts.find(isProposing)!)![0]);
    expect([failing.length, rivals[0], instructions]).toEqual([
      6,
      expect.stringMatching(/^winds: /),
      expect.stringContaining('almanac'),
    ]);
  });

  it.each([
    ['takes-from-rivals', VAGUE, GREEDY, undefined],
    ['not-better', GOOD, USELESS, undefined],
    ['not-better', GOOD, GOOD.replace('Finds', 'Gives'), undefined],
    ['no-worse', VAGUE, USELESS, USELESS],
  ])('says %s of %j and %j', async (verdict, current, proposed, description) => {
    const suggestion = await start(proposing(proposed), { [PAGE]: page('tides', current) }).search.run();
    expect(suggestion).toMatchObject({ verdict, description });
    expect(describeOutcome(suggestion).startsWith('Nothing is suggested')).toBe(!description);
  });

  it('does not offer a candidate that wins only on the questions that its writer saw', async () => {
    const { usedToChoose } = await start().search.run();
    const wasSeen = (prompt: string) => usedToChoose.some(({ question }) => prompt.includes(question));
    const overfitted = (prompt: string) =>
      replyTo(wasSeen(prompt) ? prompt : prompt.replace(GOOD, 'Bottled'.toLowerCase()), [GOOD]);
    expect(await start(overfitted).search.run()).toMatchObject({
      verdict: 'not-better',
      description: undefined,
      candidates: [{ right: 11 }],
    });
  });

  it('calls a small gain chance', async () => {
    const drafts = { ...DRAFTS, own: numbered('Water level', 2) };
    expect((await start((prompt) => replyTo(prompt, [GOOD], drafts)).search.run()).verdict).toBe('maybe-better');
  });

  it("drafts nothing where enough is saved, uses the rival's questions, and holds out none that SKILL.md quotes", async () => {
    const quoted = DRAFTS.own.slice(0, 10);
    const { search, prompts } = start(replyTo, {
      [PAGE]: page('tides', VAGUE, quoted.join('\n')),
      'skills/tides/examples/a.yaml':
        examples(DRAFTS.own) + examples(DRAFTS.nearMisses, ', trigger: false, instead: gone'),
      'skills/winds/examples/a.yaml': examples(DRAFTS.rivals.winds),
    });
    const { heldOut } = await search.run();
    expect(prompts.filter(isDrafting)).toEqual([]);
    expect(heldOut.map(({ kind }) => kind).join()).toBe('own,near-miss,near-miss,near-miss,rival,rival');
    expect(quoted).not.toContain(heldOut[0]!.question);
  });

  it('tries no candidate that check would warn of', async () => {
    const unfit = ['Refunds an order. Do not use for refunds.', `${GOOD} `.repeat(12), VAGUE];
    const suggestion = await start(proposing(...unfit)).search.run();
    expect(suggestion.candidates.map(({ fault }) => fault)).toEqual([
      expect.stringContaining('rules out "refunds"'),
      expect.stringContaining('1024'),
      expect.stringContaining('would not change'),
    ]);
    expect([suggestion.description, describeOutcome(suggestion)]).toEqual([
      undefined,
      expect.stringContaining('fit to try'),
    ]);
  });

  it('leaves out a question whose request failed, and gives up when many do', async () => {
    const [{ question }] = (await start().search.run()).heldOut as [any];
    const failingOn = (text: string) => (prompt: string) =>
      prompt.includes(`${text}\n`) ? 'Pardon?' : replyTo(prompt);
    expect(await start(failingOn(question)).search.run()).toMatchObject({ errored: 1, heldOut: { length: 10 } });
    await expect(start(failingOn('?')).search.run()).rejects.toThrow(/Too many requests failed.*Pardon/);
  });

  it.each([
    ['prose', /not the JSON/],
    ['{"own": "one", "rivals": 3}', /too few questions/],
  ])('stops at drafts such as %j', (reply, message) =>
    expect(start(() => reply).search.run()).rejects.toThrow(message),
  );

  it('sends nothing more once it is cancelled', async () => {
    const abort = new AbortController();
    const cancelling = (prompt: string) => (prompt.includes(USELESS) && abort.abort(), replyTo(prompt));
    const { search, prompts } = start(cancelling, {}, abort.signal);
    await expect(search.run()).rejects.toThrow();
    expect(prompts.filter((prompt) => prompt.includes(USELESS))).toHaveLength(1);
  });

  it.each([
    ['---\nname: [tides\n---\n', /cannot be read/],
    [page('tides', `${VAGUE}\ndisable-model-invocation: true`), /Only a person/],
  ])('does not start on %j', (text, message) => expect(() => start(replyTo, { [PAGE]: text })).toThrow(message));
});

describe('writing a description', () => {
  const description = '查潮汐: "high" water # 🌊';

  it.each([
    { [PAGE]: `---\r\nname: tides\r\ndescription: >\r\n  Old\r\n  words.\r\nlicense: MIT # kept\r\n---\r\nBody\r\n` },
    { [PAGE]: '---\nname: tides\n---\nBody\n' },
    { [PAGE]: '---\nname: tides\ndescription:\n---\nBody\n' },
    {
      [PAGE]: page('tides', 'Old'),
      'skills/tides/manifest.yaml': "name: tides\ndescription: 'Old'\n",
      'registry.json': '{"skills": [{"name": "tides", "description": "Old"}]}',
    },
  ] as Files[])('replaces each copy, and nothing else: %#', (files) => {
    const { skill, library } = open(files);
    const { changes } = setDescription(skill, library, { description, digest: definitionDigestOf(skill) }) as any;
    const edited = Object.entries(files).map(([path, text]) => [
      path,
      applyEdits(
        text,
        changes.edits.filter((edit: any) => edit.path === `${ROOT}/${path}`),
      ),
    ]);
    const after = open(Object.fromEntries(edited)).skill;
    expect([after.description, after.instructions?.body]).toEqual([description, skill.instructions?.body]);
    expect(after.field('license')?.text).toBe(skill.field('license')?.text);
    expect(edited.join()).not.toContain('Old');
  });
});
