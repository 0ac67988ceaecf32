import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { panelOf } from './support/panel';
import { DOUBLE, halve } from './support/skills';
import { eventually, test } from './support/ui';

const SIDE_BAR = '.part.sidebar';
const MARKUP = '<img src=x id=made><b>bold</b>';
const CRASHES = halve(
  'entry.py',
  `def execute_skill(parameters, context):\n    print("${MARKUP}")\n    raise ValueError("${MARKUP}")\n`,
);

test('the panel runs examples, explains a failure and accepts its result', async ({ openEditor }) => {
  const editor = await openEditor({ files: { ...DOUBLE, ...CRASHES } });
  const { page, button, row, shows, hasIcon } = await panelOf(editor);
  await button('Choose a Skill').click();
  await editor.pick('double_amount');
  await shows('amount: 4', row('What is twice 4?'));
  await shows('doubled: 8', row('What is twice 4?'));

  await button('Run: What is twice 4?').click();
  await hasIcon(row('What is twice 4?'), 'Passed');
  await shows(/\d m?s/, row('What is twice 4?'));
  await hasIcon(row('Double 5'), 'Not run');

  await button('Run All').click();
  await hasIcon(row('Double 5'), 'Failed');
  assert.deepEqual(await row('Double 5').locator('.difference :is(.path, dd)').allTextContents(), [
    'doubled',
    '11',
    '10',
  ]);
  await editor.screenshotThemes('panel-examples', SIDE_BAR);

  await button('Accept Result').click();
  await button('Accept').click();
  await eventually(() =>
    assert.match(editor.read('skills/double_amount/examples/examples.yaml'), /doubled: 10 \} # wrong/),
  );
  await hasIcon(row('Double 5'), 'Passed');
  await button('Run All').click();
  await page.getByRole('img', { name: /Stale/ }).first().waitFor({ state: 'detached' });

  await editor.open('skills/double_amount/entry.py', 1);
  await editor.page.keyboard.type('# edited\n');
  await hasIcon(row('What is twice 4?'), /Stale/);

  await button('Probe').click();
  await shows(/Failed: \d/, page.getByRole('region', { name: 'Probes' }));
  await editor.screenshot('panel-probes', SIDE_BAR);
  await button('Clear Probes').click();
  await page.getByRole('region', { name: 'Probes' }).waitFor({ state: 'detached' });

  await editor.open('skills/halve_amount/manifest.yaml');
  await button('Run: What is half of 4?').click();
  await hasIcon(row('half of 4'), 'Errored');
  await button('Log').click();
  await shows(MARKUP, page.getByRole('group', { name: 'Log' }));
  assert.equal(await page.locator('img, b').count(), 0);
  await button('entry.py:3').click();
  await editor.page.locator('.monaco-editor.focused[data-uri$="halve_amount/entry.py"]').waitFor();
  await editor.page.locator('.statusbar').getByText('Ln 3,').waitFor();
  await editor.screenshot('panel-crash', SIDE_BAR);
});

const MANY = Array.from(
  { length: 3000 },
  (_, n) => `{"question": "Half of ${n}?", "parameters": {"amount": ${n}}, "result": {"halved": 0}}`,
);
const HANGS = {
  ...halve(
    'entry.py',
    'import time\n\ndef execute_skill(parameters, context):\n    time.sleep(600)\n',
    'timeout: 600\n',
  ),
  'skills/halve_amount/examples/many.jsonl': MANY.join('\n'),
};

test('the panel works by keyboard among thousands of examples, and cancels', async ({ openEditor }) => {
  const editor = await openEditor({ files: HANGS });
  await editor.open('skills/halve_amount/manifest.yaml');
  const { page, button, field, row, shows, hasIcon } = await panelOf(editor);
  await shows('50 of 3001 shown');
  await field('Filter').fill('of 299');
  await eventually(async () => assert.equal(await page.locator('.row').count(), 11));

  for (const key of ['Tab', 'Tab', 'End', 'ArrowUp', 'Tab', 'Enter']) await editor.page.keyboard.press(key);
  await hasIcon(row('Half of 2998?'), 'Running');
  await button('Cancel').click();
  await hasIcon(row('Half of 2998?'), /Skipped|Not run/);

  await field('Filter').fill('');
  await button('Run All').click();
  await hasIcon(row('Half of 0?'), 'Running');
  await editor.screenshot('panel-many', SIDE_BAR);
  await button('Cancel').click();
  await button('Run All').waitFor();

  await page.getByRole('tab', { name: 'Examples' }).press('ArrowRight');
  await page.getByRole('tab', { name: 'Try It', selected: true }).waitFor();
});

test('the panel lists and ranks in Restricted Mode, and runs only once trusted', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE, isTrusted: false });
  await editor.open('skills/double_amount/manifest.yaml');
  const { page, button, field, tab, shows } = await panelOf(editor);
  await shows('Nothing runs in Restricted Mode.');
  assert.ok(await button('Run All').isDisabled());
  assert.ok(await button('Run: What is twice 4?').isDisabled());
  await editor.screenshot('panel-restricted', SIDE_BAR);
  await tab('Triggers');
  await field('Question').fill('twice this amount');
  await shows('double_amount ranks first, but not clearly.');
  await tab('Examples');

  await button('Manage Workspace Trust').click();
  await editor.page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await page.getByText('Restricted Mode').waitFor({ state: 'detached' });
  assert.ok(await button('Run All').isEnabled());
});

test('the panel offers New Skill where there is none', async ({ openEditor }) => {
  const editor = await openEditor({ files: { 'notes.txt': '' } });
  const { button } = await panelOf(editor);
  await button('New Skill').waitFor();
  await editor.screenshot('panel-empty', SIDE_BAR);
  await button('New Skill').click();
  await editor.page.locator('.quick-input-widget:visible').waitFor();
});

test('a comparison can be cancelled from the panel', async ({ openEditor }) => {
  const editor = await openEditor({ files: HANGS });
  for (const args of [
    ['init', '--quiet'],
    ['add', '.'],
    ['commit', '--quiet', '-m', 'First'],
  ])
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: editor.folder });
  await editor.open('skills/halve_amount/manifest.yaml');
  const { page, button, shows } = await panelOf(editor);
  await button('Compare').dblclick();
  await editor.answer('Compare with a Git version', 'HEAD');
  await shows('Comparing with HEAD');
  await button('Cancel').click();
  await page.getByText('Comparing with HEAD').waitFor({ state: 'detached' });
});

const IN_JAVASCRIPT = halve(
  'entry.mjs',
  'export function executeSkill({ amount }) {\n  debugger;\n  return { halved: amount / 2 };\n}\n',
);

test('the panel starts a comparison and the debugger', async ({ openEditor }) => {
  const editor = await openEditor({ files: IN_JAVASCRIPT });
  await editor.open('skills/halve_amount/manifest.yaml');
  const { button } = await panelOf(editor);
  await button('Compare').click();
  await editor.page.locator('.quick-input-widget:visible', { hasText: 'Compare with a Git version' }).waitFor();
  await editor.page.keyboard.press('Escape');

  await button(/^Not run What is half/).click();
  await button('Debug').click();
  await editor.page.locator('.monaco-editor[data-uri$="entry.mjs"] .debug-top-stack-frame-line').waitFor();
});
