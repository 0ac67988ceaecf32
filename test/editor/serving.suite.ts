import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { panelHandlers } from '../../client/src/panel/handlers';
import { Trials } from '../../client/src/panel/trials';
import { eventually, library, test } from './support/host';
import { DOUBLE } from './support/skills';

async function callTool(name: string, input: object) {
  const tool = vscode.lm.tools.find((each) => each.name.startsWith('mcp_skillwright') && each.name.endsWith(name));
  assert.ok(tool, `no tool ${name}`);
  const { content } = await vscode.lm.invokeTool(tool.name, { input, toolInvocationToken: undefined });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

test("lets VS Code's MCP client find, read and run a skill, and the panel save that call", async (services) => {
  const root = await library(DOUBLE);
  await eventually(async () => {
    await vscode.commands.executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
    return vscode.lm.tools.some(({ name }) => name.endsWith('find_skills'));
  });
  assert.match(await callTool('find_skills', { question: 'What is twice 21?' }), /double_amount/);
  assert.match(await callTool('read_skill', { name: 'double_amount' }), /The amount, such as 4/);
  const answer = JSON.parse(await callTool('run_skill', { name: 'double_amount', parameters: { amount: 21 } }));
  assert.deepEqual([answer.success, answer.data], [true, { doubled: 42 }]);

  const trials = new Trials(services);
  const panel = panelHandlers(services, trials);
  const { calls } = await panel.calls({ limit: 1 });
  await panel.saveServedCall({ id: calls[0]!.id });
  assert.deepEqual(trials.of(calls[0]!.id).saved, { omissions: [] });
  const results = await services.runs.start('test', [{ folder: `${root}/skills/double_amount` }]);
  const saved = results.find(({ kind, example }) => kind === 'run' && example === 'What is twice 21?');
  assert.equal(saved?.status, 'passed');
});
