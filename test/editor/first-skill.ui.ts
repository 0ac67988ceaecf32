import assert from 'node:assert/strict';
import { panelOf } from './support/panel';
import { DOUBLE } from './support/skills';
import { eventually, test } from './support/ui';

const FOLDER = 'skills/convert-temperature';
const TAB_STOPS = [
  'What is 20 degrees Celsius in Fahrenheit?',
  'Will it be warm in Oslo tomorrow?',
  'Take the temperature from the message.',
  'Call the skill with it.',
  'Give the user the summary.',
  'Do not round.',
];

test('the panel leads from a template to a working skill', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  const { page } = editor;
  const { page: panel, button, shows } = await panelOf(editor);
  /** Follows the panel's link, and makes the change there. */
  const step = async (message: string, file: string, ...changes: [string | RegExp, string][]) => {
    await panel.getByText(message).click();
    await page.locator(`.monaco-editor.focused[data-uri$="${file}"] .squiggly-warning`).first().waitFor();
    await editor.screenshot(`first-skill-${message.split(' ').at(-1)}`);
    await page.keyboard.press('ControlOrMeta+a');
    const text = changes.reduce((all, [from, to]) => all.replaceAll(from, to), editor.read(`${FOLDER}/${file}`));
    await page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.activeElement!.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
    await panel.getByText(message).waitFor({ state: 'detached' });
    await page.keyboard.press('ControlOrMeta+s');
    await eventually(() => assert.equal(editor.read(`${FOLDER}/${file}`), text));
  };

  await editor.command('Skillwright: New Skill');
  await editor.answer('New Skill (1/3)', 'convert-temperature');
  await editor.pick('Python function');
  await editor.answer(
    'New Skill (3/3)',
    'Converts a temperature from Celsius to Fahrenheit. Use when the user gives degrees. Not for weather forecasts.',
  );
  await page.locator('.snippet-placeholder').first().waitFor();
  await shows('Next step (9 left)');
  await editor.screenshot('first-skill-created');
  for (const text of TAB_STOPS) {
    await page.keyboard.insertText(text);
    await page.keyboard.press('Tab');
  }
  await shows('Next step (4 left)');
  await eventually(() => assert.match(editor.read(`${FOLDER}/examples/examples.yaml`), /20 degrees[^]*Oslo/));
  await button('Run All').click();
  await shows('nothing of your own is tested yet');
  assert.equal(await panel.getByText(/Passed/).count(), 0);
  await editor.screenshot('first-skill-run');

  await step("template's parameter", 'manifest.yaml', [
    /text:\n.*\n.*/g,
    'celsius:\n    type: number\n    description: Degrees, such as 20',
  ]);
  await step("template's result", 'manifest.yaml', [
    /length:\n.*\n.*/g,
    'fahrenheit:\n    type: number\n    description: The same temperature',
  ]);
  await step('counts characters', 'entry.py', [
    /text = [^]*/g,
    'return {"success": True, "data": {"fahrenheit": parameters["celsius"] * 1.8 + 32}}\n',
  ]);
  await step('a real call', 'examples/examples.yaml', ['text: hello', 'celsius: 20'], ['length: 5', 'fahrenheit: 68']);
  await panel.getByText('Next step').waitFor({ state: 'detached' });
  await button('Run All').click();
  await shows('Passed: 1');
  await editor.screenshot('first-skill-done');
});
