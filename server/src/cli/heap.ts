import { setFlagsFromString } from 'node:v8';

/**
 * Reading a library allocates fast and keeps little, and by default V8 answers with a far larger heap.
 *
 * These two numbers are read afresh at each collection. A compiler's flag must never be changed here: code compiled
 * before the change stays in use, and crashes the process now and then.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=40');
}
