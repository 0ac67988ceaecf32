import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../server/src/base/changes';
import { descriptionOutline, LANGUAGES, sayIn, toPlainText } from '../../../server/src/library/templates/template';
import { safeEdits } from '../../../server/src/rules/check';
import { addTriggerFix, outlineFix } from '../../../server/src/rules/description/fixes';
import { placeholdersIn } from '../../../server/src/rules/description/placeholders';
import { findings, memoryWorkspace, type Files } from '../../support/library';
import { afterFix, marks, PAGE, page, pageText } from '../fixtures';

const REFUND = 'Refunds an order. Use when a customer asks for a refund of an order.';
const described = (description: string): Files => page({ description });
const skillIn = (files: Files) => memoryWorkspace(files).skills[0]!;

describe('the fix for an overlap', () => {
  const rival = `${REFUND} Not for whole orders; use prune-trees.`;
  const pair = (description: string): Files => ({
    ...described(description),
    'skills/refund-order/SKILL.md': pageText({ name: 'refund-order', description: rival }),
  });

  it('leaves the warning until the difference is filled in', () => {
    const [before] = findings(pair(REFUND), 'overlapping-skills');
    const [blank] = before!.fixes![0]!.tabStops!;
    const after = afterFix(pair(REFUND), 'overlapping-skills');
    expect(after[PAGE]).toContain(`${REFUND} Do not use for ${blank}; use refund-order instead.`);
    expect(findings(after, 'overlapping-skills')).toMatchObject([{ file: PAGE, fixes: [] }]);
    expect(marks(after, 'unfinished-description')).toEqual([`warning: ${blank}`]);

    const filled = { ...after, [PAGE]: after[PAGE]!.replace(blank!, 'part of an order') };
    expect(findings(filled).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  it('is not cleared by disowning the job', () => {
    const disowning = pair(`${REFUND} Do not use for refunds; use refund-order instead.`);
    expect(findings(disowning, 'overlapping-skills')).toMatchObject([{ file: PAGE }]);
  });

  it.each([
    ['.agents', 2],
    ['.claude', 0],
  ])('is offered in %s for a skill inside another only if the host lists that', (host, count) => {
    const nested = {
      [`${host}/skills/refund/SKILL.md`]: pageText({ name: 'refund', description: REFUND }),
      [`${host}/skills/refund/pay-back/SKILL.md`]: pageText({ name: 'pay-back', description: REFUND }),
    };
    expect(findings(nested, 'overlapping-skills')).toHaveLength(count);
  });

  it('is never applied by --fix', () => expect(safeEdits(findings(pair(REFUND)))).toEqual([]));
});

describe('outlines', () => {
  it.each([
    [outlineFix, 'A powerful assistant.', /^\[.+\]\. Use when the user \[.+\]\. Do not use for \[.+\]\.$/],
    [outlineFix, 'A powerful assistant. Not for hedges.', /^\[.+\]\. Use when the user \[.+\]\. Not for hedges\.$/],
    [outlineFix, '强大的智能助手', /^\[.+\]。当用户\[.+\]时使用。不要用于\[.+\]。$/],
    [addTriggerFix, 'Prunes roses', /^Prunes roses\. Use when the user \[.+\]\.$/],
  ])('stay reported until they are filled in: %#', (fixFor, description, expected) => {
    const files = described(description);
    const { edits = [], tabStops, safe } = fixFor(skillIn(files))!;
    const after = { [PAGE]: applyEdits(files[PAGE]!, edits) };
    expect(safe).toBe(false);
    expect(skillIn(after).description).toMatch(expected);
    expect(placeholdersIn(skillIn(after).description)).toEqual(tabStops);
    expect(findings(after).filter(({ rule }) => /^(unfinished|vague)-description$/.test(rule))).toHaveLength(1);
  });
});

describe('unfinished-description', () => {
  it.each(LANGUAGES)("knows each stop of the templates' outline in %s", (language) => {
    const outline = descriptionOutline(sayIn(language));
    expect(placeholdersIn(toPlainText(outline))).toEqual(outline.match(/(?<=\ufdd0).*?(?=\ufdd1)/g));
  });

  it('finds a placeholder that is wrapped, or left in the second copy', () => {
    const wrapped = described(`|\n  ${REFUND} Do not use for anything\n  else.`);
    expect(marks(wrapped, 'unfinished-description')).toEqual(['warning: anything\n  else']);
    const both = { ...wrapped, 'skills/prune-trees/manifest.yaml': `name: prune-trees\ndescription: ${REFUND}\n` };
    expect(findings(both, 'unfinished-description')).toMatchObject([{ file: PAGE }]);
  });

  it.each([
    'Use only for refunds of orders. Do not use for anything else.',
    'Formats a report. Use when the user needs it as a PDF.',
    '为订单退款。当用户需要退款时使用。',
  ])('leaves %j alone', (description) => expect(placeholdersIn(description)).toEqual([]));
});

describe('contradictory-description', () => {
  it.each([
    ['Refunds an order. Do not use for refunds', 'refunds'],
    [`${REFUND} Not for refunding orders; use refund-order.`, 'refunding orders'],
    [`${REFUND} Do not use for what pay-back does (refunds an order); use pay-back instead.`, 'refunds an order'],
    ['Pays back. Use when a parcel is lost. Do not use when a parcel is lost.', 'a parcel is lost'],
    ['为订单退款。当用户要求退钱时使用。不要用于退款，请使用 pay-back。', '退款'],
    ['查询订单物流。不适用于查询订单物流。', '查询订单物流'],
  ])('reports %j', (description, words) =>
    expect(marks(described(description), 'contradictory-description')).toEqual([`warning: ${words}`]),
  );

  it.each([
    `${REFUND} Not for partial refunds.`,
    `${REFUND} Not for other refunds.`,
    `${REFUND} Not for refunds over 500.`,
    'Converts PDF to Word. Not for converting Word to PDF.',
    'Makes slides from spreadsheets. Not for spreadsheets.',
    '把表格转成幻灯片。不适用于幻灯片。',
    '为订单退款。不适用于部分退款。',
  ])('leaves %j alone', (description) =>
    expect(marks(described(description), 'contradictory-description')).toEqual([]),
  );
});
