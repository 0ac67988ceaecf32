import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { oversizedSkillMd } from '../../server/src/rules/description/oversized-skill-md';
import { DOUBLE } from './support/skills';
import { eventually, test, type Editor } from './support/ui';

const PAGE = 'skills/prune-roses/SKILL.md';
const MOVED = 'skills/prune-roses/references/varieties.md';

async function moveSection(editor: Editor) {
  const { page } = editor;
  await editor.open(PAGE, 6);
  await editor.showFix('Move "Varieties"');
  await page.keyboard.press('Enter');
  await page.locator('.view-line', { hasText: 'references/varieties.md' }).waitFor();
}

async function closeWithoutSaving(editor: Editor) {
  await editor.page.locator('.tab.dirty').waitFor();
  await editor.command('View: Close All Editors');
  await editor.press("Don't Save");
  await editor.page.locator('.tab').first().waitFor({ state: 'detached' });
}

test('a moved section survives saving, Undo and closing without saving', async ({ openEditor }) => {
  const editor = await openEditor({ files: oversizedSkillMd.bad });
  const { page } = editor;
  await moveSection(editor);
  await closeWithoutSaving(editor);
  assert.match(editor.read(PAGE), /Rambler/);

  await moveSection(editor);
  await page.keyboard.press('Control+S');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await eventually(() => assert.doesNotMatch(editor.read(PAGE), /Rambler/));
  await page.keyboard.press('Control+Z');
  await page.locator('.view-line', { hasText: 'Rambler' }).waitFor();
  await editor.screenshot('move-undone');
  await closeWithoutSaving(editor);
  assert.match(editor.read(PAGE), /references\/varieties\.md/);
  assert.match(editor.read(MOVED), /Rambler/);
});

test('Undo deletes no file of a new skill or a new example', async ({ openEditor }) => {
  const editor = await openEditor();
  const { page } = editor;
  const undoAll = async () => {
    for (let step = 0; step < 5; step++) await page.keyboard.press('Control+Z', { delay: 200 });
  };
  await page.locator('.activitybar a[aria-label^="Skillwright"]').waitFor();
  await editor.command('Skillwright: New Skill');
  await editor.answer('New Skill (1/3)', 'greet');
  await editor.pick('Python function');
  await editor.answer('New Skill (3/3)', 'Greets a guest.');
  await page.locator('.snippet-placeholder').first().waitFor();
  writeFileSync(`${editor.folder}/skills/greet/entry.py`, '# An hour of work\n');
  await undoAll();
  assert.equal(editor.read('skills/greet/entry.py'), '# An hour of work\n');

  const examples = 'skills/greet/examples/examples.yaml';
  rmSync(`${editor.folder}/${examples}`);
  await editor.command('Skillwright: Refresh Skills');
  await editor.command('Skillwright: Add Example');
  await page.locator('.monaco-editor.focused[data-uri$="examples.yaml"] .selected-text').first().waitFor();
  await page.keyboard.insertText('Say hello to Ada.');
  await editor.command('File: Save All');
  await eventually(() => assert.match(editor.read(examples), /Ada/));
  await undoAll();
  await closeWithoutSaving(editor);
  assert.match(editor.read(examples), /Ada/);
});

test('Accept Result writes nothing if the code changes while it asks', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  const { page } = editor;
  const [examples, entry] = ['examples/examples.yaml', 'entry.py'].map((file) => `skills/double_amount/${file}`) as [
    string,
    string,
  ];
  await editor.open(examples);
  await page.locator('.editor-actions').getByLabel("Run Skill's Examples").click();
  const panel = editor.webview();
  await panel.getByRole('button', { name: /^Accept/i }).click();
  await editor.reviewButton('Accept Change').waitFor();
  writeFileSync(`${editor.folder}/${entry}`, editor.read(entry).replace('* 2', '* 3'));
  await panel.getByText('Stale: edited since this run').first().waitFor();
  await editor.reviewButton('Accept Change').click();
  await page.locator('.notification-toast', { hasText: 'nothing was written' }).waitFor();
  await editor.screenshot('accept-stale');
  assert.match(editor.read(examples), /doubled: 11/);
});

const MANIFEST = 'skills/demo/manifest.yaml';
const MISTYPED = 'timout: 5\nname: demo\ndescription: Shows a demo.\n';

test('a quick fix is not applied to a file that changed under its menu', async ({ openEditor }) => {
  const editor = await openEditor({ files: { [MANIFEST]: MISTYPED } });
  const { page } = editor;
  const openMenu = async (line: number) => {
    await editor.open(MANIFEST, line);
    await editor.showFix('Change to timeout');
  };
  await openMenu(1);
  // The editor misses a write that comes before its file watcher has started.
  await eventually(async () => {
    writeFileSync(`${editor.folder}/${MANIFEST}`, `# Keep this.\n${MISTYPED}`);
    await page.locator('.view-line', { hasText: 'Keep' }).waitFor({ timeout: 5000 });
  });
  await page.keyboard.press('Enter');
  await page.locator('.notification-toast', { hasText: 'has changed' }).waitFor();
  await editor.screenshot('outdated-fix');

  await openMenu(2);
  await page.keyboard.press('Enter');
  await page.locator('.tab.dirty').waitFor();
  await page.keyboard.press('Control+S');
  await eventually(() => assert.equal(editor.read(MANIFEST), `# Keep this.\n${MISTYPED.replace('timout', 'timeout')}`));
});
