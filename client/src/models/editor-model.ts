// Models that the editor provides, such as Copilot's.
import * as vscode from 'vscode';
import type { ChatRequest, ChatResponse } from '../../../server/src/protocol/routing';

const TIMEOUT_SECONDS = 120;
const MOST_TIMEOUTS = 3;

/** One run's use of a model. Once its use is refused, or it keeps hanging, nothing more is sent. */
export class EditorModel {
  private first?: Promise<ChatResponse>;
  private timeouts = 0;
  private stoppedBy?: unknown;

  constructor(private readonly model: vscode.LanguageModelChat) {}

  async chat(request: ChatRequest, token: vscode.CancellationToken): Promise<ChatResponse> {
    // The first request may bring up the editor's consent dialog, so the others wait for it.
    if (!this.first) return (this.first = this.sendInTime(request, token));
    await Promise.allSettled([this.first]);
    if (this.stoppedBy) throw this.stoppedBy;
    return this.sendInTime(request, token);
  }

  /** A provider that hangs, or ignores the token, must not hold the run up for ever. */
  private async sendInTime(request: ChatRequest, token: vscode.CancellationToken): Promise<ChatResponse> {
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    const cancellation = new vscode.CancellationTokenSource();
    const link = token.onCancellationRequested(() => cancellation.cancel());
    const timer = setTimeout(() => cancellation.cancel(), TIMEOUT_SECONDS * 1000);
    const timeout = new Error(vscode.l10n.t('The model did not answer within {0} seconds.', TIMEOUT_SECONDS));
    const givenUp = new Promise<never>((_resolve, reject) =>
      cancellation.token.onCancellationRequested(() => reject(timeout)),
    );
    try {
      const response = await Promise.race([givenUp, send(this.model, request, cancellation.token)]);
      this.timeouts = 0;
      return response;
    } catch (error) {
      const isRefused = (error as vscode.LanguageModelError).code === 'NoPermissions';
      if (isRefused || (error === timeout && ++this.timeouts >= MOST_TIMEOUTS)) this.stoppedBy ??= error;
      throw error;
    } finally {
      clearTimeout(timer);
      link.dispose();
      cancellation.dispose();
    }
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
