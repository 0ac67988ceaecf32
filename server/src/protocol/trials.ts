// Trying a call that is not an example yet, and making it into one.
import type { Range } from 'vscode-languageserver';
import type { CallRecord } from './calls';
import type { CallReport, Difference, KeptFile } from './results';

/** Request with `{folder}`. Answers `CallForm`. */
export const CALL_FORM = 'skillwright/callForm';

export interface FormField {
  name: string;
  description: string;
  required: boolean;
  /** `lines` is a list of texts. Whatever has no control of its own is typed as `json`. */
  control: 'text' | 'number' | 'integer' | 'choice' | 'lines' | 'json';
  /** JSON texts. */
  choices: string[];
  /** JSON text. */
  default?: string;
}

export interface CallForm {
  /** The parameters of the skill's own entry. Absent if it has none. */
  fields?: FormField[];
  /** Relative to its folder. Those that are meant to be run come first. */
  scripts: string[];
  /** Those in its instructions. */
  commands: WrittenCommand[];
}

export interface WrittenCommand {
  entry: string;
  /** Each stands as it is, or for a value that the author must give. */
  args: { text: string; isPlaceholder: boolean }[];
}

/** Request with `{path}` of a SKILL.md. Answers `PlacedCommand[]`. */
export const SCRIPT_COMMANDS = 'skillwright/scriptCommands';

export type PlacedCommand = WrittenCommand & { folder: string; range: Range };

/** Request with `{folder, entry}`. Answers the `ScriptForm` that can be read without running the script. */
export const SCRIPT_FORM = 'skillwright/scriptForm';

export interface ScriptField {
  name: string;
  /** A positional has none. */
  flags: string[];
  help?: string;
  isRequired: boolean;
  takesValue: boolean;
  /** `-t a -t b` is by `flag`, and `-t a b` by `values`. */
  repeats?: 'flag' | 'values';
  choices?: string[];
  default?: string;
  type: 'text' | 'number' | 'path';
}

export interface ScriptForm {
  options: ScriptField[];
  commands: (ScriptForm & { name: string; help?: string })[];
}

export interface TriedCall {
  folder: string;
  /** JSON text. */
  parameters?: string;
  /** A script, relative to the skill. */
  entry?: string;
  args?: string[];
  /** Attached files, as absolute paths. Those that the parameters or arguments name need not be listed. */
  files?: string[];
  /** For a replay. */
  logged?: LoggedCall;
}

export type LoggedCall = Pick<CallRecord, 'workspace' | 'outcome' | 'result'>;

/** `image` is a data URL. */
export type FilePreview = KeptFile & { text?: string; image?: string };

export interface UndeclaredPackages {
  ecosystem: 'python' | 'node';
  packages: string[];
}

export interface TrialReport {
  id: number;
  report: CallReport;
  /** It returned, but to say that it failed. */
  isErrorAnswer: boolean;
  canBeSaved: boolean;
  /** What was copied into its scratch folder. */
  inputs: { from: string; to: string }[];
  files: FilePreview[];
  /** It failed for want of packages that the skill does not declare. */
  undeclared?: UndeclaredPackages;
  /** How a replay differs from the log. Absent where the log has no result to compare. */
  sinceLog?: Difference[];
}

/** The example is JSON text. The notes say what it leaves out. */
export type RecordedExample = { example: string; notes: string[] } | { refusal: string };

/** Each attached file goes into the scratch folder under its name. The second of one name goes to `2/NAME`. */
export function attachmentNames(paths: string[]): string[] {
  const names: string[] = [];
  for (const name of paths.map((path) => path.slice(path.lastIndexOf('/') + 1))) {
    let free = name;
    for (let number = 2; names.includes(free); number++) free = `${number}/${name}`;
    names.push(free);
  }
  return names;
}
