import type * as vscode from 'vscode';
import { post, type HttpOutcome, type HttpRequest } from '../../../server/src/protocol/http';

/** Sends a request for the runner. VS Code adds its proxy and certificates to `fetch` only in the extension host. */
export async function postFromEditor(request: HttpRequest, token: vscode.CancellationToken): Promise<HttpOutcome> {
  const abort = new AbortController();
  const link = token.onCancellationRequested(() => abort.abort());
  return post(request, abort.signal).finally(() => link.dispose());
}
