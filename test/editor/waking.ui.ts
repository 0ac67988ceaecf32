import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { scratchFolder, writeFiles } from './support/files';
import { eventually, test, type Editor } from './support/ui';

const MISTYPED = 'name: demo\ndescription: Shows a demo.\nparameters: {}\ntimout: 5\n';
const finding = ({ page }: Editor) => page.locator('.markers-panel .monaco-list-row', { hasText: /timout.*timeout/ });

/** A file that came before this would be found by the search at the start, which is not what is tested. */
async function whenActive(editor: Editor) {
  await editor.command('Developer: Show Running Extensions');
  await editor.page.locator('.runtime-extensions-editor .extension', { hasText: /Skillwright.*Activation/s }).waitFor();
  await editor.screenshot('running-extensions');
  await editor.command('Problems: Focus on Problems View');
}

const settings = { 'workbench.welcomePage.walkthroughs.openOnInstall': true };

test('wakes for the first manifest that is made in the Explorer, and shows nothing before', async ({ openEditor }) => {
  const editor = await openEditor({ settings });
  const { page } = editor;
  await whenActive(editor);
  assert.equal(await page.locator('.activitybar .codicon-test-view-icon').count(), 0);
  assert.equal(await page.locator('.gettingStartedContainer').count(), 0);
  await page.locator('.explorer-folders-view').dblclick();
  await page.locator('.explorer-folders-view input').fill('manifest.yaml');
  await page.keyboard.press('Enter');
  await page.locator('.monaco-editor.focused[data-uri$="manifest.yaml"]').waitFor();
  await page.keyboard.insertText(MISTYPED);
  await finding(editor).waitFor();
  await editor.screenshot('first-manifest');
});

test('wakes for a skill deep in a folder that another program moves in', async ({ openEditor }) => {
  const editor = await openEditor();
  await whenActive(editor);
  const elsewhere = scratchFolder('download');
  writeFiles(elsewhere, { 'team/skills/demo/manifest.yaml': MISTYPED });
  renameSync(`${elsewhere}/team`, `${editor.folder}/team`);
  await finding(editor).waitFor();
});

test('wakes for a file that is copied into nested folders made earlier', async ({ openEditor }) => {
  const editor = await openEditor();
  await whenActive(editor);
  mkdirSync(`${editor.folder}/team/skills/demo`, { recursive: true });
  await editor.page.locator('.explorer-folders-view').getByText('team').waitFor();
  writeFiles(editor.folder, { 'team/skills/demo/manifest.yaml': MISTYPED });
  await finding(editor).waitFor();
});

test('wakes for an untitled buffer that is saved as a manifest', async ({ openEditor }) => {
  const editor = await openEditor();
  await whenActive(editor);
  await editor.command('File: New Untitled Text File');
  await editor.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await editor.page.keyboard.insertText(MISTYPED);
  await editor.page.keyboard.press('Control+S');
  const input = editor.page.locator('.quick-input-box input');
  await eventually(async () => (await input.inputValue()).includes('demo'));
  await input.fill(`${editor.folder}/manifest.yaml`);
  await editor.page.waitForTimeout(1000);
  await input.press('Enter');
  await finding(editor).waitFor();
});

test('wakes for a skill that Git checks out', async ({ openEditor }) => {
  const editor = await openEditor();
  await whenActive(editor);
  const origin = scratchFolder('origin');
  writeFiles(origin, { 'team/skills/demo/manifest.yaml': MISTYPED });
  for (const args of [
    ['init', '--quiet'],
    ['add', '.'],
    [`--work-tree=${editor.folder}`, 'checkout', '--', '.'],
  ])
    execFileSync('git', args, { cwd: origin });
  await finding(editor).waitFor();
});

test('wakes for a folder that is added to the workspace', async ({ openEditor }) => {
  const editor = await openEditor();
  const { page } = editor;
  const other = scratchFolder('other');
  writeFiles(other, { 'skills/demo/manifest.yaml': MISTYPED });
  // A window with a single folder is loaded again when it gets a second, and one with a workspace file is not.
  const workspace = `${scratchFolder('project')}/team.code-workspace`;
  const list = (...paths: string[]) =>
    writeFileSync(workspace, JSON.stringify({ folders: paths.map((path) => ({ path })) }));
  list(editor.folder);
  await page.goto(new URL(`/?${new URLSearchParams({ workspace })}`, page.url()).href);
  await page.locator('.explorer-folders-view').waitFor();
  await whenActive(editor);
  list(editor.folder, other);
  await finding(editor).waitFor();
});
