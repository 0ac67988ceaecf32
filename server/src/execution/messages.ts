// What the runner and a harness say to each other: JSON lines, on descriptor 3 to the harness and 4 from it.
import type { Values } from '../base/values';
import type { CallingConvention, EntryPoint } from '../library/entry';

/** Asks Node's harness for its module hooks, which are set up before any request. It holds their `FunctionStub`s. */
export const HOOKS_VARIABLE = 'SKILLWRIGHT_HOOKS';

/** The global by which a module with stubs asks for one. */
export const STUB_FUNCTION = '__skillwrightStub';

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
  /** The skill's folder, or a registered function's project. */
  root: string;
  path: string;
  functionName?: string;
  registered?: EntryPoint['registered'];
  call: CallingConvention;
  /** The working folder. */
  folder: string;
  parameters: Values;
  args: string[];
  context: Values;
  dependencies: string[];
  callbacks: string[];
  stubs: Values;
  functionStubs: FunctionStub[];
  budget?: number;
  /** The process has been waiting. If what it read at start-up has changed since, it exits without a word. */
  isReused: boolean;
  /** Allows a fork, whose descriptors 1 to 4 are FIFOs named by this path, a dot and the number. */
  pipes?: string;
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

/** A test of the skill's own suite has ended. With no name, it is the file that could not be run. */
export interface SuiteTestMessage {
  type: 'test';
  /** Within the file: each class or group around it, then its own, joined by `::`. */
  name: string;
  status: 'passed' | 'failed' | 'errored' | 'skipped';
  message: string;
  log?: string;
  /** Counted from 0. */
  line?: number;
  durationMs?: number;
}

type SuiteMessage =
  | SuiteTestMessage
  | { type: 'collected'; names: string[] }
  | { type: 'began'; name: string }
  /** The framework got to the end of the file. */
  | { type: 'ended' }
  | { type: 'no-pytest' };

export type FromHarness =
  | SuiteMessage
  | Ask
  | { type: 'step'; label: string; data?: unknown }
  | { type: 'stub'; name: string; data: unknown }
  | { type: 'spend'; units: number; isGranted: boolean }
  | { type: 'result'; value: unknown }
  | { type: 'crash'; message: string }
  | { type: 'no-function' }
  /** The first message is one of these two. */
  | { type: 'started' }
  | { type: 'forked'; pid: number }
  /** The fork has ended. `status` is an exit code, or minus a signal's number. */
  | { type: 'exited'; status: number };
