import { describe, expect, it } from 'vitest';
import { splitExclusions } from '../../server/src/descriptions/claims';

const excluded = (text: string) => splitExclusions(text).exclusions.map((clause) => clause.text);

describe('splitExclusions', () => {
  it.each([
    ['Prunes roses. Do not use for fruit trees. Use in spring.', ['Do not use for fruit trees.']],
    ['Use for roses, not for fruit trees (e.g. apples).', ['not for fruit trees (e.g. apples).']],
    ['Prunes roses. For hedges, use trim-hedge.', ['For hedges, use trim-hedge.']],
    ['Not for hedges; lawns; use when roses fade.', ['Not for hedges; lawns;']],
    ['If the plant is a tree, do not use this skill.', ['If the plant is a tree, do not use this skill.']],
    ['Prunes roses\nNot for: hedges and\nlawns\nOutput: a plan', ['Not for: hedges and\nlawns']],
    ['修剪月季。当用户问怎么剪枝时使用；浇水不要用本技能，请使用 water。', ['浇水不要用本技能，请使用 water。']],
    ['修剪月季，不適用於果樹。', ['不適用於果樹。']],
    ['Prunes roses (not hedges).', ['not hedges).']],
    ['修剪月季，不适用于果树。', ['不适用于果树。']],
    ['修剪月季。不建议用于果树。', ['不建议用于果树。']],
    ['Prunes roses. Not recommended for trees.', ['Not recommended for trees.']],
    ['Prunes roses. Lawns are mow-lawn’s job.', ['Lawns are mow-lawn’s job.']],
    ['Prunes roses. Lawns → mow-lawn.', ['Lawns → mow-lawn.']],
    ['Use when asked to "prune" or "cut back." For lawns, use mow-lawn.', ['For lawns, use mow-lawn.']],
    ['Prunes roses. This skill does NOT cover vines or hedges.', ['This skill does NOT cover vines or hedges.']],
    ['Prunes roses. SKIP when the plant is a tree.', ['SKIP when the plant is a tree.']],
    ['修剪月季。草坪的事它不管。', ['草坪的事它不管。']],
    ['问剪枝时使用，问浇水请用 water_plants。', ['问浇水请用 water_plants。']],
  ])('finds the exclusions of %j', (text, expected) => {
    expect(excluded(text)).toEqual(expected);
  });

  it.each([
    'Use when the build does not start, even if the user does not name the tool.',
    '排除水泵故障。',
    '记录花期，日期换算只用 day-count。',
    '绘制花园平面图，渲染采用 plot-kit。',
    'Use this skill instead of guessing. Do not edit the database.',
    '当用户说打印机不能用、不知道怎么办时，请使用本技能。',
  ])('finds none in %j', (text) => {
    expect(excluded(text)).toEqual([]);
  });

  it('keeps offsets', () => {
    const text = 'Prunes roses. Not for trees. Use in spring.';
    const { positive, exclusions } = splitExclusions(text);
    expect(positive).toBe('Prunes roses.                Use in spring.');
    expect(exclusions.map(({ start, end }) => text.slice(start, end))).toEqual(['Not for trees.']);
  });
});
