import assert from 'node:assert/strict';
import { join } from 'pathe';
import { REPOSITORY } from './support/code-server';
import { writeFiles } from './support/files';
import { agree, panelOf, widenSideBar } from './support/panel';
import { eventually, test } from './support/ui';

const SKILL = 'skills/pack-list/SKILL.md';
const skillFile = (body: string) =>
  `---\nname: pack-list\ndescription: Writes a packing list for a walk. Use when asked about packing.\n---\n${body}\n`;
const BODY = '[[write list.md - Water, 2 litres\\n- Map]] [[say I wrote list.md. Take <b>water</b> and a map.]]';
const files = {
  [SKILL]: skillFile(BODY),
  'skills/pack-list/examples/walks.yaml': `- question: Write my packing list for a day hike
  answer: { $contains: list.md }
  outputs: { list.md: { $contains: Water } }
  commands: { $not: { $contains: { $regex: ^curl } } }
- question: Help with packing for the night
  answer: { $contains: tent }
- question: Which way is it round the lake?
  trigger: false
`,
  'skills/pack-list/evals/evals.json': JSON.stringify([{ query: 'Start my packing', should_trigger: true }]),
};
const settings = {
  'skillwright.agent.command': `node ${join(REPOSITORY, 'test/support/fake-agent.mjs')}`,
  'skillwright.agent.runs': 2,
};

test('a skill with no code runs in an agent, and its results outlast the window until it is edited', async ({
  openEditor,
}) => {
  const editor = await openEditor({ files, settings });
  await editor.open(SKILL);
  const { page, button, row, tab, shows, hasIcon } = await panelOf(editor);
  await button('Run in an Agent').click();
  await editor.page.locator('.monaco-dialog-box').waitFor();
  await editor.screenshot('agent-question');
  await agree(editor, '12 new, 0 reused');
  await shows('Passed: 3');
  await button('Run in an Agent').waitFor();
  await shows('Gain: +50 points');
  await button('Checks that pass without the skill (1)').waitFor();
  await hasIcon(row('for the night').getByRole('region', { name: 'With the skill' }), 'Failed');
  await editor.screenshot('agent-narrow', '.part.sidebar');

  await widenSideBar(editor);
  await row('for the night').locator('.row-title').click();
  await row('day hike').locator('.row-title').click();
  const arm = (name: string) => row('day hike').getByRole('region', { name });
  await shows('Take <b>water</b> and a map.', arm('With the skill'));
  await button('list.md', arm('With the skill')).click();
  await shows('No skill', arm('Without the skill'));
  await editor.screenshotThemes('agent-wide', '.part.sidebar');

  await tab('Calls');
  await editor.command("Skillwright: Run Skill's Examples");
  const offline = page.getByRole('region', { name: 'Examples' });
  await shows('Needs an agent', offline);
  await button(/day hike.*Needs an agent/, offline).click();
  await button('Go to the example', offline).waitFor();
  assert.equal(await button('Debug', offline).count(), 0);
  const second = await editor.secondWindow();
  await second.open(SKILL);
  const secondPanel = await panelOf(second);
  // A window starts on the tab that the editor last stored, which may be an earlier one.
  await secondPanel.tab('Examples');
  await secondPanel.shows('Passed: 3');
  assert.equal(await secondPanel.page.getByText(/stale/i).count(), 0);
  await second.page.close();

  const address = editor.page.url();
  await editor.page.goto('about:blank');
  writeFiles(editor.folder, { [SKILL]: skillFile('Always answer in pirate speak.') });
  await editor.page.goto(address);
  await editor.open(SKILL);
  await editor.panel();
  await tab('Examples');
  await shows('Unclear (stale)');
  await button('Run in an Agent').click();
  await agree(editor, '8 new, 4 reused');
  await shows('Failed: 2');
});

test('Test Explorer runs the cases in an agent, and a cancel erases no verdict', async ({ openEditor }) => {
  const editor = await openEditor({ files, settings: { ...settings, 'skillwright.agent.runs': 1 } });
  const item = (label: RegExp) => editor.page.locator('.test-explorer').getByRole('treeitem', { name: label });
  await editor.open(SKILL);
  const showTests = () => editor.page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await showTests();
  await item(/library|skills/)
    .locator('.monaco-tl-twistie')
    .click({ modifiers: ['Alt'] });
  await item(/pack-list/).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: /Execute Using Profile/ }).hover();
  await editor.page.keyboard.press('Enter');
  await editor.pick('Run in an Agent');
  await agree(editor, '6 new');
  await item(/for the night · failed in an agent \(Failed\)/).waitFor();
  await item(/Start my packing · passed in an agent \(Passed\)/).waitFor();

  await editor.command('Test: Run All Tests');
  writeFiles(editor.folder, { [SKILL]: skillFile('[[run echo Looking at the forecast]] [[hang]]') });
  await item(/day hike · passed in an agent \(stale\) \(Passed\)/).waitFor();
  const { button, row, shows } = await panelOf(editor);
  await button('Run in an Agent').click();
  await agree(editor, '4 new, 2 reused');
  await shows('echo Looking at the forecast', row('day hike').getByRole('region', { name: 'With the skill' }));
  await editor.screenshot('agent-live', '.part.sidebar');
  await button('Cancel').click();
  await shows('Cancelled.');
  await button('Run in an Agent').waitFor();
  await shows('Stale: edited since this run');
  await shows('Failed: 1');
  await showTests();
  await item(/day hike · passed in an agent \(stale\) \(Passed\)/).waitFor();
  await editor.screenshot('agent-explorer');
});

test('a question tried in an agent is saved, with a script call that then passes offline', async ({ openEditor }) => {
  const script = 'python3 .agents/skills/pack-list/scripts/weigh.py kit.txt';
  const editor = await openEditor({
    settings,
    files: {
      [SKILL]: skillFile(`[[run ${script}]] [[run ${script} | wc -c]] ${BODY}`),
      'skills/pack-list/scripts/weigh.py':
        'import json, sys\nprint(json.dumps({"items": len(open(sys.argv[1]).readlines())}))\n',
      'skills/pack-list/kit.txt': 'map\nwater\n',
    },
  });
  await editor.open(SKILL);
  const { page, button, field, tab, shows } = await panelOf(editor);
  await tab('Try It');
  await field('Question').fill('Check my packing in kit.txt');
  await button('Attach Files…').click();
  await editor.pick('kit.txt');
  await button('Remove kit.txt').waitFor();
  await button('Run in an Agent').click();
  await agree(editor, '2 new');
  await shows('I do not know.', page.getByRole('region', { name: 'Without the skill' }));
  await button('Save as Example').click();
  await shows('Saved: Check my packing');
  await shows('It needs a shell');
  await eventually(() => assert.match(editor.read('skills/pack-list/examples/examples.yaml'), /items: 2/));
  assert.equal(await page.getByRole('img', { name: 'Passed' }).count(), 0);
  await widenSideBar(editor);
  await editor.screenshot('agent-try');

  await tab('Examples');
  await button('Run All').click();
  await shows('Passed: 1');
  await editor.screenshot('agent-saved', '.part.sidebar');
});
