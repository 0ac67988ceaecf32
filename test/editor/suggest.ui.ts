import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { GOOD, LIBRARY, PAGE, replyTo, VAGUE } from '../suggesting/script';
import { eventually, test } from './support/ui';

test('a vague description is replaced by a suggestion, or by an outline with tab stops', async ({ openEditor }) => {
  let isSilent = true;
  let waiting = 0;
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    if (isSilent) return void (waiting++, response.on('close', () => waiting--));
    const content = replyTo(messages.map((message) => message.content).join('\n\n'));
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] }));
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const settings = { 'skillwright.model.name': 'small', 'skillwright.model.endpoint': endpoint };
  const editor = await openEditor({ files: LIBRARY, settings });
  const { page } = editor;
  const quickFix = (title: string) =>
    eventually(async () => {
      await page.keyboard.press('Escape');
      await editor.open(PAGE, 3);
      await page.keyboard.press('Control+.');
      const row = page.locator('.action-widget .monaco-list-row', { hasText: title });
      await row.waitFor({ timeout: 5000 });
      while (!/focused/.test((await row.getAttribute('class')) ?? '')) await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    });

  await editor.open(PAGE, 3);
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+.');
    const rows = page.locator('.action-widget .monaco-list-row');
    await rows.getByText('Suggest a description').waitFor({ timeout: 5000 });
    assert.match((await rows.allInnerTexts()).join(), /^(?:(?!Turn off).)*Suggest a description.*Turn off/s);
  });

  await quickFix('Suggest a description');
  await page.getByText('Questions: 0 saved, 22 to be drafted.').waitFor();
  await editor.screenshot('suggest-consent');
  assert.equal(waiting, 0);
  await editor.press('Start');
  await eventually(() => assert.equal(waiting, 1));
  await editor.press('Cancel');
  await eventually(() => assert.equal(waiting, 0));

  isSilent = false;
  await editor.command('Skillwright: Suggest a Description');
  await editor.press('Start');
  await page.locator('.monaco-diff-editor').getByText('Its own questions').first().waitFor();
  await editor.screenshot('suggest-review');
  assert.equal(editor.read(PAGE), LIBRARY[PAGE]);
  await editor.reviewButton('Accept Change').click();
  await eventually(() => assert.equal(editor.read(PAGE), LIBRARY[PAGE].replace(VAGUE, GOOD)));
  await editor.press('Save 18 Drafted Questions');
  await eventually(() => assert.match(editor.read('skills/tides/examples/examples.yaml'), /trigger: false/));

  await editor.open(PAGE, 3);
  await page.keyboard.press('Control+z');
  await quickFix('Replace with an outline');
  await page.locator('.snippet-placeholder').first().waitFor();
  await page.keyboard.insertText('Finds tides');
  for (const words of ['names a port', 'gusts']) {
    await page.keyboard.press('Tab');
    await page.keyboard.insertText(words);
  }
  await page.keyboard.press('Control+s');
  await eventually(() =>
    assert.match(editor.read(PAGE), /Finds tides\. Use when the user names a port\. Do not use for gusts\./),
  );
});
