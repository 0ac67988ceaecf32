import * as vscode from 'vscode';
import { SAVE_EXAMPLES, SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import type { CallRecord } from '../../../server/src/protocol/calls';
import { ESTIMATES, RANK, RECENT_CALLS, SERVED_CALL } from '../../../server/src/protocol/panel';
import { isInside, normalize } from '../../../server/src/protocol/paths';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target } from '../../../server/src/protocol/runner';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import { CALL_FORM, SCRIPT_FORM } from '../../../server/src/protocol/trials';
import { readAgentSettings } from '../agents/settings';
import { requestAndSave } from '../authoring/edits';
import { readEmbeddingsModel, readModelSettings, writeModelSettings } from '../models/settings';
import { pathOf, reveal, uriOf } from '../paths';
import { acceptResults } from '../runs/accept';
import type { RunMode } from '../runs/store';
import type { Services } from '../services';
import type { Skills } from '../skills';
import { abridge, type Handlers, type PanelContext, type Params, type ShownResult } from './api';
import { listRows } from './listing';
import type { Trials } from './trials';

/** Up to here, estimates follow each edit. A skill with more examples shows those of its last run. */
const MOST_LIVE_ESTIMATES = 200;

/** Answers the page's requests, in the order of its tabs. */
export function panelHandlers(services: Services, trials: Trials): Omit<Handlers, 'takeTab'> {
  const { server, skills, results, agentResults, runs, review } = services;

  function targetOf({ folder, exampleId }: Params<'run'>): Target {
    return { folder: knownSkill(skills, folder).folder, exampleIds: exampleId === undefined ? undefined : [exampleId] };
  }

  async function replay(id: string): Promise<CallRecord> {
    const record = await server.request<CallRecord>(SERVED_CALL, { id });
    const { folder, parameters, workspace, outcome, result, isExact } = record;
    if (!isExact) throw new Error(vscode.l10n.t('The log masked or cut these parameters. Complete them in Try It.'));
    await trials.run(id, {
      folder: knownSkill(skills, folder).folder,
      parameters,
      logged: { workspace, outcome, result },
    });
    return record;
  }

  /** The answer comes when the run ends. Its results reach the page through `list`, a page at a time. */
  function starting(mode: RunMode): (selection: Params<'run'>) => Promise<void> {
    return async (selection) => void (await runs.start(mode, [targetOf(selection)]));
  }

  return {
    async context() {
      const hasSkills = skills.known.length > 0 || (await skills.all()).length > 0;
      const skill = skills.active && { ...skills.active, examples: undefined };
      return {
        skill,
        hasSkills,
        isTrusted: vscode.workspace.isTrusted,
        activity: skill && runs.activityOf(skill.folder),
        review: review.title,
        nextStep: skill && nextStepIn(skill.folder),
      };
    },
    async reveal({ path, line }) {
      // A traceback is a skill's output, and may name any file.
      const file = normalize(path);
      if (skills.around(file).length === 0 && !vscode.workspace.getWorkspaceFolder(uriOf(file))) {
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
    run: starting('test'),
    runWithModel: starting('model'),
    debug: starting('debug'),
    probe: starting('probe'),
    clearProbes: ({ folder }) => results.clearProbes(folder),
    cancel: ({ folder }) => runs.cancel(folder),
    accept: (selection) => acceptResults(services, selection.folder, targetOf(selection).exampleIds),
    answerReview: ({ isAccepted }) => review.answer(isAccepted),
    compare: (skill) => vscode.commands.executeCommand('skillwright.compare', targetOf(skill)),
    addExample: ({ folder }) =>
      vscode.commands.executeCommand('skillwright.addExample', uriOf(knownSkill(skills, folder).place.path)),

    runInAgent: (selection) => runs.runInAgent([targetOf(selection)]),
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
    scriptForm: async (script) => ({ entry: script.entry, form: await server.request(SCRIPT_FORM, script) }),
    trial: ({ slot }) => abridge(trials.of(slot)),
    openTrialFile: ({ slot, name }) => trials.openFile(slot, name),
    declarePackages: ({ slot }) => trials.declarePackages(slot),
    async pickFiles({ folder }) {
      const picked = await vscode.window.showOpenDialog({
        defaultUri: uriOf(knownSkill(skills, folder).folder),
        canSelectMany: true,
        openLabel: vscode.l10n.t('Attach'),
      });
      return picked?.map(pathOf) ?? [];
    },
    tryCall: (call) => trials.run(knownSkill(skills, call.folder).folder, call),
    tryQuestion: ({ folder, question, files }) =>
      runs.runInAgent([targetOf({ folder })], { tried: { question: question.trim(), files } }),
    saveTrial: ({ slot, question }) => trials.save(slot, { question }),

    rank: (params) => server.request(RANK, { ...params, embeddings: readEmbeddingsModel() }),
    showReport: () => vscode.commands.executeCommand('skillwright.showReport'),
    saveQuestion: (params) => requestAndSave(server, SAVE_QUESTION, params),
    chooseModel: () => vscode.commands.executeCommand('skillwright.chooseModel'),
    setApiKey: () => vscode.commands.executeCommand('skillwright.setApiKey'),
    modelSettings() {
      const { name, endpoint, repeats, contextPressure } = readModelSettings();
      return { name, hasEndpoint: endpoint !== '', repeats, contextPressure };
    },
    setModelSettings: writeModelSettings,

    calls: (params) => server.request(RECENT_CALLS, params),
    replay: async ({ id }) => void (await replay(id)),
    saveServedCall: async ({ id }) => trials.save(id, { question: (await replay(id)).question, isAsLogged: true }),
    async markMisrouted({ id }) {
      const record = await server.request<CallRecord>(SERVED_CALL, { id });
      const prompt = vscode.l10n.t('The agent did not pass on the question. What did the user ask?');
      const question = record.question ?? (await vscode.window.showInputBox({ prompt }));
      const right = question ? await pickRightSkill(skills, record) : undefined;
      if (!question || !right) return false;
      const antiExample = { folder: record.folder, question, shouldTrigger: false, instead: right.name };
      return requestAndSave(server, SAVE_QUESTION, antiExample);
    },
  };
}

/** The page may name only folders that the language server has reported as skills. */
function knownSkill(skills: Skills, folder: string): SkillSummary {
  const skill = skills.get(folder);
  if (!skill) throw new Error(vscode.l10n.t('There is no longer a skill in {0}.', folder));
  return skill;
}

/** The first template leftover: in the instructions, then the parameters, the code, and the examples that test it. */
function nextStepIn(folder: string): PanelContext['nextStep'] {
  const stageOf = (path: string): number =>
    [/\/SKILL\.md$/, /\/manifest\.ya?ml$/, /\.\w*(py|[jt]s)$/, /./].findIndex((name) => name.test(path));
  const steps = vscode.languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme === 'file' && isInside(pathOf(uri), folder))
    .flatMap(([uri, diagnostics]) =>
      diagnostics
        .filter(({ code }) => typeof code === 'object' && code.value === 'template-leftover')
        .map(({ message, range }) => ({ message, place: { path: pathOf(uri), line: range.start.line } })),
    )
    .sort((a, b) => stageOf(a.place.path) - stageOf(b.place.path) || a.place.line - b.place.line);
  return steps[0] && { ...steps[0], left: steps.length };
}

/** A model's verdict outranks an estimate. */
async function withLiveEstimates({ server, results }: Services, folder: string): Promise<ShownResult[]> {
  const estimates = await server.request<TestResult[]>(ESTIMATES, { folder });
  return [
    ...estimates.map((estimate) => ({ ...estimate, isStale: false })),
    ...results.of(folder).filter((result) => 'chain' in result),
  ];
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
