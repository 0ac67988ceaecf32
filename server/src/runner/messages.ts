// What the runner and a harness say to each other: JSON lines, on descriptor 3 to the harness and 4 from it.
import type { Call } from '../skill/entry';
import type { Values } from '../text/values';

/** Node's module hooks are set up before any request, so its harness reads `FunctionStub`s from this variable. */
export const STUBS_VARIABLE = 'SKILLWRIGHT_STUBS';

/** A canned value for one of the skill's own functions. */
export interface FunctionStub {
  /** As the example writes it. */
  key: string;
  path: string;
  name: string;
  value: unknown;
}

export interface HarnessRequest {
  type: 'call';
  /** The skill's folder. */
  root: string;
  path: string;
  functionName?: string;
  call: Call;
  /** The working folder. */
  folder: string;
  parameters: Values;
  args: string[];
  /** Standard input. */
  input?: string;
  context: Values;
  dependencies: string[];
  callbacks: string[];
  stubs: Values;
  functionStubs: FunctionStub[];
  budget?: number;
  /** The process ends with this call, so nothing needs to be kept apart. */
  isOnlyCall: boolean;
  /** What the last call sent as `imported`: the harness's own note of the modules that it may keep. */
  keep?: unknown;
  /** What a stale process sent: the modules that its successor must not keep. */
  patchers?: string[];
  /** Written to standard output and standard error when the call is over. */
  endMark: string;
}

export interface Ask {
  type: 'ask';
  id: number;
  kind: 'dependency' | 'callback';
  name: string;
  args: unknown[];
}

export interface Answer {
  type: 'answer';
  id: number;
  value?: unknown;
  error?: string;
  cost: number;
}

export type FromHarness =
  | Ask
  | { type: 'step'; label: string; data?: unknown }
  | { type: 'stub'; name: string; data: unknown }
  | { type: 'spend'; units: number; isGranted: boolean }
  | { type: 'result'; value: unknown }
  | { type: 'crash'; message: string }
  | { type: 'no-function' }
  | { type: 'imported'; keep: unknown }
  /** A module that the harness keeps has changed, is no longer imported or has patched another, so it ends without taking the call. */
  | { type: 'stale'; patchers: string[] }
  /** Ready for another call. `status` is an exit code, or minus a signal's number. */
  | { type: 'done'; status: number };
