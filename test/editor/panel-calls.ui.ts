import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { REPOSITORY } from './support/code-server';
import { writeFiles } from './support/files';
import { panelOf } from './support/panel';
import { DOUBLE } from './support/skills';
import { test, type Editor } from './support/ui';

const files = {
  ...DOUBLE,
  'skills/count_lines/manifest.yaml': `name: count_lines
version: 2.1.0
description: Counts the lines of a file. Use when asked how long a file is. Do not use for numbers.
parameters:
  source_path: { type: string, required: true, description: "From the user's message." }
`,
  'skills/count_lines/entry.py': `def execute_skill(parameters, context):
    path = parameters["source_path"]
    lines = len(open(path).readlines())
    return {"summary": f"{path} has {lines} lines", "twice": context["twice"](lines)}
`,
  'skills/write-haiku/SKILL.md': '---\nname: write-haiku\ndescription: Writes a haiku about a season.\n---\n',
  'skillwright.yaml': 'callbacks:\n  twice: double_amount\n',
  'data/poem.txt': 'one\ntwo\n',
};

let client: Client | undefined;
test.afterEach(() => client?.close());

async function startAgent({ folder, ownHome }: Editor) {
  const agent = (client = new Client({ name: 'agent', version: '1' }));
  const args = [`${REPOSITORY}/dist/cli.js`, 'serve'];
  await agent.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: folder, env: { SKILLWRIGHT_HOME: ownHome } }),
  );
  return async (question: string, name: string, parameters: object) => {
    await agent.callTool({ name: 'find_skills', arguments: { question } });
    await agent.callTool({ name: 'run_skill', arguments: { name, parameters, question } });
  };
}

test('a call made through the MCP server is saved from the panel as an example that passes', async ({ openEditor }) => {
  const editor = await openEditor({ files });
  await editor.open('skills/double_amount/manifest.yaml');
  const { page, button, field, row, tab, shows, hasIcon } = await panelOf(editor);
  await tab('Calls');
  await shows('No agent has called these skills yet.');
  const call = await startAgent(editor);
  await call('How long is the poem?', 'count_lines', { source_path: 'data/poem.txt' });
  await field('All skills (1)').check();
  await call('How long is the novel?', 'count_lines', { source_path: 'data/novel.txt' });
  await call('What is twice 21?', 'double_amount', { amount: 21 });
  await shows('twice 21');
  assert.match(await page.locator('tbody', { hasText: 'count_lines 2.1.0' }).innerText(), /2\s+50%/);

  await button(/twice 21/).click();
  await button('Replay').click();
  await shows('{"doubled":42}', page.getByRole('region', { name: 'Replay' }));
  await shows('The result is the same as in the log.');
  await editor.screenshotThemes('panel-calls', '.part.sidebar');
  await button('Save as Example').click();
  await shows('Saved. The example passed');

  await button(/the poem/).click();
  await button('Save as Example', row('the poem')).click();
  await shows('Saved. The example passed', row('the poem'));

  await button(/the novel/).click();
  writeFiles(editor.folder, { 'data/novel.txt': 'Once\n' });
  await button('Save as Example', row('the novel')).click();
  await shows('no longer does what the log says', row('the novel'));
  await shows('This differs from the log', row('the novel'));
  await button('Mark as Misrouted', row('the novel')).click();
  await editor.pick('double_amount');
  await button('Saved', row('the novel')).waitFor();

  await button('Edit in Try It', row('the poem')).click();
  assert.match(await field('Parameters as JSON').inputValue(), /data\/poem\.txt/);
  assert.equal(await field('Question').inputValue(), 'How long is the poem?');

  await tab('Examples');
  await shows('Must pick double_amount instead', row('the novel'));
  await button('Run All').click();
  await hasIcon(row('the poem'), 'Passed');
  await editor.open('skills/double_amount/manifest.yaml');
  await button('Run: What is twice 21?').click();
  await hasIcon(row('twice 21'), 'Passed');
});

test("a skill that is only read can be marked as misrouted, and no call takes a stranger's question", async ({
  openEditor,
}) => {
  const editor = await openEditor({ files });
  await editor.open('skills/write-haiku/SKILL.md');
  const { page, button, field, row, tab, hasIcon } = await panelOf(editor);
  await tab('Calls');
  await startAgent(editor);
  await client!.callTool({ name: 'find_skills', arguments: { question: 'Which season is a haiku from?' } });
  await client!.callTool({ name: 'read_skill', arguments: { name: 'write-haiku' } });
  await client!.callTool({ name: 'run_skill', arguments: { name: 'double_amount', parameters: { amount: 1 } } });
  await hasIcon(row('Which season'), 'Read');
  assert.equal(await page.locator('.row').count(), 1);
  await button(/Which season/).click();
  await button('Mark as Misrouted').click();
  await editor.pick('No skill');
  await button('Saved').waitFor();

  await field('All skills (2)').check();
  await row('double_amount').waitFor();
  assert.equal(await row('Which season').count(), 1);
});
