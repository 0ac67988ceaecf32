import * as vscode from 'vscode';
import { SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import { RANK, TRIGGER_REPORT } from '../../../server/src/protocol/panel';
import { requestAndSave } from '../authoring/edits';
import { readModelSettings, writeModelSettings } from '../models/settings';
import type { Services } from '../services';
import type { Handlers } from './api';

type Names = 'rank' | 'report' | 'saveQuestion' | 'chooseModel' | 'modelSettings' | 'setModelSettings';

export function triggerHandlers({ server }: Services): Handlers<Names> {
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
