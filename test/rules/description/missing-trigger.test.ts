import { describe, expect, it } from 'vitest';
import { findings, type Files } from '../../support/library';
import { manifest, skillMd } from './support';

const WHAT = 'Plans the pruning of a rose bush from its variety and age.';
const WHAT_ZH = '根据品种和树龄制定月季修剪方案。';
const CALLABLE = 'parameters: { variety: { type: string } }\n';
const missing = (files: Files) => findings(files, 'missing-trigger');

describe('missing-trigger', () => {
  it.each([
    WHAT,
    `${WHAT} Adds a feeding plan when needed.`,
    'Alerts you when a rose bush is due for pruning.',
    'Calculates when a rose bush will flower.',
    'Files user requests for rose cuttings by variety.',
    '定时调用气象接口，记录玫瑰园的降雨量。',
    '根据用户要求的花色推荐月季品种。',
    '读取土壤湿度，触发玫瑰园的滴灌阀门。',
    WHAT_ZH,
  ])('sits on %j', (description) => {
    expect(missing(skillMd('a', description))).toMatchObject([
      { severity: 'info', underlined: JSON.stringify(description) },
    ]);
  });

  it.each([
    `${WHAT} Use when a bush is overgrown.`,
    `${WHAT} Load this before the first spring cut.`,
    `${WHAT} Best for neglected climbers.`,
    `${WHAT} Triggers:prune rose,cut back,deadhead`,
    `${WHAT} **Trigger scenarios**: an overgrown bush, dead wood.`,
    `${WHAT} Applies when a bush has outgrown its bed.`,
    `${WHAT} Use after the last frost.`,
    `${WHAT} Triggers: prune, deadhead.`,
    `${WHAT} For gardeners who have never held secateurs.`,
    `${WHAT} Reach for it if a gardener asks where to cut.`,
    `${WHAT} Answers "where do I cut?" or "is it too late?".`,
    `${WHAT} Not for hedges; use when a rose is overgrown.`,
    `${WHAT_ZH}枝条太密时使用。`,
    `${WHAT_ZH}用户问怎么剪枝就用它。`,
    `${WHAT_ZH}适用于冬剪和花后修剪。`,
    `${WHAT} Need to tame a climber? Start here.`,
    `${WHAT_ZH}枝條太密時啟用。`,
    `${WHAT_ZH}动剪刀之前先查阅。`,
    `${WHAT_ZH}当枝条枯死，给出补救办法。`,
    `${WHAT_ZH}触发词：剪枝、修剪。`,
    `${WHAT_ZH}触发口令：剪枝。`,
    `${WHAT_ZH}由剪枝、修剪等词触发。`,
    `${WHAT_ZH}枝条太密时触发修剪流程。`,
  ])('accepts %j', (description) => {
    expect(missing(skillMd('a', description))).toEqual([]);
  });

  it.each([
    'when_to_use: A bush is overgrown\n',
    'when_to_ues: A bush is overgrown\n',
    'trigger_keywords: [prune]\n',
    'triggers: { keywords: [prune] }\n',
    'disable-model-invocation: true\n',
  ])('is satisfied by %j', (fields) => {
    expect(missing(skillMd('a', WHAT, '', fields))).toEqual([]);
  });

  it.each(['trigger_keywords: []\n', 'when_to_use: Do not use for hedges.\n'])('is not satisfied by %j', (fields) => {
    expect(missing(skillMd('a', WHAT, '', fields))).toHaveLength(1);
  });

  it('is a warning for a skill that is called through its manifest', () => {
    expect(missing(manifest('a', WHAT, CALLABLE))).toMatchObject([{ severity: 'warning' }]);
  });

  it.each<[string, Files]>([
    [
      'a detailed description',
      manifest('a', `${WHAT} Covers ${'climbers, ramblers, '.repeat(10)}and tools.`, CALLABLE),
    ],
    ["another loader's manifest", manifest('a', WHAT, `${CALLABLE}input_modes: [text]\nowner: me\n`)],
  ])('is only advice for %s', (_, files) => {
    expect(missing(files)).toMatchObject([{ severity: 'info' }]);
  });

  it.each([
    `${WHAT} Do not use when the user asks about hedges.`,
    `${WHAT} It should not be used for hedges.`,
    `${WHAT_ZH}当用户问绿篱时不要使用本技能。`,
    `${WHAT_ZH}不适用于绿篱修剪的场景。`,
  ])('takes the exclusion in %j for a boundary, not for a trigger', (description) => {
    expect(missing(manifest('a', description, CALLABLE))).toMatchObject([{ severity: 'info' }]);
  });

  it('leaves a retired skill alone, but not one that finds retired things', () => {
    expect(missing(skillMd('a', `DEPRECATED: ${WHAT}`))).toEqual([]);
    expect(missing(skillMd('a', `Compatibility alias: ${WHAT}`))).toEqual([]);
    expect(
      missing(skillMd('a', 'Deprecated rose names are replaced with the registered cultivar names.')),
    ).toHaveLength(1);
  });

  it('counts a triggers section only beside a manifest, and only if it holds something', () => {
    const section = '# Roses\n\n## Triggers\n\n- Where do I cut?\n';
    expect(missing(skillMd('a', WHAT, section))).toHaveLength(1);
    expect(missing({ ...manifest('a', WHAT), 'skills/a/SKILL.md': section })).toEqual([]);
    expect(missing({ ...manifest('a', WHAT), 'skills/a/SKILL.md': '## Triggers\n\n## Steps\nCut.\n' })).toHaveLength(1);
  });
});
