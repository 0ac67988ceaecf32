import assert from 'node:assert/strict';
import { DOUBLE } from './support/skills';
import { eventually, test } from './support/ui';

const MANIFEST = 'skills/double_amount/manifest.yaml';
const INSTRUCTIONS = '.claude/skills/new-one/SKILL.md';

test('a squiggle follows typing, and a snippet is offered in SKILL.md', async ({ openEditor }) => {
  const editor = await openEditor({ files: { ...DOUBLE, [INSTRUCTIONS]: '' } });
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
});

const EXAMPLES = 'skills/double_amount/examples/more.yaml';
const ENTRY = 'skills/double_amount/helper.py';
const TO_FILL = {
  ...DOUBLE,
  [INSTRUCTIONS]: '',
  [EXAMPLES]: '',
  [ENTRY]: '',
  [MANIFEST]: 'name: double_amount\r\ndescription: Doubles.\r\nparameters:\r\n  ',
};

test('prose stays prose, and a prefix gives its snippet', async ({ openEditor }) => {
  const editor = await openEditor({ files: TO_FILL });
  const { page } = editor;
  // The pause gives a suggestion the time to appear.
  const type = async (text: string, key: string) => {
    await page.keyboard.type(text, { delay: 40 });
    await page.waitForTimeout(1000);
    await page.keyboard.press(key);
  };
  const accept = async (text: string, label: string) => {
    await page.keyboard.type(text, { delay: 40 });
    await page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label }).waitFor();
    await editor.screenshot(`snippet-${label}`);
    await page.keyboard.press('Tab');
    await page.locator('.suggest-widget.visible').waitFor({ state: 'hidden' });
  };
  await editor.open(INSTRUCTIONS);
  await page.locator('.activitybar .codicon-test-view-icon').waitFor();
  await type('convert it', 'Tab');
  await type('Follow these instructions', 'Enter');
  await editor.open(EXAMPLES);
  await type('- question: Show me an example', 'Enter');
  await accept('anti-example', 'skill-anti-example');
  await editor.open(MANIFEST);
  await page.keyboard.press('Control+End');
  await accept('skill-parameter', 'skill-parameter');
  await editor.open(ENTRY);
  await type('sentry', 'Enter');
  await accept('skill-entry', 'skill-entry');
  await editor.command('File: Save All');
  await eventually(() => {
    assert.match(editor.read(INSTRUCTIONS), /^convert it\s+Follow these instructions\n$/);
    assert.match(editor.read(EXAMPLES), /^- question: Show me an example\s+- question: .*\n {2}trigger: false/);
    assert.match(editor.read(MANIFEST), /parameters:\r\n {2}text:\r\n {4}type: string\r\n/);
    assert.match(editor.read(ENTRY), /^sentry\n(?!skill-).*def execute_skill/s);
  });

  await editor.command('Snippets: Insert Snippet');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'Skill entry in Python' }).first().waitFor();
});

const BROKEN_LINK = {
  [INSTRUCTIONS]: '---\nname: new-one\ndescription: Greets a guest.\n---\n\nSee [the list](guests.md).\n',
};

test('a finding is hidden only while VS Code shows its twin', async ({ openEditor }) => {
  const editor = await openEditor({
    files: { ...BROKEN_LINK, 'notes.txt': 'Guests' },
    settings: { 'workbench.editor.enablePreview': false },
  });
  const row = (text: string) => editor.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  const [ours, theirs] = [row('guests.md does not exist'), row('not found at')];
  await editor.command('Problems: Focus on Problems View');
  await ours.waitFor();
  await editor.open(INSTRUCTIONS);
  await theirs.waitFor();
  await ours.waitFor({ state: 'detached' });
  await editor.screenshot('twin');
  // Long enough for VS Code to have answered what the last edit asked of it.
  await editor.page.waitForTimeout(4000);
  await editor.open('notes.txt');
  await theirs.waitFor({ state: 'detached' });
  await ours.waitFor();
  await editor.command('View: Close All Editors');
  await theirs.waitFor({ state: 'detached' });
  await ours.waitFor();
  await editor.open(INSTRUCTIONS);
  await theirs.waitFor();
  await ours.waitFor({ state: 'detached' });

  await editor.command('Change Language Mode');
  await editor.page.getByPlaceholder('Select Language Mode').fill('markdown');
  await editor.pick('(markdown)');
  await theirs.waitFor({ state: 'detached' });
  await ours.waitFor();
});

test('a long page with no headings looks too long, links to its rule and can be cut', async ({ openEditor }) => {
  const head = '---\nname: new-one\ndescription: Greets a guest. Use when a guest arrives. Not for farewells.\n---\n\n';
  const editor = await openEditor({ files: { [INSTRUCTIONS]: head + 'Greet the guest by name.\n\n'.repeat(260) } });
  const { page } = editor;
  const exceeded = page.locator('.codelens-decoration', { hasText: 'over the limit of 500' });
  await editor.command('Problems: Focus on Problems View');
  await editor.open(INSTRUCTIONS, 6);
  await exceeded.waitFor();
  await page.locator('.markers-panel').getByText('oversized-skill-md').click();
  await editor.webview().getByRole('heading', { name: 'oversized-skill-md' }).waitFor();
  await editor.screenshot('rule-page');

  await page.locator('.view-line', { hasText: 'Greet the guest' }).first().click();
  await editor.showFix('Move lines');
  await page.keyboard.press('Enter');
  await exceeded.waitFor({ state: 'detached' });
  await editor.webview().getByRole('heading', { name: 'oversized-skill-md' }).waitFor();
  assert.match(editor.read('.claude/skills/new-one/references/details.md'), /^Greet the guest/);
});
