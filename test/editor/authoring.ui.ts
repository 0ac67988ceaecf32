import assert from 'node:assert/strict';
import { eventually, test } from './support/ui';

const DESCRIPTION =
  'Converts prices: $1 to €. Use when the user asks what an amount is worth abroad. Do not use for stocks.';

test('from an empty folder: a new skill, its tab stops and a new example', async ({ openEditor }) => {
  const editor = await openEditor({ settings: { 'workbench.colorTheme': 'Light Modern' } });
  const { page } = editor;
  const input = page.locator('.quick-input-box input');
  const message = page.locator('.quick-input-message');

  await page.locator('.activitybar a[aria-label^="Skillwright"]').waitFor();
  await editor.command('Skillwright: New Skill');
  await page.getByText('New Skill (1/3)').waitFor();
  await input.fill('../prices');
  await message.getByText('not a path').waitFor();
  await input.fill('convert-prices');
  await message.getByText('skills/convert-prices').waitFor();
  await editor.screenshot('new-skill-name');
  await input.press('Enter');
  await page.getByText('New Skill (2/3)').waitFor();
  await editor.screenshot('new-skill-template');
  await editor.pick('Python function');
  await page.getByText('New Skill (3/3)').waitFor();
  await editor.screenshot('new-skill-description');
  await editor.answer('New Skill (3/3)', DESCRIPTION);

  await page.locator('.snippet-placeholder').first().waitFor();
  await page.locator('.codelens-decoration', { hasText: 'Words:' }).waitFor();
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await editor.screenshot('new-skill-opened');
  await page.keyboard.insertText('How much is 5 dollars in euros?');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('What is this share worth?');
  await page.keyboard.press('Escape');
  await editor.command('File: Save All');
  await eventually(() =>
    assert.match(
      editor.read('skills/convert-prices/SKILL.md'),
      /- How much is 5 dollars in euros\?\n\nNot for:\n\n- What is this share/,
    ),
  );
  assert.ok(editor.read('skills/convert-prices/SKILL.md').includes(DESCRIPTION));

  await editor.command('Skillwright: Add Example');
  await page.locator('.monaco-editor.focused[data-uri$="examples.yaml"] .selected-text').first().waitFor();
  await editor.screenshot('add-example');
  await page.keyboard.insertText('Convert ten pounds.');
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('  stu', { delay: 100 });
  await page.locator('.suggest-widget.visible .monaco-list-row', { hasText: 'stubs' }).first().waitFor();
  await editor.screenshot('completion');
  await page.keyboard.press('Escape');
  await editor.command('Delete Line');
  await editor.command('File: Save All');
  await eventually(() =>
    assert.match(
      editor.read('skills/convert-prices/examples/examples.yaml'),
      /question: Convert ten pounds\.\n {2}parameters:\n {4}text:/,
    ),
  );
});

const PAIR = {
  'skills/find-order/manifest.yaml': 'name: find-order\ndescription: Finds an order.\n',
  'skills/find-order/SKILL.md': '---\nname: find-order\ndescription: Finds an order.\n---\n',
  'skills/refund/manifest.yaml': 'name: refund\ndescription: Refunds an order.\ndepends_on: [find-order]\n',
};

test('renaming a skill is one edit, and one undo', async ({ openEditor }) => {
  const editor = await openEditor({ files: PAIR });
  const { page } = editor;
  const isOnDisk = (name: string) => () => {
    for (const [path, text] of Object.entries(PAIR))
      assert.equal(editor.read(path.replace('find-order', name)), text.replace('find-order', name));
  };
  await editor.open('skills/find-order/manifest.yaml', 1);
  await page.locator('.codelens-decoration', { hasText: 'Tokens' }).waitFor();
  await page.keyboard.press('End');
  await page.keyboard.press('F2');
  await page.locator('.rename-box input').fill('look-up');
  await page.keyboard.press('Enter');
  await eventually(isOnDisk('look-up'));

  await editor.open('skills/look-up/manifest.yaml');
  await page.keyboard.press('ControlOrMeta+z');
  await page.locator('.monaco-editor[data-uri$="find-order/manifest.yaml"]').waitFor();
  await eventually(async () => assert.equal(await page.locator('.tab.dirty').count(), 3));
  await editor.command('File: Save All');
  await eventually(isOnDisk('find-order'));
});

const EMPTY_FILES = { 'skills/demo/manifest.yaml': '', 'compose.yaml': '' };

test('the manifest snippet is offered in a manifest, and in no other YAML', async ({ openEditor }) => {
  const editor = await openEditor({ files: EMPTY_FILES });
  const suggestions = editor.page.locator('.suggest-widget.visible');
  await editor.page.locator('.activitybar .codicon-test-view-icon').waitFor();
  await editor.open('skills/demo/manifest.yaml');
  await editor.page.keyboard.type('skill-manifest');
  await suggestions.locator('.monaco-list-row', { hasText: 'skill-manifest' }).first().click();
  await editor.command('File: Save All');
  await eventually(() => assert.match(editor.read('skills/demo/manifest.yaml'), /^parameters:/m));

  await editor.page.keyboard.press('Escape');
  await editor.page.keyboard.press('Control+a');
  await editor.page.keyboard.press('Delete');
  await editor.command('File: Save All');
  await eventually(() => assert.equal(editor.read('skills/demo/manifest.yaml'), ''));
  await editor.command('Snippets: Insert Snippet');
  await editor.page.locator('.quick-input-box input').fill('Skill manifest');
  await editor.pick('Skill manifest');
  await editor.page.locator('.snippet-placeholder').first().waitFor();
  await editor.command('File: Save All');
  await eventually(() => assert.match(editor.read('skills/demo/manifest.yaml'), /^name: demo$/m));

  await editor.open('compose.yaml');
  await editor.page.keyboard.type('skill-manif');
  await editor.page.keyboard.press('Control+Space');
  await suggestions.getByText('No suggestions').waitFor();
});
