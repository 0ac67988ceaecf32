import { setMaxListeners } from 'node:events';

/** Returns a function that undoes it. `AbortSignal.any` cannot be undone, and leaks in Node 20. */
export function forwardAbort(signal: AbortSignal | undefined, controller: AbortController): () => void {
  const abort = (): void => controller.abort();
  if (signal?.aborted) abort();
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', abort);
  return () => signal?.removeEventListener('abort', abort);
}
