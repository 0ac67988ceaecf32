import * as vscode from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient/node';
import { EMBED, type EmbeddingsModel } from '../../../server/src/protocol/routing';
import type { Services } from '../services';
import { endpointProblem, readEmbeddingsModel, secretNameFor } from './settings';

/** Fetches vectors for the language server, from the model in the user's settings and no other. */
export function registerEmbeddings({ context, server, runs }: Services): vscode.Disposable {
  return server.onRequest(EMBED, async ({ model, baseUrl, texts }: EmbeddingsModel & { texts: string[] }) => {
    const named = readEmbeddingsModel();
    if (named?.model !== model || named.baseUrl !== baseUrl) throw refusal(vscode.l10n.t('The run was cancelled.'));
    if (endpointProblem(baseUrl))
      throw refusal(vscode.l10n.t('Set skillwright.embeddings.endpoint to an http or https address.'));
    const apiKey = await context.secrets.get(secretNameFor(baseUrl));
    return runs.embed({ model, baseUrl, apiKey }, texts).catch((error: Error) => {
      throw refusal(error.message);
    });
  });
}

/** Any other error reaches the server wrapped in the library's own words. */
function refusal(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}
