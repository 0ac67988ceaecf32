import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { DOUBLE } from './support/skills';
import { eventually, test, type Editor } from './support/ui';

const page = (name: string, description: string) => `---\nname: ${name}\ndescription: ${description}\n---\n`;

async function showMap(editor: Editor) {
  await editor.page.locator('.activitybar a[aria-label^="Skillwright"]').waitFor();
  await editor.command('Skillwright: Show Library Map');
  const map = editor.webview();
  const card = (name: string) => map.locator(`.card[data-folder$="/${name}"]`);
  return { map, card };
}

test('the map shows the sample library, and opens a skill by keyboard or by click', async ({ openEditor }) => {
  const editor = await openEditor({ copyOf: 'samples/library', isTrusted: false });
  const { map, card } = await showMap(editor);
  await card('triage-incident').hover();
  await map.locator('.details dt:text("Depends on") + dd', { hasText: 'analyze-log' }).waitFor();
  assert.equal(await map.locator('.card').count(), 6);
  assert.match(await map.locator('.served .current').innerText(), /^- triage-incident: /);
  await editor.screenshotThemes('map');

  await map.getByRole('searchbox').fill('handle-after');
  await map.getByRole('searchbox').press('ArrowDown');
  await editor.page.keyboard.press('Enter');
  await editor.page.locator('.monaco-editor.focused[data-uri*="/handle-after-sales/"]').waitFor();

  await showMap(editor);
  await map.getByRole('searchbox').fill('');
  await card('handle-after-sales').press('ArrowRight');
  await card('query-database').and(map.locator(':focus')).waitFor();
  await card('clean-csv').click();
  await editor.page.locator('.monaco-editor.focused[data-uri*="/clean-csv/"]').waitFor();
});

test('the map follows results and new skills, and shows their text as text', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  const { map, card } = await showMap(editor);
  await card('double_amount').getByText('Not run').waitFor();
  const place = await card('double_amount').getAttribute('style');

  const markup = 'Shows <img src=x onerror=alert(1)> and <b>bold</b> text.';
  mkdirSync(`${editor.folder}/skills/a-markup`);
  writeFileSync(`${editor.folder}/skills/a-markup/SKILL.md`, page('a-markup', markup));
  await card('a-markup').hover();
  await map.locator('.details', { hasText: markup }).waitFor();
  await map.locator('.served', { hasText: markup }).waitFor();
  assert.equal(await map.locator('img, b').count(), 0);
  assert.equal(await card('double_amount').getAttribute('style'), place);

  await editor.command('Test: Run All Tests');
  await card('double_amount').getByRole('img', { name: 'Failed' }).waitFor();
  await card('double_amount').getByRole('img', { name: 'Passed' }).waitFor();
  assert.deepEqual(await card('double_amount').locator('.facts.badges .badges > span').allTextContents(), ['1', '1']);
  await editor.screenshot('map-results');
});

const THOUSAND = Object.fromEntries(
  Array.from({ length: 1000 }, (_, index) => [
    `large/skills/job-${index}/SKILL.md`,
    page(`job-${index}`, `Runs job ${index}.`),
  ]),
);

test('the map finds one skill among a thousand, and changes library', async ({ openEditor }) => {
  const editor = await openEditor({
    files: { ...THOUSAND, 'small/skills/tides/SKILL.md': page('tides', 'Gives tide times.') },
  });
  const { map, card } = await showMap(editor);
  await map.getByText('Skills: 1000').waitFor();
  await map.getByRole('searchbox').fill('job-987');
  await map.getByText('Skills: 1 of 1000').waitFor();
  await eventually(async () => {
    const [found, frame] = [(await card('job-987').boundingBox())!, (await map.locator('.frame').boundingBox())!];
    assert.ok(found.width > 200, 'The card is large enough to read.');
    assert.ok(found.x >= frame.x && found.x + found.width <= frame.x + frame.width);
    assert.ok(found.y >= frame.y && found.y + found.height <= frame.y + frame.height);
  });

  const { mouse, keyboard } = editor.page;
  const box = async () => (await card('job-987').boundingBox())!;
  const start = await box();
  await mouse.move(start.x - 10, start.y + 10);
  await mouse.down();
  await mouse.move(start.x + 30, start.y + 40, { steps: 2 });
  await mouse.up();
  const dragged = await box();
  assert.deepEqual([dragged.x - start.x, dragged.y - start.y].map(Math.round), [40, 30]);

  await mouse.move(dragged.x, dragged.y);
  await keyboard.down('Control');
  await mouse.wheel(0, -100);
  await keyboard.up('Control');
  await eventually(async () => (await box()).width > dragged.width);
  const zoomed = await box();
  assert.ok(Math.hypot(zoomed.x - dragged.x, zoomed.y - dragged.y) < 3, 'What is under the pointer stays there.');

  await map.getByRole('combobox', { name: 'Library' }).selectOption({ label: 'small' });
  await card('tides').waitFor();
  assert.equal(await map.locator('.card').count(), 1);
});
