import { setFlagsFromString } from 'node:v8';

/**
 * Reading a library allocates fast and keeps little. By default V8 answers with a far larger heap, and with inlining that
 * takes a second core longer than it saves. It would also compile each pattern twice, first for its interpreter.
 */
export function tuneForReading(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=40');
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--no-regexp-tier-up');
}
