import * as vscode from 'vscode';
import { SAVE_CALL } from '../../../server/src/protocol/authoring';
import { CALL_FORM } from '../../../server/src/protocol/panel';
import type { TriedCall } from '../../../server/src/protocol/runner';
import { requestAndSave } from '../authoring/edits';
import { pathOf, uriOf } from '../paths';
import type { Services } from '../services';
import { abridge } from './abridge';
import type { Handlers, Trial } from './api';
import { knownSkill } from './navigation';

type Names = 'form' | 'trial' | 'pickFiles' | 'tryCall' | 'saveTrial';

/** "Try It". What is saved is the call as it ran and its whole result, whatever the page shows by then. */
export function trialHandlers({ server, skills, runs }: Services, onChange: () => void): Handlers<Names> {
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
