import type { Grant } from './permissions';

export interface Command {
  program: string;
  args: string[];
  /** The child's whole environment. */
  env: NodeJS.ProcessEnv;
  /** Where it starts, if not in the call's folder. */
  cwd?: string;
  /** To be called once the process has ended, or has failed to start. */
  cleanUp?(): void;
}

/** What a confined process can reach, besides the system's own programs and libraries. */
export interface Cell {
  /** Outer paths first. One that does not exist must stay so, unless it may be written. */
  grants: Grant[];
  network: boolean;
  /** Real. */
  folder: string;
}

/** One operating system's way to confine a process. */
export interface Sandbox {
  /** Why it cannot be used on this machine, and what to do. */
  obstacle(): string | undefined;
  wrap(launch: Command, cell: Cell): Command;
}
