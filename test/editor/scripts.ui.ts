import assert from 'node:assert/strict';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { writeFiles } from './support/files';
import { panelOf } from './support/panel';
import { eventually, test } from './support/ui';

const SKILL = 'skills/draw-bars/SKILL.md';
const SCRIPT = 'skills/draw-bars/scripts/draw.py';
const EXAMPLES = 'skills/draw-bars/examples/examples.yaml';
const HEAD = '---\nname: draw-bars\ndescription: Draws a bar for each number in a file.\n---\n';
const DRAW = `import argparse, struct, zlib
parser = argparse.ArgumentParser()
parser.add_argument("input", help="One number a line")
parser.add_argument("--output", required=True)
parser.add_argument("--shade", choices=["black", "grey"], default="black")
options = parser.parse_args()
ink = 0 if options.shade == "black" else 128
rows = [bytes([0] + [ink] * int(n) + [255] * (60 - int(n))) for n in open(options.input) for _ in range(10)]
chunk = lambda kind, data: struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
head = chunk(b"IHDR", struct.pack(">IIBBBBB", 60, len(rows), 8, 0, 0, 0, 0))
open(options.output, "wb").write(b"\\x89PNG\\r\\n\\x1a\\n" + head + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b""))
`;

test('a command in SKILL.md becomes a test that fails when its script is broken', async ({ openEditor }) => {
  const editor = await openEditor({
    files: {
      [SKILL]: `${HEAD}\n\`\`\`sh\npython scripts/draw.py <numbers.txt> --output bars.png\n\`\`\`\n`,
      [SCRIPT]: DRAW,
      'skills/draw-bars/scripts/a_helper.py': 'WIDTH = 60\n',
      'skills/draw-bars/sales.txt': '20\n45\n30\n',
    },
  });
  await editor.open(SKILL);
  // A click is lost while the editor redraws the lenses of a file that has just been opened.
  await eventually(async () => {
    await editor.page.locator('.codelens-decoration').getByText('Run draw.py').click();
    await editor.page.locator('.sidebar .title', { hasText: 'Skillwright' }).first().waitFor({ timeout: 5000 });
  });
  const { page, button, field, tab, row, shows, hasIcon } = await panelOf(editor);
  await shows('Give a value in place of <numbers.txt>.');
  await button('Attach Files…').click();
  await editor.pick('sales.txt');
  await field('--shade').selectOption('grey');
  await eventually(async () =>
    assert.equal(await field('Arguments').inputValue(), 'sales.txt --output bars.png --shade grey'),
  );
  await button('Run').dblclick();
  await hasIcon(page.getByRole('region', { name: 'Files written' }), 'bars.png');
  await button('Save as Example').dblclick();
  await shows('Saved. The example passed');
  await editor.screenshot('script-saved');
  assert.equal(editor.read(EXAMPLES).match(/\$file: draw\/expected\/bars\.png/g)?.length, 1);
  assert.equal(editor.read('skills/draw-bars/examples/draw/input/sales.txt'), '20\n45\n30\n');

  writeFiles(editor.folder, { [SCRIPT]: DRAW.replaceAll('int(n)', '(int(n) // 2)') });
  await shows('Stale: edited since this run');
  await tab('Examples');
  await button('Run All').dblclick();
  await hasIcon(row('draw.py'), 'What differs');
  await button('Accept Result').click();
  await editor.reviewButton('Accept Change').waitFor();
  await editor.screenshot('script-broken');
  await editor.reviewButton('Accept Change').click();
  await shows('Passed: 1');
});

test('a saved example does not replace the file in which the author has gone on to type', async ({ openEditor }) => {
  const editor = await openEditor({ files: { [SKILL]: `${HEAD}\n\`\`\`sh\npython scripts/draw.py\n\`\`\`\n` } });
  const hold = `${editor.folder}/hold`;
  writeFiles(editor.folder, {
    [SCRIPT]: `import os, time\nwhile os.path.exists("${hold}"): time.sleep(0.1)\nprint("Drawn")\n`,
  });
  await editor.open(SKILL);
  const { button, tab, shows } = await panelOf(editor);
  await tab('Try It');
  await button('Run').click();
  await shows('Drawn');
  writeFileSync(hold, '');
  await button('Save as Example').click();
  await editor.page.locator('.view-line', { hasText: 'name: draw-bars' }).click();
  rmSync(hold);
  await shows('Saved. The example passed');
  assert.match(await editor.page.locator('.tab.active').innerText(), /SKILL\.md/);
});

