import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../server/src/base/changes';
import { findings, memoryWorkspace, ROOT, type Files } from '../../support/library';
import { manifest, skillMd } from './support';

const ROSES = 'Plans the pruning of a rose bush. Use when a gardener asks where to cut a rose bush.';
const RIVAL = skillMd(
  'prune-climbers',
  'Plans the pruning of a climbing rose. Use when a gardener asks where to cut a climbing rose. Not for trees.',
);
const missing = (files: Files) => findings(files, 'missing-anti-example');

describe('missing-anti-example', () => {
  it('is a warning only where a manifest has parameters or code', () => {
    expect(missing(skillMd('a', ROSES))).toMatchObject([{ severity: 'info', underlined: JSON.stringify(ROSES) }]);
    expect(missing(manifest('a', ROSES))).toMatchObject([{ severity: 'info' }]);
    expect(missing(manifest('a', ROSES, 'entry: plan.py'))).toMatchObject([{ severity: 'warning' }]);
  });

  it('offers a clause to fill in where there is no rival', () => {
    expect(missing(skillMd('a', ROSES))[0]?.fixes).toMatchObject([
      { edits: [{ text: ' Do not use for [the nearest request to leave alone].' }] },
    ]);
  });

  it('names a close rival', () => {
    expect(missing({ ...skillMd('a', ROSES), ...RIVAL })).toMatchObject([
      {
        severity: 'info',
        message: expect.stringContaining('prune-climbers'),
        related: [{ location: { path: `${ROOT}/skills/prune-climbers/SKILL.md` } }],
      },
    ]);
  });

  it.each<[string, Files]>([
    ['the description', skillMd('a', `${ROSES} For hedges, use trim-hedge.`)],
    ['a Chinese description', skillMd('a', '制定月季修剪方案。绿篱不要用本技能。')],
    ['when_to_use', manifest('a', ROSES, 'when_to_use: [In spring, "Not for hedges"]\n')],
    ['when_not_to_use', manifest('a', ROSES, 'when_not_to_use: [Hedges]\n')],
    ['a mistyped key, which has its own finding', manifest('a', ROSES, 'when_NOT_to_use: [Hedges]\n')],
    ["another loader's key", manifest('a', ROSES, 'assessment: { anti_patterns: [Hedges] }\n')],
    ['a confined description', skillMd('a', `${ROSES} Only use for container roses.`)],
    ['a section on scope', skillMd('a', ROSES, '## Scope\n\nBush roses. Does not cover hedges.\n')],
    ['a Chinese section on scope', skillMd('a', ROSES, '## 能力边界\n\n只剪月季，不处理绿篱。\n')],
    ['a section', skillMd('a', ROSES, '## When NOT to use\n\n- Hedges\n')],
    ['a Chinese section', skillMd('a', ROSES, '## 不适用场景\n\n- 绿篱\n')],
    ['a section in traditional characters', skillMd('a', ROSES, '## 不適用情境\n\n- 綠籬\n')],
    ['a redirect', skillMd('a', ROSES, 'If the user has a hedge, use `trim-hedge` instead.\n')],
    ['a stated scope', skillMd('a', ROSES, 'Hedges are outside the scope of this skill.\n')],
    ['a label', skillMd('a', ROSES, '```\ncut\n```\n\n**Not for:** hedges\n')],
    ['a sentence', skillMd('a', ROSES, 'Hedges differ, so do not use this skill on them.\n')],
    ['an example', { ...skillMd('a', ROSES), 'skills/a/examples/a.yaml': 'question: Trim my hedge\ntrigger: false\n' }],
  ])('finds one in %s', (_, files) => {
    expect(missing(files)).toEqual([]);
  });

  it.each([
    'Do not use blunt secateurs. Never cut in frost.\n',
    '不要使用钝剪刀。\n',
    'If the stem is thick, use loppers instead.\n',
    '```md\n## When not to use\nHedges\n```\n',
    '<!--\nDo not use this skill for …\n-->\n',
    '## When not to use\n\n## Steps\n',
  ])('finds none in %j', (body) => {
    expect(missing(skillMd('a', ROSES, body))).toHaveLength(1);
  });

  it.each([
    ['For climbing roses, see `prune-climbers`.', 0],
    ['- Climbing roses → prune-climbers', 0],
    ['如果是藤本月季，请走 prune-climbers。', 0],
    ['Use `prune-climbers` to learn the cuts.', 1],
    ['1. For the cuts, first see `prune-climbers`.', 1],
  ])('counts %j only if it hands a case over', (body, count) => {
    expect(missing({ ...skillMd('a', ROSES, body), ...RIVAL })).toHaveLength(count);
  });

  it('asks for none where only a person picks the skill', () => {
    expect(missing(skillMd('a', ROSES, '', 'disable-model-invocation: true\n'))).toEqual([]);
  });
});

describe('the fix that names the rival', () => {
  const CLAUSE = 'Do not use for [the requests that only the other skill takes]; use prune-climbers instead.';

  function fixed(files: Files): Files {
    const edits = missing(files)[0]?.fixes?.[0]?.edits ?? [];
    const editsOf = (path: string) => edits.filter((edit) => edit.path === `${ROOT}/${path}`);
    return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, applyEdits(text, editsOf(path))]));
  }
  const descriptionIn = (files: Files) => memoryWorkspace(files).skills.find(({ name }) => name === 'a')?.description;

  it.each([
    `${ROSES}  # reviewed`,
    ROSES.slice(0, -1),
    `'${ROSES}'`,
    `"${ROSES}"`,
    `>-\r\n  ${ROSES.replace('. ', '.\r\n  ')}`,
    `|\r\n  ${ROSES}`,
  ])('extends %j in its own style', (written) => {
    const text = `---\r\nname: a\r\ndescription: ${written}\r\nlicense: MIT\r\n---\r\n`;
    const after = fixed({ 'skills/a/SKILL.md': text, ...RIVAL });
    expect(descriptionIn(after)).toBe(`${ROSES} ${CLAUSE}`);
    expect(after['skills/a/SKILL.md']?.replace(/\.? Do not use.*instead\./, '')).toBe(
      text.replace(/(?<=cut a rose bush)\./, ''),
    );
    expect(missing(after)).toEqual([]);
  });

  it('keeps a manifest and front matter in step', () => {
    const after = fixed({ ...manifest('a', ROSES), ...skillMd('a', ROSES), ...RIVAL });
    expect(after['skills/a/manifest.yaml']).toContain(CLAUSE);
    expect(after['skills/a/SKILL.md']).toContain(CLAUSE);
  });

  it('writes Chinese into a Chinese description', () => {
    const own = '制定月季的修剪方案。当用户询问月季怎么剪枝时使用。';
    const rival = skillMd('b', '制定藤本月季的修剪方案。当用户询问藤本月季怎么剪枝时使用。不适用于果树。');
    const after = fixed({ ...skillMd('a', own), ...rival });
    expect(descriptionIn(after)).toBe(`${own}不要用于[只该由另一个技能处理的请求]，请使用 b。`);
    expect(missing(after)).toEqual([]);
  });
});
