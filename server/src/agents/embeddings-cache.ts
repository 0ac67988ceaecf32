import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import { normalize } from '../descriptions/meaning/table';
import { textsToEmbed, type Embeddings, type EmbeddingsSource } from '../descriptions/ranking/embeddings';

/** A vector for each text, in order. It rejects with a message for the author. */
export type Embed = (texts: string[]) => Promise<number[][]>;

/** Questions and half-typed descriptions keep coming, so beyond this many the least recently used are dropped. */
const MOST_SPARE_TEXTS = 5_000;
const LONGEST_WAIT_SECONDS = 5;

/** Sends only the texts that it has no vector for. */
export function cachingSource(embed: Embed): EmbeddingsSource {
  const known = new Map<string, Float32Array>();
  // In turn, or each search during the first would send the whole library again.
  const inTurn = pLimit(1);

  async function learn(texts: string[]): Promise<void> {
    const vectors = await embed(texts);
    const [first = vectors[0]] = known.values();
    if (vectors.some(({ length }) => length !== first?.length)) {
      known.clear();
      throw new Error(t('The embeddings model gave vectors of different lengths.'));
    }
    vectors.forEach((vector, index) => known.set(texts[index] as string, normalize(Float32Array.from(vector))));
  }

  return (questions, skills, signal) =>
    inTurn(async (): Promise<Embeddings> => {
      signal?.throwIfAborted();
      const texts = textsToEmbed(questions, skills);
      const unknown = texts.filter((text) => !known.has(text));
      if (unknown.length > 0) await learn(unknown);
      const embeddings = new Map(texts.map((text) => [text, known.get(text) as Float32Array]));
      for (const text of texts) known.delete(text);
      for (const text of known.keys()) if (known.size > MOST_SPARE_TEXTS) known.delete(text);
      for (const [text, vector] of embeddings) known.set(text, vector);
      return embeddings;
    });
}

/**
 * For a caller that someone is waiting for: an endpoint that fails or is slow gives a warning and no embeddings. A
 * request that is under way goes on, so that the next call can use its vectors.
 */
export function withFallback(source: EmbeddingsSource, warn: (message: string) => void): EmbeddingsSource {
  return async (questions, skills) => {
    const deadline = AbortSignal.timeout(LONGEST_WAIT_SECONDS * 1000);
    const lateness = new Promise<never>((_, reject) =>
      deadline.addEventListener('abort', () =>
        reject(new Error(t('The model did not reply within {0} s.', LONGEST_WAIT_SECONDS))),
      ),
    );
    try {
      return await Promise.race([lateness, source(questions, skills, deadline)]);
    } catch (error) {
      warn(t('The skills are ranked without the embeddings model. {0}', (error as Error).message));
      return undefined;
    }
  };
}
