import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { DOUBLE, halve, HALVE_IN_PYTHON } from './support/skills';
import { eventually, test, type Editor } from './support/ui';

const EXAMPLES = 'skills/double_amount/examples/examples.yaml';
const WRITING = `import pathlib
def execute_skill(parameters, context):
    pathlib.Path(__file__).parents[2].joinpath("written").touch()
    return {"halved": 2}
`;

const row = ({ page }: Editor, label: string) =>
  page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`);

async function showTests(editor: Editor, skill: string) {
  await editor.page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await row(editor, 'library')
    .locator('.monaco-tl-twistie')
    .click({ modifiers: ['Alt'] });
  await row(editor, skill).waitFor();
}

const CRASHING = halve('entry.py', HALVE_IN_PYTHON.replace('/ 2', '/ 0'));
const EVALS = { 'skills/double_amount/evals/evals.json': '[{"query": "Twice 12, please", "should_trigger": true}]' };

test('Test Explorer: verdicts, diff, traceback and Accept Result', async ({ openEditor }) => {
  const editor = await openEditor({ files: { ...DOUBLE, ...CRASHING, ...EVALS } });
  const { page } = editor;
  await editor.open(EXAMPLES);
  await showTests(editor, 'double_amount');
  await page.locator('.testing-run-glyph').first().click();
  await row(editor, 'What is twice 4? (Passed)').waitFor();

  await editor.command('Test: Run All Tests');
  await row(editor, 'Double 5 for me (Failed)').waitFor();
  await row(editor, 'What is half of 4? (Errored)').waitFor();
  await row(editor, 'Book a table for tonight · estimate agrees (Skipped)').waitFor();
  await row(editor, 'Twice 12, please · estimate')
    .filter({ has: page.locator('.codicon-testing-skipped-icon') })
    .waitFor();

  await row(editor, 'What is half of 4?').click();
  await page
    .locator('.test-output-peek, .test-output-peek-message-container')
    .getByText('entry.py:2')
    .first()
    .waitFor();
  await editor.screenshot('traceback');

  await row(editor, 'Double 5 for me').click();
  await page
    .locator('.monaco-diff-editor .view-line', { hasText: /doubled:\s10/ })
    .first()
    .waitFor();
  await editor.screenshotThemes('test-explorer');
  await page.getByText('Accept Result…').first().click();
  await editor.reviewButton('Accept Change').waitFor();
  assert.match(editor.read(EXAMPLES), /doubled: 11/);
  await editor.screenshot('accept-result');
  await editor.reviewButton('Accept Change').click();
  await row(editor, 'Double 5 for me (Passed)').waitFor();
  assert.match(editor.read(EXAMPLES), /doubled: 10 \} # wrong on purpose/);
});

test('Test Explorer: stale marks, failed ones, continuous runs and probes', async ({ openEditor }) => {
  const editor = await openEditor({ files: DOUBLE });
  const { page } = editor;
  await showTests(editor, 'double_amount');
  await editor.command('Test: Run All Tests');
  await row(editor, 'Double 5 for me (Failed)').waitFor();

  await editor.open('skills/double_amount/entry.py', 2);
  await page.keyboard.press('End');
  await page.keyboard.type(' + 1');
  await row(editor, 'What is twice 4? (Passed)').locator('.retired').waitFor();
  await editor.command('Test: Rerun Failed Tests');
  await row(editor, 'Double 5 for me (Passed)').locator('.computed-state:not(.retired)').waitFor();
  await row(editor, 'What is twice 4? (Passed)').locator('.retired').waitFor();

  await editor.command('Test: Start Continuous Run');
  await editor.open('skills/double_amount/entry.py', 2);
  await page.keyboard.press('End');
  await page.keyboard.type('0');
  await page.keyboard.press('Control+S');
  await row(editor, 'What is twice 4? (Failed)').waitFor();

  await editor.command('Skillwright: Probe Skill');
  await editor.webview().getByText('double_amount').first().waitFor();
  await page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await row(editor, 'Probes (Failed)').waitFor();
  await editor.screenshot('probes');
});

test('a skill with side effects runs only after a confirmation', async ({ openEditor }) => {
  const editor = await openEditor({ files: halve('entry.py', WRITING, 'side_effects: Touches a file\n') });
  await showTests(editor, 'halve_amount');
  await editor.command('Test: Run All Tests');
  await editor.page
    .locator('.monaco-dialog-box', { hasText: /Make 1 call.*halve_amount: 1.*Touches a file/s })
    .waitFor();
  await editor.screenshot('side-effects');
  await editor.press('Cancel');
  await row(editor, 'What is half of 4? · has side effects (Skipped)').waitFor();
  assert.equal(existsSync(`${editor.folder}/written`), false);

  await editor.command('Test: Run All Tests');
  await editor.press('Run');
  await row(editor, 'What is half of 4? (Passed)').waitFor();
  assert.equal(existsSync(`${editor.folder}/written`), true);

  await editor.command('Skillwright: Compare Skill');
  await editor.answer('Compare with a Git version', 'HEAD');
  await editor.page
    .locator('.monaco-dialog-box', { hasText: /Make 2 calls.*Touches a file.*runs twice.*HEAD/s })
    .waitFor();
  await editor.screenshot('side-effects-compare');
});

const MISTYPED = halve('entry.py', WRITING, 'timout: 5\n');

test('Restricted Mode checks skills and runs none', async ({ openEditor }) => {
  const editor = await openEditor({ files: MISTYPED, isTrusted: false });
  await editor.open('skills/halve_amount/manifest.yaml');
  await editor.page.locator('.squiggly-warning').first().waitFor();
  await editor.command("Skillwright: Run Skill's Examples");
  await editor.page.locator('.notification-toast', { hasText: 'trusted workspace' }).waitFor();
  await editor.screenshot('restricted-mode');
  assert.equal(existsSync(`${editor.folder}/written`), false);
});

test('Compare shows what changed and offers the version', async ({ openEditor }) => {
  const editor = await openEditor({ files: halve('entry.py', HALVE_IN_PYTHON) });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: editor.folder });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '-m', 'First');
  await editor.open('skills/halve_amount/entry.py', 2);
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.type('0');

  await editor.page.locator('.editor-actions').getByLabel("Run Skill's Examples").waitFor();
  await editor.command('Skillwright: Compare Skill');
  await editor.answer('Compare with a Git version', 'HEAD');
  await editor.page
    .locator('.monaco-diff-editor .view-line', { hasText: /halved:\s0\.2/ })
    .first()
    .waitFor();
  await editor.screenshot('compare');
  await editor.page.getByRole('button', { name: /^Set Version to/ }).click();
  await eventually(() => assert.match(editor.read('skills/halve_amount/manifest.yaml'), /version: (1\.1|2\.0)\.0/));
});
