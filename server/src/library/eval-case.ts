import type { Location } from '../base/source';
import type { AgentName } from '../protocol/evals';

/** How much of an expected value a check's `text` shows. */
export const CHECK_CHARACTERS = 120;

/** A file or folder to put into an agent's workspace, at the relative path `to`. */
export type Fixture = { to: string } & ({ from: string; copy?: FileSnapshot } | { text: string });

/** What a file held when it was read. It stands in for the file, which may have been edited since. */
interface FileSnapshot {
  bytes: Buffer;
  mode: number;
}

/** One thing that a run must meet. `text` says it in the author's words. `expected` is a value or a matcher. */
export type Check = { text: string } & (
  | { kind: 'answer'; expected: unknown }
  /** Against the list of shell commands, in the order of the calls. */
  | { kind: 'commands'; expected: unknown }
  /** With `isPattern`, `path` is in .gitignore syntax: one file that it covers must meet `expected`, or, for `$absent`, none may exist. */
  | {
      kind: 'output';
      path: string;
      /** Where the path of a `$file` starts. */
      folder?: string;
      isPattern?: boolean;
      /** Every file that the pattern covers must meet `expected`, and there may be none. */
      ofEveryFile?: boolean;
      expected: unknown;
    }
  /** How often a tool was called, counting only calls whose input, as JSON, matches the regular expression. */
  | {
      kind: 'tool-count';
      tool?: string;
      input?: string;
      /** Counts only the calls that loaded this skill. */
      skill?: string;
      /** The agent whose names `tool` and `input` use. In any other, the check cannot be made. */
      agent?: AgentName;
      min: number;
      max: number;
    }
  /** A statement in prose, for the judge. */
  | { kind: 'judged' }
  /**
   * A shell command, run in the workspace as the agent left it, with `fixtures` added. It must exit with 0 and, if it
   * prints JSON with a `score`, reach `minScore`. The answer is its standard input.
   */
  | {
      kind: 'script';
      command: string;
      fixtures: Fixture[];
      minScore: number;
      /** It fails if it prints no JSON with a `score`. */
      needsScore?: boolean;
    }
  /** Of a type that we cannot make. It never passes. */
  | { kind: 'unknown' }
);

/** A question for a real agent, from an example or from another tool's file. With no checks it is only about firing. */
export interface EvalCase {
  /** Unique within the skill: the file and the place in it. An example's case has the example's id. */
  id: string;
  name: string;
  location: Location;
  /** Empty only where there is a fault. */
  question: string;
  followUps: string[];
  /** False for an anti-example, which has no checks. */
  shouldTrigger: boolean;
  instead?: string;
  fixtures: Fixture[];
  env: Record<string, string>;
  checks: Check[];
  timeoutSeconds?: number;
  /** Why it cannot be run. */
  fault?: string;
}
