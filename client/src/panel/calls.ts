import * as vscode from 'vscode';
import { SAVE_CALL, SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import type { CallRecord } from '../../../server/src/protocol/calls';
import { RECENT_CALLS, SERVED_CALL, type ServedCall } from '../../../server/src/protocol/panel';
import { requestAndSave } from '../authoring/edits';
import type { Services } from '../services';
import type { Skills } from '../skills';
import { abridge } from './abridge';
import type { Handlers } from './api';
import { knownSkill } from './navigation';

type Names = 'calls' | 'servedCall' | 'replay' | 'saveServedCall' | 'markMisrouted';

export function callHandlers({ server, skills, runs }: Services): Handlers<Names> {
  const find = (id: string): Promise<ServedCall> => server.request(SERVED_CALL, { id });

  async function findExact(id: string): Promise<ServedCall> {
    const served = await find(id);
    knownSkill(skills, served.record.folder);
    if (served.record.isExact) return served;
    throw new Error(vscode.l10n.t('The log masked or cut these parameters. Complete them in Try It.'));
  }

  return {
    calls: (params) => server.request(RECENT_CALLS, params),
    servedCall: async ({ id }) => (await find(id)).call,
    async replay({ id }) {
      const report = await runs.tryCall((await findExact(id)).call);
      return report && abridge(report);
    },
    async saveServedCall({ id }) {
      const { record, call } = await findExact(id);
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
      const { record } = await find(id);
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
