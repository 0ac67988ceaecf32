// Models that the editor provides, such as Copilot's.
import * as vscode from 'vscode';
import type { ChatRequest, ChatResponse } from '../../../server/src/protocol/routing';

const TIMEOUT_SECONDS = 120;

/** Ids are unique only within a vendor. */
export function nameOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

export async function findEditorModel(name: string): Promise<vscode.LanguageModelChat | undefined> {
  const [vendor, ...id] = name.split('/');
  return (await vscode.lm.selectChatModels({ vendor, id: id.join('/') }))[0];
}

/** A provider that hangs, or ignores the token, must not hold the run up for ever. */
export async function chatWith(
  model: vscode.LanguageModelChat,
  request: ChatRequest,
  token: vscode.CancellationToken,
): Promise<ChatResponse> {
  const cancellation = new vscode.CancellationTokenSource();
  const link = token.onCancellationRequested(() => cancellation.cancel());
  const timer = setTimeout(() => cancellation.cancel(), TIMEOUT_SECONDS * 1000);
  const givenUp = new Promise<never>((_resolve, reject) =>
    cancellation.token.onCancellationRequested(() =>
      reject(new Error(vscode.l10n.t('The model did not answer within {0} seconds.', TIMEOUT_SECONDS))),
    ),
  );
  try {
    return await Promise.race([givenUp, send(model, request, cancellation.token)]);
  } finally {
    clearTimeout(timer);
    link.dispose();
    cancellation.dispose();
  }
}

async function send(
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
