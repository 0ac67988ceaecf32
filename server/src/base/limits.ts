/** What Skillwright is prepared to read. docs/reference/limits.md states the same figures. */
export const INPUT_LIMITS = {
  fileBytes: 1_000_000,
  nesting: 64,
  values: 200_000,
  aliases: 1_000,
  schemaCharacters: 250_000,
  examplesPerSkill: 5_000,
  patternMilliseconds: 1_000,
} as const;

/** docs/reference/test.md states the same figures. */
export const RUN_LIMITS = {
  resultBytes: 10_000_000,
  /** Kept from the start of a log, and again from its end. */
  logBytes: 16_000,
  traceEvents: 1_000,
  traceCharacters: 2_000,
  idleProcesses: 24,
  idleSeconds: 120,
} as const;

/** What `pack` holds in memory for one skill. docs/reference/limits.md states the same figures. */
export const ARCHIVE_LIMITS = { files: 10_000, bytes: 250_000_000 } as const;

/** Of one run of an agent. docs/reference/limits.md states the same figures. */
export const TRANSCRIPT_LIMITS = { steps: 2_000, characters: 50_000_000 } as const;

/** The longest delay that a timer can hold. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** For the files that a call writes. docs/reference/files.md states the same figures. */
export const DOCUMENT_LIMITS = {
  keptFiles: 100,
  keptBytes: 50_000_000,
  unpackedBytes: 100_000_000,
  /** Parsed, it takes some fifty times as much memory. */
  xmlBytes: 15_000_000,
  entries: 10_000,
  pixels: 25_000_000,
} as const;
