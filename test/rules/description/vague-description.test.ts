import { describe, expect, it } from 'vitest';
import { skillPage } from '../../../server/src/rules/samples';
import { findings } from '../../support/library';
import { skillMd, wordingRules } from './support';

const vague = (description: string) => findings(skillMd('farm-work', description), 'vague-description');

describe('vague-description', () => {
  it.each([
    ['A powerful and efficient tool that supports many formats.', 'advertising', 'powerful and efficient'],
    ['功能强大、高效的数据处理工具。', 'advertising', '强大、高效'],
    ['Use when the user needs information.', 'trigger is abstract', 'Use when the user needs information.'],
    ['当用户需要查询信息时使用。', 'trigger is abstract', '当用户需要查询信息时使用。'],
    ['Looks at the data and does the processing.', 'generic', 'Looks at the data and does the processing.'],
    ['拿到数据后进行处理。', 'generic', '拿到数据后进行处理。'],
    ['Helps with all kinds of things, day or night.', 'claims everything', 'Helps with all kinds of things,'],
    ['不管什么活，它都能干。', 'claims everything', '不管什么活，它都能干。'],
    ['You are a seasoned agronomist.', 'persona', 'You are a seasoned agronomist.'],
    ['你是一位资深的农学专家。', 'persona', '你是一位资深的农学专家。'],
    ['Forked from the old one.', 'a note', 'Forked from the old one.'],
    ['从旧版复制过来的。', 'a note', '从旧版复制过来的。'],
    ['<one line about the skill>', 'placeholder', '<one line about the skill>'],
    ['Lorem ipsum dolor sit amet.', 'placeholder', 'Lorem ipsum dolor sit amet.'],
    ['待完善', 'placeholder', '待完善'],
    ['Does the farm work.', 'restates', 'Does the farm work.'],
    ['种植小助手', 'restates', '种植小助手'],
    ['Is always careful and thorough.', 'manner', expect.stringContaining('careful and thorough')],
    ['做事认真、细致。', 'manner', '认真、细致'],
    ['Aims to foster synergy across the ecosystem.', 'filler', 'Aims to foster synergy across the ecosystem.'],
    ['這是一個功能強大、靈活的工具。', 'advertising', '強大、靈活'],
    ['Less talk, more substance.', 'what the skill does', expect.stringContaining('talk,')],
    ['以创新为抓手，为各方赋能。', 'filler', '以创新为抓手，为各方赋能。'],
  ])('names what is wrong with %j', (description, kind, underlined) => {
    expect(vague(description)).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(kind), underlined },
    ]);
  });

  it.each([
    'Deprecated: do not use this one.',
    'Orchard planning principles. Layout, spacing, and long-term structure.',
  ])('gives no warning for %j', (description) => {
    expect(vague(description).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  it.each([
    ['For routine operations: named cuts, cleaner than saws for hedges, not for pears.', 'info'],
    ['For broad support. Not for pears.', 'warning'],
  ])('grades %j as %s', (description, severity) => {
    const files = skillPage({ description: JSON.stringify(description) });
    expect(findings(files, 'vague-description')).toMatchObject([{ severity }]);
  });

  it.each([
    ['Each farm is one node. Map the ecosystem, then rate the synergy of each pair, and foster the best.', 'info'],
    ['Aims to foster synergy across the ecosystem.\n\nCount the sheep.', 'warning'],
    ['Count the sheep of the ecosystem.', 'warning'],
  ])('holds an abstract description against the instructions %j', (body, severity) => {
    const files = skillPage({ description: 'Aims to foster synergy across the ecosystem.', body });
    expect(findings(files, 'vague-description')).toMatchObject([{ severity }]);
  });

  it('only advises where a subject is named among the empty words', () => {
    expect(
      vague(
        'Strategic leadership advisor for farmers covering vision, strategy, land management and investor relations',
      ),
    ).toMatchObject([{ severity: 'info' }]);
  });

  it.each([
    'Generates buyer persona sheets.',
    'Compress videos.',
    'Manages agents in the Farm Platform. Use when you need to create, copy, version or delete agents.',
    'Reviews prompts. Use when the user has old prompts to update.',
    'Handles refunds.',
    'Reviews code.',
    'Finds an order by its number. Use when asked where an order is.',
    'Doubles a number. Use when asked for twice an amount.',
    'Generates Go types from a Word document.',
    'Helps appeal a parking ticket.',
    'Powerful, accurate lime recommendations from a soil test.',
    'Tells you how long to boil an egg.',
    'Generates lorem ipsum paragraphs for a page layout.',
    'You are a patent attorney who rewrites claims to avoid cited prior art.',
    'Unlock your savings: compares energy tariffs!',
    'Blazing fast YAML linting.',
    'Invoice ageing.',
    'Project rules for the repo. Use when changing functionality, to update the docs before the code.',
    '磨菜刀。',
    '調整影片音量。',
    '算加班费。',
    '帮助区分感冒和流感。',
    '一键生成房贷还款计划表。',
    '租客报修漏水时使用。',
  ])('accepts %j', (description) => {
    expect(vague(description)).toEqual([]);
  });

  it('gives no credit for what is specific only in an exclusion', () => {
    expect(vague('Handles data. Do not use for PDF invoices or Excel ledgers.')).toHaveLength(1);
  });

  it('underlines across the lines of a folded description', () => {
    const text = '---\r\nname: a\r\ndescription: >\r\n  A powerful,\r\n  flexible tool for data.\r\n---\r\n';
    expect(findings({ 'skills/a/SKILL.md': text }, 'vague-description')).toMatchObject([
      { underlined: 'powerful,\r\n  flexible' },
    ]);
  });

  it('is not also reported as a missing trigger, unless it is turned off', () => {
    const skill = skillMd('a', 'Processes data.');
    expect(wordingRules(skill)).toEqual(['vague-description', 'missing-anti-example']);
    expect(wordingRules({ ...skill, 'skillwright.yaml': 'rules:\n  vague-description: off\n' })).toContain(
      'missing-trigger',
    );
  });
});

describe('the wording rules', () => {
  it.each([
    '',
    '指定した地域の潮の満ち引きを調べる',
    'Считает дни до сбора урожая.',
    '수확일을 계산합니다.',
    'Calcula la fecha de la cosecha para cada parcela.',
    'Berechnet den Erntetermin aus der Aussaat.',
  ])('say nothing about %j', (description) => {
    expect(wordingRules(skillMd('a', description))).toEqual([]);
  });

  it('leave a description that a comment cut short to the rule for that', () => {
    const text = '---\nname: a\ndescription: Sharpens #2 pencils. Use when one is blunt. Not for pens.\n---\n';
    expect(wordingRules({ 'skills/a/SKILL.md': text })).toEqual([]);
  });
});
