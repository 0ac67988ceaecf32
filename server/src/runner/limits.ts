/** docs/testing.md states the same figures. */
export const RUN_LIMITS = {
  resultBytes: 10_000_000,
  /** Kept from the start of a log, and again from its end. */
  logBytes: 16_000,
  traceEvents: 1_000,
  traceCharacters: 2_000,
  idleProcesses: 24,
  idleSeconds: 120,
} as const;
