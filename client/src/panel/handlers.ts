import * as vscode from 'vscode';
import { SAVE_CALL, SAVE_EXAMPLES, SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import type { CallRecord } from '../../../server/src/protocol/calls';
import {
  CALL_FORM,
  ESTIMATES,
  RANK,
  RECENT_CALLS,
  SERVED_CALL,
  TRIGGER_REPORT,
  type ServedCall,
} from '../../../server/src/protocol/panel';
import { normalize } from '../../../server/src/protocol/paths';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target, TriedCall } from '../../../server/src/protocol/runner';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import { readAgentSettings } from '../agents/settings';
import { requestAndSave } from '../authoring/edits';
import { readModelSettings, writeModelSettings } from '../models/settings';
import { pathOf, reveal, uriOf } from '../paths';
import { acceptResult } from '../runs/accept';
import type { Services } from '../services';
import type { Skills } from '../skills';
import { abridge, type Handlers, type Params, type ShownResult, type Trial } from './api';
import { listRows } from './listing';

/** Up to here, estimates follow each edit. A skill with more examples shows those of its last run. */
const MOST_LIVE_ESTIMATES = 200;

/** Answers the page's requests, in the order of its tabs. */
export function panelHandlers(services: Services, onTrialChange: () => void): Handlers {
  const { server, skills, results, agentResults, runs } = services;
  const trials = new Map<string, { call: TriedCall; trial: Trial }>();

  function keep(call: TriedCall, trial: Trial): void {
    trials.set(call.folder, { call, trial });
    onTrialChange();
  }

  function targetOf({ folder, exampleId }: Params<'run'>): Target {
    return { folder: knownSkill(skills, folder).folder, exampleIds: exampleId === undefined ? undefined : [exampleId] };
  }

  return {
    async context() {
      const hasSkills = skills.known.length > 0 || (await skills.all()).length > 0;
      const skill = skills.active && { ...skills.active, examples: undefined };
      return { skill, hasSkills, isTrusted: vscode.workspace.isTrusted };
    },
    async reveal({ path, line }) {
      // A traceback is a skill's output, and may name any file.
      const file = normalize(path);
      if (!skills.around(file) && !vscode.workspace.getWorkspaceFolder(uriOf(file))) {
        throw new Error(vscode.l10n.t('{0} lies outside the workspace.', file));
      }
      await reveal({ path: file, line });
    },
    openSkill: ({ folder }) => reveal(knownSkill(skills, folder).place),
    async chooseSkill() {
      const chosen = await skills.askWhich();
      if (chosen) await reveal(chosen.place);
    },
    newSkill: () => vscode.commands.executeCommand('skillwright.newSkill'),
    openSamples: () => vscode.commands.executeCommand('skillwright.openSamples'),
    manageTrust: () => vscode.commands.executeCommand('workbench.trust.manage'),

    async list({ folder, ...query }) {
      const examples = skills.get(folder)?.examples ?? [];
      if (query.kind === 'agent') {
        const isRunning = (id?: string): boolean => agentResults.isRunning(folder, id);
        const verdicts = agentResults.verdictsOf(folder).filter(({ exampleId }) => !isRunning(exampleId));
        const listing = listRows(examples, verdicts, isRunning, query);
        const rows = listing.rows.map((row) => ({ ...row, step: agentResults.latestStep(folder, row.id) }));
        return abridge({ ...listing, rows });
      }
      const isLive = query.kind === 'trigger' && examples.length > 0 && examples.length <= MOST_LIVE_ESTIMATES;
      const shown = isLive ? await withLiveEstimates(services, folder) : results.of(folder);
      return abridge(listRows(examples, shown, (id) => results.isRunning(folder, id), query));
    },
    // Results reach the page through `list`, a page at a time.
    run: (selection) => void runs.start('test', [targetOf(selection)]),
    runWithModel: (selection) => void runs.start('model', [targetOf(selection)]),
    debug: (example) => void runs.start('debug', [targetOf(example)]),
    probe: (skill) => void runs.start('probe', [targetOf(skill)]),
    cancel: ({ folder }) => runs.cancel(folder),
    accept: ({ folder, exampleId }) => acceptResult(services, knownSkill(skills, folder).folder, exampleId),
    compare: (skill) => vscode.commands.executeCommand('skillwright.compare', targetOf(skill)),
    addExample: ({ folder }) =>
      vscode.commands.executeCommand('skillwright.addExample', uriOf(knownSkill(skills, folder).place.path)),

    runInAgent: (selection) => void runs.runInAgent([targetOf(selection)]),
    chooseAgent: () => vscode.commands.executeCommand('skillwright.chooseAgent'),
    agentOverview({ folder }) {
      const chosen = readAgentSettings().agents.map((agent) => ('name' in agent ? agent.name : agent.command));
      return { ...agentResults.overviewOf(folder), chosen };
    },
    agentRuns: async ({ folder, caseId }) => abridge(await agentResults.runsOf(folder, caseId)),
    async saveAgentRun(run) {
      const { folder } = knownSkill(skills, run.folder);
      const { examples = [], notes } = (await runs.draftExamples(run)) ?? {};
      const isWritten = examples.length === 0 || (await requestAndSave(server, SAVE_EXAMPLES, { folder, examples }));
      return isWritten ? notes : undefined;
    },

    form: (skill) => server.request(CALL_FORM, skill),
    trial: ({ folder }) => abridge(trials.get(folder)?.trial ?? { isRunning: false }),
    async pickFiles({ folder }) {
      const picked = await vscode.window.showOpenDialog({
        defaultUri: uriOf(knownSkill(skills, folder).folder),
        canSelectMany: true,
        openLabel: vscode.l10n.t('Attach'),
      });
      return picked?.map(pathOf) ?? [];
    },
    async tryCall(call) {
      if (trials.get(knownSkill(skills, call.folder).folder)?.trial.isRunning) return;
      keep(call, { isRunning: true });
      keep(call, { isRunning: false, report: await runs.tryCall(call) });
    },
    tryQuestion: ({ folder, question, files }) =>
      void runs.runInAgent([targetOf({ folder })], { tried: { question: question.trim(), files } }),
    // Saves the call as it ran and its whole result, whatever the page shows by then.
    async saveTrial({ folder, question }) {
      const { call, trial } = trials.get(folder) ?? {};
      if (!call || !trial?.report || trial.isSaved) return;
      trial.isSaved = await requestAndSave(server, SAVE_CALL, { ...call, question, report: trial.report });
      onTrialChange();
    },

    rank: (params) => server.request(RANK, params),
    report: (params) => server.request(TRIGGER_REPORT, params),
    saveQuestion: (params) => requestAndSave(server, SAVE_QUESTION, params),
    chooseModel: () => vscode.commands.executeCommand('skillwright.chooseModel'),
    modelSettings() {
      const { name, repeats, contextPressure } = readModelSettings();
      return { name, repeats, contextPressure };
    },
    setModelSettings: writeModelSettings,

    calls: (params) => server.request(RECENT_CALLS, params),
    servedCall: async ({ id }) => (await servedCall(services, id)).call,
    async replay({ id }) {
      const report = await runs.tryCall((await replayableCall(services, id)).call);
      return report && abridge(report);
    },
    async saveServedCall({ id }) {
      const { record, call } = await replayableCall(services, id);
      const logged = {
        outcome: 'returned' as const,
        result: record.result,
        folder: record.workspace,
        time: record.time,
      };
      // An example names its files differently, and a result often repeats those names.
      const needsReplay = call.files.length > 0 || record.result === undefined;
      const report = needsReplay ? await runs.tryCall(call) : logged;
      return report !== undefined && requestAndSave(server, SAVE_CALL, { ...call, question: record.question, report });
    },
    async markMisrouted({ id }) {
      const { record } = await servedCall(services, id);
      const prompt = vscode.l10n.t('The agent did not pass on the question. What did the user ask?');
      const question = record.question ?? (await vscode.window.showInputBox({ prompt }));
      const right = question ? await pickRightSkill(skills, record) : undefined;
      if (!question || !right) return false;
      return requestAndSave(server, SAVE_QUESTION, {
        folder: record.folder,
        question,
        shouldTrigger: false,
        instead: right.name,
      });
    },
  };
}

