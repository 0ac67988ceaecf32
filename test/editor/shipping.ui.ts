import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { writeFiles } from './support/files';
import { eventually, test } from './support/ui';

const SKILL = 'skills/tide-times/SKILL.md';
const skillFile = (body: string) =>
  `---\nname: tide-times\ndescription: Finds high water for a port. Use when asked about tides. Not for weather.\n---\n${body}\n`;

test('Pack Skill refuses a skill that points at a file which is left out, and packs it once mended', async ({
  openEditor,
}) => {
  const editor = await openEditor({
    files: {
      [SKILL]: skillFile('Read [the ports](ports.md).'),
      'skills/tide-times/ports.md': 'Dover\n',
      'skills/tide-times/.gitignore': 'ports.md\n',
    },
  });
  const pack = async (outcome: string) => {
    await editor.command('Skillwright: Pack Skill');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'Pack' }).click();
    await editor.page.locator('.notification-toast', { hasText: outcome }).waitFor();
  };
  await editor.open(SKILL);
  await pack('was not packed');
  assert.ok(!existsSync(`${editor.folder}/tide-times.zip`));
  writeFiles(editor.folder, { 'skills/tide-times/.gitignore': '' });
  await pack('is packed in tide-times.zip');
  assert.ok(existsSync(`${editor.folder}/tide-times.zip`));
});

test("a plugin's file is checked as it is typed, and a moved script takes its commands along", async ({
  openEditor,
}) => {
  const editor = await openEditor({
    files: {
      [SKILL]: skillFile('Run `python scripts/tides.py`.'),
      'skills/tide-times/scripts/tides.py': 'print("noon")\n',
      '.claude-plugin/plugin.json': '{\n  "name": "tides"\n}\n',
    },
  });
  const { page } = editor;
  await editor.open('.claude-plugin/plugin.json', 2);
  await page.keyboard.insertText('"skills": "./gone", ');
  await editor.command('View: Focus Problems');
  await page.locator('.markers-panel').getByText('plugin-path').waitFor();

  await editor.open('skills/tide-times/scripts/tides.py');
  await editor.command('File: Reveal Active File in Explorer View');
  await page.locator('.explorer-folders-view .monaco-list:focus').waitFor();
  await page.keyboard.press('F2');
  await page.locator('.explorer-folders-view input').fill('high_water.py');
  await page.keyboard.press('Enter');
  await editor.press('OK');
  await page.locator('.tab.dirty', { hasText: 'SKILL.md' }).waitFor();
  await editor.command('File: Save All');
  await eventually(() => assert.match(editor.read(SKILL), /python scripts\/high_water\.py/));
});
