import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import { isValues, tryJson } from '../base/values';
import type { HttpReply } from '../protocol/http';
import type { Embed } from './embeddings-cache';
import { ModelConnection, REQUESTS_AT_ONCE, type Endpoint } from './model-connection';
import { throwIfError } from './model-reply';

/** The most that DashScope takes. */
const TEXTS_IN_REQUEST = 10;

/** A model behind the Embeddings API. Nothing is sent until it is called. */
export function openAiCompatibleEmbeddings(endpoint: Endpoint): Embed {
  let connection = new ModelConnection(endpoint, '/embeddings');

  return async (texts) => {
    const batches = Array.from({ length: Math.ceil(texts.length / TEXTS_IN_REQUEST) }, (_, index) =>
      texts.slice(index * TEXTS_IN_REQUEST, (index + 1) * TEXTS_IN_REQUEST),
    );
    const failure = new AbortController();
    const send = (input: string[]): Promise<number[][]> =>
      connection.send(
        { model: endpoint.model, input, encoding_format: 'float' },
        (reply) => vectorsIn(reply, input.length),
        failure.signal,
      );
    try {
      return (await pLimit(REQUESTS_AT_ONCE).map(batches, send)).flat();
    } catch (error) {
      // One failure spoils the ranking, so the rest is not sent. A later call starts afresh, since `serve` runs for days.
      failure.abort();
      connection = new ModelConnection(endpoint, '/embeddings');
      throw new Error(connection.explain(error as Error));
    }
  };
}

function vectorsIn(reply: HttpReply, count: number): number[][] {
  const body = tryJson(reply.body)?.value;
  throwIfError(reply, [body].flat().filter(isValues));
  const data = isValues(body) && Array.isArray(body.data) ? body.data.filter(isValues) : [];
  // Gemini leaves out an index of 0.
  const vectors = data.map((_, place) => data.find(({ index }, at) => (index ?? at) === place)?.embedding);
  if (vectors.length === count && vectors.every(isVector)) return vectors;
  throw new Error(
    t(
      'The reply does not hold a vector for each text. Check that the model is one for embeddings, and the address of the endpoint, which often ends in /v1.',
    ),
  );
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isFinite) && value.some(Boolean);
}
