import { describe, expect, it } from 'vitest';
import { triggerReport, triggerResults } from '../../server/src/testing/triggers';
import { examples, manifest, open, page, SHOP, TRACK } from '../descriptions/support';
import type { Files } from '../support/library';

const WHERE = 'Delivery status of the parcel with tracking number 7';
const REFUND = 'Refund my paid order to my credit card';

function resultsOf(name: string, files: Files) {
  const { skill, library } = open({ ...SHOP, ...files });
  return triggerResults(skill(name), library);
}

describe('offline trigger results', () => {
  it.each([
    [{ question: WHERE }, 'estimated', 'Estimated to fire. It has rank 1'],
    [{ question: REFUND, trigger: false }, 'estimated', 'refund-order ranks first'],
    [{ question: REFUND, trigger: false, instead: 'refund-order' }, 'estimated', 'Estimated not to fire.'],
    [{ question: REFUND, trigger: false, instead: 'forecast-weather' }, 'unsure', 'forecast-weather does not rank'],
    [{ question: REFUND }, 'unsure', 'It should fire, but is estimated not to.'],
    [{ question: WHERE, trigger: false }, 'unsure', 'It should not fire, but is estimated to.'],
    [{ question: 'Refund the order for this parcel' }, 'unsure', 'It has rank 2; refund-order ranks first.'],
  ])('%j is %s', (example, status, message) => {
    expect(resultsOf('track-parcel', examples('track-parcel', example))).toMatchObject([
      { kind: 'trigger', example: example.question, status, message: expect.stringContaining(message) },
    ]);
  });

  it('gives a question no help from being quoted in the triggers section, while other quotes still count', () => {
    const body = '## Triggers\n- "My zither is FLAT, retune its pegs!", "Restring my harp with gut and brass"\n';
    const files = {
      ...manifest('tuner', 'Looks after instruments.', {}, body),
      ...examples(
        'tuner',
        { question: 'my zither is flat: retune its pegs' },
        { question: 'Restring the harp with gut and brass' },
      ),
    };
    expect(resultsOf('tuner', files).map(({ status }) => status)).toEqual(['unsure', 'estimated']);
    expect(open(files).names('my zither is flat: retune its pegs')).toEqual(['tuner']);
  });

  it('does not rule out a skill that ten others only just beat', () => {
    const twins = Object.assign({}, ...[...'0123456789'].map((digit) => page(`track-parcel-${digit}`, TRACK)));
    const files = { ...twins, ...page('z', TRACK), ...examples('z', { question: WHERE, trigger: false }) };
    expect(resultsOf('z', files)).toMatchObject([{ status: 'unsure', message: expect.stringContaining('rank 12') }]);
  });

  it('tests an older version by its own description', () => {
    const { workspace, library } = open({
      ...SHOP,
      'skills/old/SKILL.md': '---\nname: tuner\nversion: 1.0.0\ndescription: Retunes flat zither pegs.\n---\n',
      'skills/new/SKILL.md': '---\nname: tuner\nversion: 2.0.0\ndescription: Restrings a harp.\n---\n',
      ...examples('old', { question: 'retune flat zither pegs' }),
    });
    expect(triggerResults(workspace.skillAt('/library/skills/old')!, library)).toMatchObject([{ status: 'estimated' }]);
  });

  it('skips a disabled skill, and leaves a broken example to the runner', () => {
    const files = {
      ...page('track-parcel', TRACK, { enabled: false }),
      ...examples('track-parcel', { question: WHERE }, { question: REFUND, triger: false }),
    };
    expect(resultsOf('track-parcel', files)).toMatchObject([{ example: WHERE, status: 'skipped' }]);
  });

  it('skips the prose assertions of an evals file, and errors on a broken one', () => {
    const results = resultsOf('track-parcel', {
      'skills/track-parcel/evals/evals.json': JSON.stringify({ evals: [{ prompt: WHERE, assertions: ['Is polite'] }] }),
      'skills/track-parcel/evals/more.json': '[{"query": "a", "should_trigger": true',
    });
    expect(results.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
      'trigger estimated',
      'run skipped',
      'trigger errored',
    ]);
  });
});

describe('the library report', () => {
  const misrouted = 'Refund the order for this parcel';
  const files = {
    ...SHOP,
    ...examples('track-parcel', { question: WHERE }, { question: misrouted }, { question: 'Hm' }),
  };

  it('counts recall and false fires, and offers an anti-example for a confused pair', () => {
    const { skills, pairs } = triggerReport(open(files).library);
    expect(skills).toMatchObject([
      { skill: 'forecast-weather', questions: 0, recalled: 0, falseFires: 0 },
      { skill: 'refund-order', questions: 0, recalled: 0, falseFires: 1 },
      { skill: 'track-parcel', questions: 3, recalled: 1, falseFires: 0 },
    ]);
    expect(pairs).toMatchObject([
      { skill: 'track-parcel', rival: 'refund-order', antiExample: { question: misrouted, instead: 'track-parcel' } },
    ]);
  });

  it.each([
    [
      'Refunds an order. ',
      'Shows how far a payout has got.',
      'Do not use for the status of a refund; use refund-status instead.',
      'What is the status of the refund for my order?',
      'Refund my order',
    ],
    [
      '为订单办理退款。',
      '查询退款到账了没有。',
      '不适用于查询退款进度，请改用 refund-status。',
      '订单的退款进度怎么样',
      '帮我办理订单退款',
    ],
  ])(
    'moves when the rival rules the question out, and the rival keeps its own: %s',
    (claim, other, exclusion, question, own) => {
      const recallWith = (clause: string) =>
        triggerReport(
          open({
            ...page('refund-order', claim + clause),
            ...page('refund-status', other),
            ...examples('refund-order', { question: own }),
            ...examples('refund-status', { question }),
          }).library,
        ).skills.map(({ recalled }) => recalled);
      expect([recallWith(''), recallWith(exclusion)]).toEqual([
        [1, 0],
        [1, 1],
      ]);
    },
  );

  it('counts the question once, and offers it no more, when the anti-example is saved', () => {
    const saved = examples('refund-order', { question: misrouted, trigger: false, instead: 'track-parcel' });
    const { skills, pairs } = triggerReport(open({ ...files, ...saved }).library);
    expect(skills).toEqual(triggerReport(open(files).library).skills);
    expect(pairs.map(({ questions, antiExample }) => [questions, antiExample])).toEqual([[[misrouted], undefined]]);
  });
});
