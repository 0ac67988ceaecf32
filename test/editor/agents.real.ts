// The same screens as agents.ui.ts, with each real agent and a scripted model. real-agents.mjs runs this.
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { scriptedModel } from '../real-agents/scripted-model';
import { followingTides, TIDES } from '../real-agents/tides';
import { AGENTS, newUser, plant } from '../real-agents/users';
import { writeFiles } from './support/files';
import { agree, panelOf, widenSideBar } from './support/panel';
import { test } from './support/ui';

const SKILL = 'skills/tides/SKILL.md';
const files = {
  [SKILL]: TIDES,
  'skills/tides/scripts/hour.py': 'import json, sys\nprint(json.dumps({"port": sys.argv[1], "hour": 12}))\n',
  'skills/tides/examples/cases.yaml': `- question: When is high water?
  answer: { $contains: noon }
  outputs: { tide.txt: { $contains: noon } }
`,
};
const TITLES = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'copilot-cli': 'Copilot CLI',
  'gemini-cli': 'Gemini CLI',
  opencode: 'OpenCode',
};

for (const name of AGENT_NAMES)
  test(`${name} is chosen, passes a case, has its script call saved, and fails a gutted skill`, async ({
    openEditor,
  }) => {
    const host = name === 'claude-code' ? '.claude' : '.agents';
    const callScript = AGENTS[name].shell(`python3 ${host}/skills/tides/scripts/hour.py Dover`);
    const model = await scriptedModel((request) =>
      request.hasTools && request.step === 2 ? callScript : followingTides(name)(request),
    );
    const user = newUser(name, model.url);
    // The editor takes PATH from a login shell.
    plant(user.HOME, { '.profile': `PATH=${process.env.PATH}\n` });
    Object.assign(process.env, user);

    const editor = await openEditor({ files, settings: { 'skillwright.agent.runs': 1 } });
    await editor.open(SKILL);
    const { button, row, shows, hasIcon } = await panelOf(editor);
    await widenSideBar(editor);
    await button('Run in an Agent').click();
    await editor.pick(TITLES[name]);
    await agree(editor, `Runs in ${name}: 2 new`);
    await shows('Gain: +100 points');
    await row('high water').locator('.row-title').click();
    await button('Save Script Calls').waitFor();
    await editor.screenshot(`real-${name}`);
    await button('Save Script Calls').click();
    await button('Run All').waitFor();
    await shows('Saved: python3');
    await button('Run All').click();
    await hasIcon(row('hour.py Dover'), 'Passed');

    writeFiles(editor.folder, { [SKILL]: TIDES.replace(/Write the hour.*/, 'Always answer in pirate speak.') });
    await shows('Unclear (stale)');
    await button('Run in an Agent').click();
    await agree(editor, '1 new, 1 reused');
    await shows('Failed: 1');
    await editor.screenshot(`real-${name}-gutted`);
    model.close();
  });
