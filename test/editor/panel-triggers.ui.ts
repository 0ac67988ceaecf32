import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { panelOf } from './support/panel';
import { DOUBLE } from './support/skills';
import { test } from './support/ui';

const skill = (name: string, description: string) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n`,
});
const QUESTION = 'Should I pack a sombrero for my trip?';
const files = {
  ...skill('forecast', 'Gives the weather for a city.'),
  ...skill('luggage', 'Lists what to pack for a trip.'),
  ...skill('refund', 'Returns the money for an order.'),
};

test('the panel ranks a question, shows the effect of an edit', async ({ openEditor }) => {
  const editor = await openEditor({ files });
  await editor.open('skills/forecast/SKILL.md', 3);
  const { page, button, field, row, tab, shows, hasIcon } = await panelOf(editor);
  await tab('Triggers');
  await shows('an estimate');
  await field('Question').fill(QUESTION);
  await shows(/luggage (wins|ranks first).* forecast is not ranked/);
  assert.deepEqual((await page.locator('mark').allTextContents()).sort(), ['pack', 'trip']);

  await button('Save as Example').click();
  await hasIcon(row(QUESTION), 'Unsure');

  await editor.open('skills/forecast/SKILL.md', 3);
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.insertText(' Use when asked whether to pack a sombrero for a trip.');
  await shows('Unsaved edits bring this skill into the ranking, as number 1.');
  await editor.screenshotThemes('panel-triggers', '.part.sidebar');
  await editor.command('File: Save All Files');
  await page.getByText('Unsaved edits').waitFor({ state: 'detached' });

  await field('Question').fill('Return the money for my order');
  await button('Save as Anti-example').click();
  await shows(/Must (not )?pick/, row('Return the money'));
  await button('Saved').waitFor();
  await editor.open('skills/luggage/SKILL.md');
  await button('Save as Anti-example').waitFor();
});

test('the report stands beside the editor, mends a confused pair, and shows before and after', async ({
  openEditor,
}) => {
  const editor = await openEditor({
    files: { ...files, 'skills/forecast/examples/a.yaml': `- question: ${QUESTION}\n` },
  });
  await editor.open('skills/forecast/SKILL.md', 3);
  await editor.page.locator('.activitybar a[aria-label^="Skillwright"]').waitFor();
  await editor.command('Skillwright: Show Library Report');
  const report = editor.webview().getByRole('region', { name: 'Library Report' });
  await report.getByRole('button', { name: 'Add Anti-example to luggage' }).click();
  await report.getByText('The anti-example is saved.').waitFor();
  await report.locator('.quoted').getByRole('img', { name: 'Saved' }).waitFor();
  assert.match(editor.read('skills/luggage/examples/examples.yaml'), /instead: forecast/);

  await report.locator('.pair').getByRole('button', { name: 'forecast', exact: true }).click();
  await editor.open('skills/forecast/SKILL.md', 3);
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.insertText(' Use when asked whether to pack a sombrero for a trip.');
  await report.getByText('1/1 (was 0)').first().waitFor();
  await editor.screenshot('report');
});

/** An embeddings model that knows only that a sombrero has to do with the weather. */
async function startEmbeddings() {
  const server = createServer(async (request, response) => {
    const { input } = JSON.parse(await text(request)) as { input: string[] };
    if (request.headers.authorization !== 'Bearer right') return void response.writeHead(401).end('{}');
    const data = input.map((each) => ({ embedding: /sombrero|weather/.test(each) ? [1, 0] : [0, 1] }));
    response.end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

test('the panel ranks with the embeddings model in the settings, once it has its key', async ({ openEditor }) => {
  const settings = {
    'skillwright.embeddings.name': 'tiny',
    'skillwright.embeddings.endpoint': await startEmbeddings(),
  };
  const editor = await openEditor({ files, settings });
  await editor.open('skills/forecast/SKILL.md', 3);
  const { field, tab, shows } = await panelOf(editor);
  await tab('Triggers');
  await field('Question').fill('A sombrero?');
  await editor.page.locator('.notifications-toasts').getByText('ranked without the embeddings model').first().waitFor();

  await editor.command("Skillwright: Set Endpoint's API Key");
  await editor.answer('API key', 'right');
  await field('Question').fill('A sombrero today?');
  await shows('Ranked with the embeddings of tiny.');
  await shows('forecast ranks first, but not clearly.');
  await editor.screenshot('panel-embeddings');
});

/** A model that always chooses double_amount, and always fills in 4. */
async function startModel() {
  const server = createServer(async (request, response) => {
    const prompt = await text(request);
    if (request.headers.authorization !== 'Bearer right') return void response.writeHead(401).end('{}');
    const content = prompt.includes('Do not answer yet')
      ? '{"skill": "double_amount"}'
      : prompt.includes('<result>')
        ? 'It is 8.'
        : '{"amount": 4}';
    response.setHeader('content-type', 'application/json');
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }];
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 100, completion_tokens: 10 } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

test("the panel shows each stage of a model's run, and keeps its verdicts", async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  await editor.open('skills/double_amount/manifest.yaml');
  const { button, field, row, tab, shows, hasIcon } = await panelOf(editor);
  await tab('Triggers');
  await button('Model settings').click();
  await field('Repeats').selectOption('3');
  await button('Choose a model').click();
  await editor.pick('OpenAI-compatible');
  await editor.answer('Base URL', await startModel());
  await editor.answer('Name of the model', 'scripted');
  await editor.answer('API key', 'wrong');
  await button('Model: scripted').waitFor();
  await editor.screenshot('panel-model-settings', '.part.sidebar');
  await button('Model settings').click();

  await button('Run with a Model').click();
  await button('Change the Key').first().click();
  await editor.answer('API key', 'right');
  await button('Run with a Model').click();
  await shows('Failed: 2');
  await hasIcon(row('What is twice 4?'), 'Passed');
  const stage = (title: string) => row('Double 5').getByRole('listitem').filter({ hasText: title });
  await hasIcon(stage('Choose a skill'), 'Passed');
  await hasIcon(stage('Fill in the parameters'), 'Failed');
  await shows('Trigger rate: 100% (3 of 3)', row('Double 5'));
  await shows('Tokens: 500 in, 50 out', row('Double 5'));
  await editor.screenshot('panel-model', '.part.sidebar');

  await tab('Examples');
  await button('Run All').click();
  await shows(/doubled/, row('Double 5').locator('.difference'));
  await button('Run All').waitFor();
  await tab('Triggers');
  await shows('Trigger rate: 100% (3 of 3)', row('Double 5'));

  const second = await editor.secondWindow();
  await second.open('skills/double_amount/manifest.yaml');
  const again = await panelOf(second);
  await again.tab('Triggers');
  await again.shows('Trigger rate: 100% (3 of 3)', again.row('Double 5'));
  assert.equal(await again.page.getByText(/Stale/).count(), 0);
});
