import type { WorkspaceEdit } from 'vscode-languageserver';
import type { CallReport } from './results';

// Requests that write for the author. Each answers a WorkspaceEdit, or fails with a message for the author to read.
// `folder` is the skill's.

export const SAVE_CALL = 'skillwright/saveCall';

export interface SaveCallParams {
  folder: string;
  question?: string;
  /** JSON text. */
  parameters?: string;
  /** A script and its literal arguments. */
  entry?: string;
  args?: string[];
  /** Absolute paths of fixtures. */
  files?: string[];
  report: ObservedCall;
}

export interface ObservedCall extends Pick<
  CallReport,
  'outcome' | 'result' | 'printed' | 'exitCode' | 'folder' | 'outputs' | 'violations'
> {
  stack?: CallReport['stack'];
  /** When the call was made, if not just now. */
  time?: string;
}

export const SAVE_QUESTION = 'skillwright/saveQuestion';

export interface SaveQuestionParams {
  folder: string;
  question: string;
  /** False for an anti-example. */
  shouldTrigger: boolean;
  instead?: string;
}

export const SAVE_EXAMPLES = 'skillwright/saveExamples';

export interface SaveExamplesParams {
  folder: string;
  /** JSON texts, as the runner drafted them. */
  examples: string[];
}

export const ACCEPT_RESULT = 'skillwright/acceptResult';

export interface AcceptResultParams {
  folder: string;
  exampleId: string;
  report: CallReport;
}

export const ADD_EXAMPLE = 'skillwright/addExample';

export interface AddExampleParams {
  folder: string;
}

export const BUMP_VERSION = 'skillwright/bumpVersion';

export type Release = 'major' | 'minor' | 'patch';

export interface BumpVersionParams {
  folder: string;
  release: Release;
}

export interface EditRequests {
  [SAVE_CALL]: SaveCallParams;
  [SAVE_QUESTION]: SaveQuestionParams;
  [SAVE_EXAMPLES]: SaveExamplesParams;
  [ACCEPT_RESULT]: AcceptResultParams;
  [ADD_EXAMPLE]: AddExampleParams;
  [BUMP_VERSION]: BumpVersionParams;
}

/** Request, with no parameters. Answers `TemplateSummary[]`. */
export const LIST_TEMPLATES = 'skillwright/templates';

export interface TemplateSummary {
  name: string;
  title: string;
  detail: string;
}

/** Request with `PlanSkillParams`. Answers a `SkillPlan` and writes nothing, or fails with a message for the author. */
export const PLAN_SKILL = 'skillwright/planSkill';

export interface PlanSkillParams {
  name: string;
  template: string;
  description?: string;
  /** The folder that the author is in. */
  start: string;
}

export interface SkillPlan {
  folder: string;
  files: { path: string; text: string }[];
  /** To files that exist, such as registry.json. */
  edit: WorkspaceEdit;
  /** Its SKILL.md again, with tab stops. */
  snippet: string;
}
