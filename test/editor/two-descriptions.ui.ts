import assert from 'node:assert/strict';
import { DOUBLE } from './support/skills';
import { eventually, test } from './support/ui';

const PAGE = 'skills/double_amount/SKILL.md';
const VAGUE = '---\nname: double-amount\ndescription: A powerful assistant for all your needs.\n---\n';

test("a vague description beside a manifest is underlined, and can take the manifest's", async ({ openEditor }) => {
  const editor = await openEditor({ files: { ...DOUBLE, [PAGE]: VAGUE } });
  const { page } = editor;
  await editor.open(PAGE, 3);
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.locator('.squiggly-warning').first().waitFor();
  const fix = page.locator('.action-widget .monaco-list-row.focused', { hasText: "Use the manifest's description" });
  // A squiggle can show before its fixes are there.
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+.');
    await fix.waitFor({ timeout: 5000 });
  });
  await editor.screenshot('two-descriptions');
  await page.keyboard.press('Enter');
  await eventually(async () => {
    await page.keyboard.press('Control+S');
    assert.match(editor.read(PAGE), /^description: Doubles a number\. Use when/m);
  });
});