/** The page may name only folders that the language server has reported as skills. */
function knownSkill(skills: Skills, folder: string): SkillSummary {
  const skill = skills.get(folder);
  if (!skill) throw new Error(vscode.l10n.t('There is no longer a skill in {0}.', folder));
  return skill;
}

/** A model's verdict outranks an estimate. */
async function withLiveEstimates({ server, results }: Services, folder: string): Promise<ShownResult[]> {
  const estimates = await server.request<TestResult[]>(ESTIMATES, { folder });
  return [
    ...estimates.map((estimate) => ({ ...estimate, isStale: false })),
    ...results.of(folder).filter((result) => 'chain' in result),
  ];
}

function servedCall({ server }: Services, id: string): Promise<ServedCall> {
  return server.request(SERVED_CALL, { id });
}

async function replayableCall(services: Services, id: string): Promise<ServedCall> {
  const served = await servedCall(services, id);
  knownSkill(services.skills, served.record.folder);
  if (served.record.isExact) return served;
  throw new Error(vscode.l10n.t('The log masked or cut these parameters. Complete them in Try It.'));
}

/** The call's other candidates come first. */
async function pickRightSkill(skills: Skills, record: CallRecord): Promise<{ name?: string } | undefined> {
  const { libraryRoot } = knownSkill(skills, record.folder);
  const neighbours = (await skills.all()).filter((skill) => skill.libraryRoot === libraryRoot).map(({ name }) => name);
  const candidates = record.candidates.map(({ skill }) => skill).filter((name) => neighbours.includes(name));
  const names = [...new Set([...candidates, ...neighbours])].filter((name) => name !== record.skill);
  const items: (vscode.QuickPickItem & { name?: string })[] = [
    { label: vscode.l10n.t('No skill') },
    ...names.map((name) => ({ label: name, name })),
  ];
  return vscode.window.showQuickPick(items, { placeHolder: vscode.l10n.t('Which skill should have been picked?') });
}
