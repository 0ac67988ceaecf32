import * as vscode from 'vscode';
import type { ChatRequest, ChatResponse } from '../../../server/src/protocol/routing';

/** Ids are unique only within a vendor. */
export function nameOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

export async function findEditorModel(name: string): Promise<vscode.LanguageModelChat | undefined> {
  const [vendor, ...id] = name.split('/');
  return (await vscode.lm.selectChatModels({ vendor, id: id.join('/') }))[0];
}

export async function chatWith(
  model: vscode.LanguageModelChat,
  request: ChatRequest,
  token: vscode.CancellationToken,
): Promise<ChatResponse> {
  // The language model API has no system role.
  const messages = request.messages.map(({ role, text }) =>
    role === 'assistant' ? vscode.LanguageModelChatMessage.Assistant(text) : vscode.LanguageModelChatMessage.User(text),
  );
  const justification = vscode.l10n.t(
    "Skillwright asks the model your examples' questions, to see which skill it picks.",
  );
  const response = await model.sendRequest(messages, { justification }, token);
  let text = '';
  for await (const fragment of response.text) text += fragment;
  return { text };
}
