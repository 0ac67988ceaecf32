import * as vscode from 'vscode';
import { SAVE_CALL, SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import { CALL_FORM, ESTIMATES, RANK, TRIGGER_REPORT } from '../../../server/src/protocol/panel';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target, TriedCall } from '../../../server/src/protocol/runner';
import { requestAndSave } from '../authoring/edits';
import { readModelSettings, writeModelSettings } from '../models/settings';
import { pathOf, uriOf } from '../paths';
import type { Services } from '../services';
import { abridge } from './abridge';
import type { Handlers, Params, ShownResult, Trial } from './api';
import { listRows } from './listing';
import { knownSkill } from './navigation';

type ExampleRequests =
  'list' | 'run' | 'runWithModel' | 'debug' | 'accept' | 'probe' | 'compare' | 'cancel' | 'addExample';

/** Up to here, estimates follow each edit. A skill with more examples shows those of its last run. */
const MOST_LIVE_ESTIMATES = 200;

export function exampleHandlers({ server, skills, results, runs }: Services): Handlers<ExampleRequests> {
  function targetOf({ folder, exampleId }: Params<'run'>): Target {
    return { folder: knownSkill(skills, folder).folder, exampleIds: exampleId === undefined ? undefined : [exampleId] };
  }

  /** A model's verdict outranks an estimate. */
  async function withLiveEstimates(folder: string): Promise<ShownResult[]> {
    const estimates = await server.request<TestResult[]>(ESTIMATES, { folder });
    return [
      ...estimates.map((estimate) => ({ ...estimate, isStale: false })),
      ...results.of(folder).filter((result) => 'chain' in result),
    ];
  }

  return {
    async list({ folder, ...query }) {
      const examples = skills.get(folder)?.examples ?? [];
      const isLive = query.kind === 'trigger' && examples.length > 0 && examples.length <= MOST_LIVE_ESTIMATES;
      const shown = isLive ? await withLiveEstimates(folder) : results.of(folder);
      return abridge(listRows(examples, shown, (id) => results.isRunning(folder, id), query));
    },
    // Results reach the page through `list`, a page at a time.
    run: (selection) => void runs.start('test', [targetOf(selection)]),
    runWithModel: (selection) => void runs.start('model', [targetOf(selection)]),
    debug: (example) => void runs.start('debug', [targetOf(example)]),
    probe: (skill) => void runs.start('probe', [targetOf(skill)]),
    cancel: ({ folder }) => runs.cancel(folder),
    accept: (example) =>
      vscode.commands.executeCommand('skillwright.acceptResult', { ...example, folder: targetOf(example).folder }),
    compare: (skill) => vscode.commands.executeCommand('skillwright.compare', targetOf(skill)),
    addExample: ({ folder }) =>
      vscode.commands.executeCommand('skillwright.addExample', uriOf(knownSkill(skills, folder).place.path)),
  };
}

type TrialRequests = 'form' | 'trial' | 'pickFiles' | 'tryCall' | 'saveTrial';

/** "Try It". What is saved is the call as it ran and its whole result, whatever the page shows by then. */
export function trialHandlers({ server, skills, runs }: Services, onChange: () => void): Handlers<TrialRequests> {
  const trials = new Map<string, { call: TriedCall; trial: Trial }>();

  function keep(call: TriedCall, trial: Trial): void {
    trials.set(call.folder, { call, trial });
    onChange();
  }

  return {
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
    async saveTrial({ folder, question }) {
      const { call, trial } = trials.get(folder) ?? {};
      if (!call || !trial?.report || trial.isSaved) return;
      trial.isSaved = await requestAndSave(server, SAVE_CALL, { ...call, question, report: trial.report });
      onChange();
    },
  };
}

type TriggerRequests = 'rank' | 'report' | 'saveQuestion' | 'chooseModel' | 'modelSettings' | 'setModelSettings';

export function triggerHandlers({ server }: Services): Handlers<TriggerRequests> {
  return {
    rank: (params) => server.request(RANK, params),
    report: (params) => server.request(TRIGGER_REPORT, params),
    saveQuestion: (params) => requestAndSave(server, SAVE_QUESTION, params),
    chooseModel: () => vscode.commands.executeCommand('skillwright.chooseModel'),
    modelSettings() {
      const { name, repeats, contextPressure } = readModelSettings();
      return { name, repeats, contextPressure };
    },
    setModelSettings: writeModelSettings,
  };
}
