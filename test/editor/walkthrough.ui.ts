import assert from 'node:assert/strict';
import { DOUBLE } from './support/skills';
import { eventually, test } from './support/ui';

const settings = { 'workbench.welcomePage.walkthroughs.openOnInstall': true };

test('the walkthrough opens on first use, and its practice skill can be repaired', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE, settings });
  const { page } = editor;
  const walkthrough = page.locator('.gettingStartedContainer');
  await walkthrough.getByRole('button', { name: 'Open the Practice Skill' }).click();
  await page.locator('.monaco-editor[data-uri$="split-bill/manifest.yaml"] .squiggly-warning').first().waitFor();
  await eventually(() =>
    walkthrough.locator('.getting-started-media img').evaluate((image: any) => image.naturalWidth > 0),
  );
  await editor.screenshot('walkthrough-check');

  await page.locator('.view-line').getByText('powerful').click();
  await editor.showFix('Replace with an outline');
  await editor.screenshot('walkthrough-light-bulb');
  await page.keyboard.press('Enter');
  await page.locator('.snippet-placeholder').first().waitFor();
  await page.keyboard.insertText('Splits a restaurant bill');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('asks what each person owes');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('currency exchange');
  await page.keyboard.press('Escape');
  await page.locator('.view-line').getByText('timout').click();
  await editor.showFix('Change to timeout');
  await page.keyboard.press('Enter');
  await eventually(async () => assert.equal(await page.locator('.squiggly-warning').count(), 0));

  await walkthrough.getByText('Run its examples').click();
  await walkthrough.getByRole('button', { name: 'Run the Examples' }).click();
  const panel = editor.webview();
  await panel.getByText('Failed: 1').first().waitFor();
  await editor.screenshot('walkthrough-run');

  await walkthrough.getByText("the skill's code").click();
  await page.locator('.monaco-editor.focused[data-uri$="entry.py"]').waitFor();
  await page.keyboard.press('Control+F');
  await page.keyboard.type('- tip');
  await page.keyboard.press('Escape');
  await page.keyboard.type('+ tip');
  await walkthrough.getByRole('button', { name: 'Run the Examples' }).click();
  await panel.getByText('Passed: 2').first().waitFor();
  assert.equal(await panel.getByText('Failed: 1').count(), 0);
});

test('the command opens our walkthrough where none has been shown yet', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  await editor.page.locator('.activitybar .codicon-test-view-icon').waitFor();
  await editor.command('Skillwright: Open Walkthrough');
  await editor.page.getByRole('button', { name: 'Open the Practice Skill' }).waitFor();
});
