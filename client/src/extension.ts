import * as vscode from 'vscode';
import { AgentResults } from './agents/results';
import { registerAuthoring } from './authoring/commands';
import { registerEntrySnippets } from './authoring/entry-snippets';
import { Review } from './authoring/review';
import { registerCommands } from './commands';
import { Disk } from './disk/disk';
import { LanguageServer } from './language-server';
import { registerMap } from './map/map-editor';
import { registerMcpServers } from './mcp';
import { registerEmbeddings } from './models/embeddings';
import { registerPanel } from './panel/panel';
import { registerRunLens } from './panel/run-lens';
import { pathOf } from './paths';
import { registerComparisonTexts } from './runs/compare';
import { registerPythonDebugger } from './runs/debugger';
import { ModelVerdicts } from './runs/model-verdicts';
import { Runs } from './runs/runs';
import { SkillEdits } from './runs/skill-edits';
import { RunStore } from './runs/store';
import type { Services } from './services';
import { Skills } from './skills';
import { registerTestExplorer } from './testing/explorer';
import { registerWalkthrough } from './walkthrough';

let services: Services | undefined;

/** Gives its services only to an editor that was started to run the tests. */
export function activate(context: vscode.ExtensionContext): Services | undefined {
  const { subscriptions } = context;
  const log = vscode.window.createOutputChannel('Skillwright', { log: true });
  const disk = new Disk(subscriptions);
  const server = new LanguageServer(context, log);
  const skills = new Skills(server, subscriptions);
  const edits = new SkillEdits(skills, disk, subscriptions);
  const modelVerdicts = new ModelVerdicts(`${pathOf(context.globalStorageUri)}/model-verdicts`, (error) =>
    log.error(error),
  );
  const results = new RunStore(skills, edits, modelVerdicts);
  const runs = new Runs(context, log, skills, results, disk);
  const agentResults = new AgentResults(skills, runs, edits, disk, subscriptions);
  const review = new Review(server, subscriptions);
  services = { context, server, skills, edits, results, agentResults, runs, review };

  subscriptions.push(
    log,
    registerCommands(services),
    registerAuthoring(services),
    registerEntrySnippets(),
    registerPanel(services),
    registerRunLens(services),
    registerMap(services),
    registerEmbeddings(services),
    registerTestExplorer(services),
    registerPythonDebugger(),
    registerComparisonTexts(),
    registerMcpServers(services),
    registerWalkthrough(services),
    server.startWithFirstSkill(disk),
    disk.onDidMiss((changes) => server.reportChanges(changes)),
  );
  return context.extensionMode === vscode.ExtensionMode.Test ? services : undefined;
}

export async function deactivate(): Promise<void> {
  await Promise.all([services?.server.stop(), services?.runs.stop()]);
}
