// What `pack --format json` prints. Its paths start at the working folder, unless a comment says otherwise.

/** `local` is for caches, installed packages, history, `.env` files and Skillwright's settings. */
export type LeftOutReason = 'local' | 'test' | 'case' | 'ignored' | 'archive';

export interface PackRefusal {
  /** A rule's name, or one of `upload-limit`, `archive-limit`, `left-out-file`, `unpackable-file` and `unwritable-archive`. */
  rule: string;
  message: string;
  file: string;
  /** Counted from 1. */
  line: number;
  column: number;
}

export interface PackResult {
  skill: string;
  folder: string;
  status: 'packed' | 'refused';
  /** The hosts that it was held to. */
  targets: string[];
  /** Only for a skill that was packed. */
  archive?: string;
  bytes?: number;
  sha256?: string;
  /** From the skill's folder. */
  files: string[];
  leftOut: { file: string; reason: LeftOutReason }[];
  refusals: PackRefusal[];
  /** Why an upload to Claude would refuse an archive that was made for other targets. */
  uploadRefusals: PackRefusal[];
}
