import { describe, expect, it } from 'vitest';
import { rivalsOf } from '../../server/src/routing/rivals';
import type { Files } from '../support/library';
import { examples, open, page, SHOP, TRACK } from './support';

const TRACE = 'Find a parcel by tracking number and show its delivery status.';

function rivals(name: string, files: Files) {
  const { skill, library } = open(files);
  return rivalsOf(skill(name), library);
}

describe('rivals', () => {
  it.each([
    [TRACK, TRACE],
    ['根据快递单号查询包裹的物流状态。', '输入单号，返回快递包裹当前的物流进度。'],
  ])('%s overlaps with %s', (first, second) => {
    expect(rivals('first', { ...page('first', first), ...page('second', second) })).toMatchObject([
      { skill: { name: 'second' }, isOverlapping: true },
    ]);
  });

  it.each([6, 50, 150])('overlap in a family of %i with one pasted description', (size) => {
    const { library } = open(Object.assign({}, ...Array.from({ length: size }, (_, n) => page(`copy-${n}`, TRACK))));
    expect(library.skills.filter((skill) => rivalsOf(skill, library)[0]?.isOverlapping)).toHaveLength(size);
  });

  it('are close without overlapping when they do different things to one object', () => {
    const claim = page('claim-parcel', 'Claim compensation for a lost or damaged parcel by its tracking number.');
    expect(rivals('track-parcel', { ...SHOP, ...claim })).toMatchObject([{ isOverlapping: false }]);
  });

  it.each([
    ['Use this skill when the user needs to create a tune.', 'Use this skill when the user needs to create a bill.'],
    ['查询城市天气。当用户询问相关情况时使用。', '查询股票行情。当用户询问相关情况时使用。'],
    ['TODO', 'TODO'],
    [TRACK, `Refunds an order. Do not use to ${TRACK}`],
  ])('%s is no rival of %s', (first, second) => {
    expect(rivals('first', { ...page('first', first), ...page('second', second) })).toEqual([]);
  });

  it('are never copies, other versions, or skills that no model sees', () => {
    const { workspace, library } = open({
      ...page('track-parcel', TRACK, { version: '2.0.0' }),
      '.claude/skills/track-parcel/SKILL.md': `---\nname: track-parcel\ndescription: ${TRACK}\n---\n`,
      'skills/track-parcel@1.0.0/SKILL.md': `---\nname: track-parcel\nversion: 1.0.0\ndescription: ${TRACK}\n---\n`,
      ...page('disabled', TRACK, { enabled: false }),
      ...page('manual', TRACK, { 'disable-model-invocation': true }),
    });
    expect(workspace.skills.map((skill) => rivalsOf(skill, library))).toEqual([[], [], [], [], []]);
  });

  it.each([
    ['the description', page('track', `${TRACK} Not for freight; use trace instead.`), true],
    ['when_not_to_use', page('track', TRACK, { when_not_to_use: 'Freight, which is for Trace' }), true],
    ['the body', page('track', TRACK, {}, 'For freight, see `trace`.'), true],
    [
      'an anti-example',
      { ...page('track', TRACK), ...examples('track', { question: 'Freight', trigger: false, instead: 'trace' }) },
      true,
    ],
    ['a word of the body', page('track', TRACK, {}, 'Print the stack trace.'), false],
    ['a longer name', page('track', `${TRACK} Not for freight; use trace-freight instead.`), false],
  ])('reads a pointer, or none, in %s', (_, files, isPointing) => {
    const library = { ...files, ...page('trace', TRACE) };
    expect(rivals('track', library)).toMatchObject([{ pointsAtRival: isPointing, rivalPointsBack: false }]);
    expect(rivals('trace', library)).toMatchObject([{ pointsAtRival: false, rivalPointsBack: isPointing }]);
  });
});
