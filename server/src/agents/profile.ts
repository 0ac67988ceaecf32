import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { t } from '@vscode/l10n';
import { parse, type ParseError } from 'jsonc-parser';
import { tryJson, valuesOf, type Values } from '../base/values';
import { disk } from '../library/files/disk';

/** Its message says what to install or run. */
export class AgentUnavailable extends Error {}

/** All that sets one agent apart from the others. */
export interface AgentProfile {
  command: [program: string, ...args: string[]];
  /** The npm package that has the program. */
  package: string;
  skillsFolder: string;
  /** A sentence that says how. */
  howToSignIn(): string;
  /** The variables that hold its sign-in and model settings. */
  modelVariables: RegExp;
  /** Its other variables, which may lead to the user's own skills, instructions, hooks or servers. */
  otherVariables: RegExp;
  /** Picks the sign-in and the model settings out of the user's own. */
  setUp(user: User, model: string | undefined): Setup;
  /** Variables that depend on the run. */
  variablesFor?(run: { home: string; isConfined: boolean; refusesTools: boolean }): Record<string, string>;
  /** The `_meta` of a new session. */
  sessionOptions?(run: { workspace: string; refusesTools: boolean }): Values;
  toolOf?(call: ToolCallUpdate, firstTitle: string): unknown;
  /** The name that a call of its skill tool asks for. */
  skillOf?(call: ToolCallUpdate, firstTitle: string): unknown;
  /** What its updates leave out of its tool calls, from the log that it keeps in its home folder. */
  callsIn?(home: string): ToolCallUpdate[];
  /** It pays a model to name a session, unless it is given a name. */
  needsTitle?: boolean;
  /** How a remark of its own starts, where it sends one as if the model had written it. */
  notice?: RegExp;
  /** Where it reports a model's failure as an ordinary message: whether this update says that the turn has failed. */
  hasFailed?(update: SessionUpdate): boolean | undefined;
  /** Its count of tokens covers the whole session, and not one turn. */
  hasRunningTotal?: boolean;
}

export interface User {
  home: string;
  env: NodeJS.ProcessEnv;
}

/** What a new home folder starts with. Keys that are paths are relative to it. */
export interface Setup {
  /** Settings, which hold no credential. */
  files?: Record<string, string>;
  env?: Record<string, string | undefined>;
  /** The user's files in which the agent keeps its sign-in, and may renew it. */
  signIn?: Record<string, string>;
  /** A model to choose once the session is open, which fails if the agent does not have it. */
  model?: string;
  usesKeychain?: boolean;
  /** Those of the user's paths that it writes in place when it renews its sign-in. */
  writable?: string[];
  /** Where renewing needs more rights than a run may have: the set-up of a session that is opened only for that. */
  renewal?: Setup;
  /** The user's files that it only reads. */
  links?: Record<string, string>;
}

/** Empty if there is no such file. Going on without a broken one would run another model than the user chose. */
export function readSettings(path: string, read: (text: string) => unknown = fromJsonc): Values {
  const file = disk.read(path);
  try {
    if (file?.fault) throw new Error(file.fault);
    return valuesOf(file && read(file.text));
  } catch {
    // A parser's message quotes the file, which may hold a key.
    throw new AgentUnavailable(t("The agent's settings in {0} cannot be read. Correct that file.", path));
  }
}

/** The entries of that type in all JSON Lines files under a folder. */
export function logEntries(folder: string, type: string): Values[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return logEntries(path, type);
    const lines = entry.isFile() && path.endsWith('.jsonl') ? readFileSync(path, 'utf8').split('\n') : [];
    return lines.filter((line) => line.includes(`"type":"${type}"`)).map((line) => valuesOf(tryJson(line)?.value));
  });
}

export function pick<Value>(values: Record<string, Value>, keys: RegExp): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.test(key)));
}

export function fromJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new SyntaxError();
  return value;
}
