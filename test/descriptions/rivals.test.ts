import { describe, expect, it } from 'vitest';
import { rivalsOf } from '../../server/src/descriptions/rivals';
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

  it.each([
    ['file-read', 'Reads the text of a file at a local path.', 'file-write', 'Writes text to a file at a local path.'],
    ['one', 'Segments the organs in a CT volume.', 'two', 'Segments the organs in an MRI volume.'],
    ['jira', 'Labels issues and closes sprints in Jira.', 'linear', 'Labels issues and closes sprints in Linear.'],
    [
      'feed-cat',
      'Weighs kibble and tinned meat portions for a cat.',
      'feed-dog',
      'Weighs kibble and tinned meat portions for a dog.',
    ],
    ['upload-photo', '把本地照片上传到云相册的指定目录。', 'download-photo', '从云相册的指定目录下载照片到本地。'],
    ['one', '记录猫粮库存、猫粮价格和猫粮保质期。', 'two', '记录狗粮库存、狗粮价格和狗粮保质期。'],
  ])('%s (%s) is a sibling of %s, and does not overlap', (name, description, otherName, other) => {
    const [rival] = rivals(name, { ...page(name, description), ...page(otherName, other) });
    expect(rival?.similarity).toBeGreaterThan(0.55);
    expect(rival?.isOverlapping).toBe(false);
  });

  it.each([
    [
      'wine-check',
      'Checks a wine list for sold-out bottles.',
      'wine-review',
      'Reviews a wine list for sold-out bottles.',
    ],
    ['crop-image', 'Crops an image to a square avatar.', 'crop-photo', 'Crops a photo to a square avatar.'],
    ['seat-flight', 'Picks a window seat on a flight.', 'plane-places', 'Picks a window seat on a plane.'],
    ['read-tide', '读取或写入港口的潮汐时刻。', 'write-tide', '读取或写入港口的潮汐时刻。'],
    ['tune-harp', 'Tunes a harp or zither by ear.', 'tune-zither', 'Tunes the strings of a zither or harp by ear.'],
  ])('%s (%s) overlaps with %s, although the names differ', (name, description, otherName, other) => {
    expect(rivals(name, { ...page(name, description), ...page(otherName, other) })).toMatchObject([
      { isOverlapping: true },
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
    expect(rivals('track', library)).toMatchObject([{ pointsAtRival: isPointing }]);
    expect(rivals('trace', library)).toMatchObject([{ pointsAtRival: false }]);
  });
});
