import assert from 'node:assert/strict';
import { DOUBLE } from './support/skills';
import { eventually, test } from './support/ui';

const MANIFEST = 'skills/double_amount/manifest.yaml';
const INSTRUCTIONS = '.claude/skills/new-one/SKILL.md';

test(
  'a squiggle follows typing, and a snippet is offered in SKILL.md',
  { files: { ...DOUBLE, [INSTRUCTIONS]: '' } },
  async (editor) => {
    const { page } = editor;
    const squiggles = page.locator('.squiggly-warning, .squiggly-error');
    await editor.open(MANIFEST, 2);
    await page.keyboard.type('timout: 5\n');
    await squiggles.first().waitFor();
    await editor.command('Problems: Focus on Problems View');
    await page.locator('.markers-panel .monaco-list-row', { hasText: /timout.*timeout/ }).waitFor();
    await editor.screenshot('squiggle');

    await editor.open(MANIFEST, 2);
    await page.keyboard.press('Control+Shift+K');
    await eventually(async () => assert.equal(await squiggles.count(), 0));

    await editor.open(INSTRUCTIONS);
    await page.keyboard.type('skill-instructions', { delay: 50 });
    await page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: 'skill-instructions' }).waitFor();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+S');
    await eventually(() => assert.equal(editor.read(INSTRUCTIONS).match(/^## /gm)?.length, 4));
  },
);
