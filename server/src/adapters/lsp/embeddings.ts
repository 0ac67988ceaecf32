import { cachingSource, withFallback } from '../../agents/embeddings-cache';
import type { EmbeddingsSource } from '../../descriptions/ranking/embeddings';
import { EMBED, type EmbeddingsModel } from '../../protocol/routing';
import type { EditorSession } from './session';

/** Undefined where the request names no model. */
export type SourceFor = (model?: EmbeddingsModel) => EmbeddingsSource | undefined;

/** The editor fetches the vectors, so that the key never reaches this process or a trace of its messages. */
export function embeddingsThroughEditor({ connection }: EditorSession): SourceFor {
  let latest: (EmbeddingsModel & { source: EmbeddingsSource }) | undefined;

  function sourceOf(model: EmbeddingsModel): EmbeddingsSource {
    const warned = new Set<string>();
    return withFallback(
      cachingSource((texts) => connection.sendRequest(EMBED, { ...model, texts })),
      (message) => {
        // A ranking follows each keystroke. A notification would make a link of `[text](command:…)` in a server's reply.
        if (!warned.has(message)) void connection.window.showWarningMessage(message.replaceAll('](', '] ('));
        warned.add(message);
      },
    );
  }

  return (model) => {
    if (!model) return undefined;
    if (latest?.model !== model.model || latest.baseUrl !== model.baseUrl)
      latest = { ...model, source: sourceOf(model) };
    return latest.source;
  };
}