test("a skill's own tests run in Test Explorer, once its packages are installed", async ({ openEditor }) => {
  const editor = await openEditor({
    files: {
      [SKILL]: HEAD,
      'skills/draw-bars/package.json': '{"dependencies": {"bar-width": "file:../../bar-width"}}',
      'bar-width/package.json': '{"name": "bar-width", "version": "1.0.0"}',
      'bar-width/index.js': 'module.exports = 60;\n',
      'skills/draw-bars/tests/width.test.mjs': `import assert from 'node:assert';
import { test } from 'node:test';
import width from 'bar-width';
test('is wide', () => assert.equal(width, 60));
test('is narrow', () => assert.equal(width, 6));
`,
    },
  });
  await editor.open(SKILL);
  const { button, row, shows, hasIcon } = await panelOf(editor);
  await button('Run All').click();
  await editor.page.locator('.monaco-dialog-box', { hasText: 'bar-width' }).waitFor();
  await editor.screenshot('install-question');
  await editor.press('Install');
  await hasIcon(row('is narrow'), 'Failed');
  await shows('Passed: 1');
  assert.ok(!existsSync(`${editor.folder}/skills/draw-bars/node_modules`));

  const item = (label: RegExp) => editor.page.locator('.test-explorer').getByRole('treeitem', { name: label });
  await editor.page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await item(/library|skills/)
    .locator('.monaco-tl-twistie')
    .click({ modifiers: ['Alt'] });
  await item(/is wide \(Passed\)/).waitFor();
  await item(/is narrow \(Failed\)/).waitFor();
  await editor.screenshot('suite-explorer');
});

test('verdicts stay with their examples, go stale with a fixture, and are accepted together', async ({
  openEditor,
}) => {
  const example = (name: string, result: string) =>
    `- { name: ${name}, entry: scripts/show.py, args: [poem.txt], files: [../../../poem.txt], result: "${result}" }\n`;
  const examples = example('right', 'one\\ntwo') + example('wrong', 'one\\nsix') + example('worse', 'ten\\nsix');
  const editor = await openEditor({
    files: {
      [SKILL]: HEAD,
      [EXAMPLES]: examples,
      'skills/draw-bars/scripts/show.py': 'import sys\nprint(open(sys.argv[1]).read())\n',
      'poem.txt': 'one\ntwo',
    },
  });
  await editor.open(EXAMPLES, 1);
  const { page, button, row, shows, hasIcon } = await panelOf(editor);
  await button('Run All').click();
  await shows('Failed: 2');
  assert.deepEqual(await row('wrong').locator('.line-diff mark').allTextContents(), ['six', 'two']);
  await editor.screenshot('line-diff', '.part.sidebar');

  await editor.open(EXAMPLES, 1);
  await editor.page.keyboard.insertText(example('fresh', 'one\\ntwo'));
  await hasIcon(row('fresh'), 'Not run');
  await hasIcon(row('right'), 'Passed');
  const item = (label: RegExp) => editor.page.locator('.test-explorer').getByRole('treeitem', { name: label });
  await editor.page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await item(/library|skills/)
    .locator('.monaco-tl-twistie')
    .click({ modifiers: ['Alt'] });
  for (const label of [/fresh \(Not yet run\)/, /right \(Passed\)/, /wrong \(Failed\)/]) await item(label).waitFor();

  await editor.panel();
  await button('Accept All…').click();
  await button('Accept').click();
  await shows('Passed: 3');
  await button('Run All').click();
  await shows('Passed: 4');
  await page.getByText('Stale: edited since this run').waitFor({ state: 'detached' });
  writeFiles(editor.folder, { 'poem.txt': 'three' });
  await shows('Stale: edited since this run');
});
