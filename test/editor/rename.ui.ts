import assert from 'node:assert/strict';
import { eventually, test, type Editor } from './support/ui';

async function rename(editor: Editor, file: string, line: number, name: string) {
  const { page } = editor;
  await editor.open(file, line);
  await page.locator('.codelens-decoration').first().waitFor();
  await page.keyboard.press('Home');
  await page.keyboard.press('F2');
  await page.locator('.rename-box input').fill(name);
  await page.keyboard.press('Enter');
  const preview = page.locator('.bulk-edit-panel');
  await preview.locator('.monaco-list-row').first().waitFor();
  return preview;
}

test('renaming a parameter shows a preview, and leaves the library working', async ({ openEditor }) => {
  const editor = await openEditor({ copyOf: 'samples/library' });
  const { page } = editor;
  // Unsaved code moves the places that are edited. The editor may carry a line comment on to the next line.
  await editor.open('skills/analyze-log/entry.ts', 1);
  await page.keyboard.insertText('/* Not saved yet. */\n');

  let preview = await rename(editor, 'skills/analyze-log/manifest.yaml', 8, 'file_path');
  await editor.command('View: Toggle Maximized Panel');
  await preview.getByText('entry.ts').waitFor();
  await editor.screenshot('rename-preview');
  assert.doesNotMatch(editor.read('skills/analyze-log/entry.ts'), /file_path/);
  await preview.getByRole('button', { name: 'Apply' }).click();
  await eventually(() => {
    assert.match(editor.read('skills/analyze-log/entry.ts'), /Not saved yet[^]*const \{ file_path, /);
    assert.match(editor.read('skills/triage-incident/entry.mjs'), /\{ file_path: String\(log_path\) \}/);
  });

  // The result and the ledger have a field of this name too.
  await editor.theme('light');
  preview = await rename(editor, 'skills/handle-after-sales/manifest.yaml', 17, 'order_number');
  await preview.locator('input[type=checkbox]:not(:checked)').first().waitFor();
  await page.locator('.notification-toast', { hasText: 'not ticked' }).waitFor();
  await editor.screenshot('rename-unsure');
  await preview.getByRole('button', { name: 'Apply' }).click();
  await eventually(() =>
    assert.match(editor.read('skills/handle-after-sales/entry.py'), /\["order_number"\][^]*\{"order_id": order_id/),
  );

  await editor.open('skills/triage-incident/manifest.yaml');
  const panel = await editor.panel();
  await panel.getByRole('button', { name: 'Run All' }).click();
  await panel.getByText('Passed: 7').first().waitFor();
});
