import assert from 'node:assert/strict';
import { panelOf } from './support/panel';
import { DOUBLE } from './support/skills';
import { eventually, test, type Editor } from './support/ui';

const problem = ({ page }: Editor, text: string) => page.locator('.markers-panel .monaco-list-row', { hasText: text });

test('a wrong parameter and a contradiction are underlined, and the panel saves none', async ({ openEditor }) => {
  const more = 'skills/double_amount/examples/more.yaml';
  const editor = await openEditor({ files: { ...DOUBLE, [more]: '' } });
  const { keyboard } = editor.page;
  await editor.command('Problems: Focus on Problems View');
  await editor.open(more);
  await keyboard.insertText('- { question: Twice 2?, parameters: { amount: 2, colour: red }, result: { doubled: 4 } }');
  await problem(editor, 'This skill has no parameter colour').waitFor();
  await keyboard.press('Enter');
  await keyboard.insertText('- { question: what is twice 4, trigger: false }');
  await problem(editor, 'both an example and an anti-example').waitFor();
  await eventually(async () => assert.equal(await editor.page.locator('.squiggly-warning').count(), 2));

  const { button, field, tab, shows } = await panelOf(editor);
  await button('Run All').click();
  await shows('This skill has no parameter colour');
  await editor.screenshot('wrong-examples');

  await tab('Triggers');
  await field('Question').fill('double 5 for me');
  await button('Save as Anti-example').click();
  await editor.page.locator('.notification-toast', { hasText: 'already an example' }).waitFor();

  await tab('Try');
  await field('Question').fill('Book a table for tonight');
  await field('amount').fill('3');
  await field('amount').press('Enter');
  await button('Save as Example').click();
  await shows('already an anti-example');
  const saved = 'skills/double_amount/examples/examples.yaml';
  assert.equal(editor.read(saved), DOUBLE[saved]);
});

const MANIFEST = 'skills/count_errors/manifest.yaml';
const EXAMPLES = 'skills/count_errors/examples/examples.yaml';
const COUNT_ERRORS = {
  [MANIFEST]: `name: count_errors
description: Counts the errors in a log file. Use when asked how many errors a log has. Do not use for metrics.
parameters:
  log_path: { type: string, required: true, description: "Path of the log, from the user's message." }
  lowest_level: { enum: [WARN, ERROR], default: ERROR, description: The least severe level to count. }
`,
  'skills/count_errors/entry.py': 'def execute_skill(parameters, context):\n    return {"errors": 0}\n',
  'skills/count_errors/examples/shop.log': '',
};

test('a light bulb starts the first example, and completion writes the next', async ({ openEditor }) => {
  const editor = await openEditor({ files: COUNT_ERRORS });
  const { page } = editor;
  const accept = async (typed: string, label: string) => {
    await page.keyboard.type(typed, { delay: 40 });
    await page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label }).waitFor();
    await page.keyboard.press('Tab');
  };
  await editor.open(MANIFEST, 1);
  await page.keyboard.press('End');
  await editor.showFix('Add an example');
  await editor.screenshot('no-examples');
  await page.keyboard.press('Enter');
  await page.locator(`.monaco-editor.focused[data-uri$="${EXAMPLES}"]`).waitFor();
  assert.match(editor.read(EXAMPLES), /log_path:/);

  await page.keyboard.press('Control+A');
  await page.keyboard.insertText('- question: Any errors?');
  await page.keyboard.press('Enter');
  await accept('fil', 'files');
  await accept('', 'shop.log');
  await page.keyboard.press('Enter');
  await accept('para', 'parameters');
  await accept('', 'log_path');
  await accept('', 'shop.log');
  await page.keyboard.press('Enter');
  await accept('low', 'lowest_level');
  await accept('', 'WARN');
  await page.keyboard.press('Control+S');
  const expected = `- question: Any errors?
  files:
    - shop.log
  parameters:
    log_path: shop.log
    lowest_level: WARN`;
  await eventually(() => assert.equal(editor.read(EXAMPLES), expected));
});
