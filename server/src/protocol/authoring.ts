import type { WorkspaceEdit } from 'vscode-languageserver';
import type { CallReport, Difference } from './results';
import type { UndeclaredPackages } from './trials';

// Requests that write for the author. Each answers a ProposedEdit, or fails with a message for the author to read.
// `folder` is the skill's.

export interface ProposedEdit extends WorkspaceEdit {
  /** A workspace edit cannot hold bytes. These go to `COPY_FILES`, before the rest is applied. */
  copies?: { from: string; to: string; replaces?: string }[];
  /** What was asked for and is not in the edit. */
  notes?: string[];
}

/** Request with `{copies}`. Answers `{path, reason}` for each that failed. */
export const COPY_FILES = 'skillwright/copyFiles';

export interface ObservedCall extends Pick<
  CallReport,
  'outcome' | 'result' | 'printed' | 'exitCode' | 'folder' | 'outputs' | 'violations'
> {
  stack?: CallReport['stack'];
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
  /** JSON texts, as the runner drafted them: their files have absolute paths, and are to be copied. */
  examples: string[];
}

export const ACCEPT_RESULTS = 'skillwright/acceptResults';

export interface AcceptResultsParams {
  folder: string;
  results: { exampleId: string; report: CallReport; differences?: Difference[] }[];
}

export const DECLARE_PACKAGES = 'skillwright/declarePackages';

export const ADD_EXAMPLE = 'skillwright/addExample';

/** Puts the questions of SKILL.md in place of the template's in the examples. The edit may be empty. */
export const CARRY_QUESTIONS = 'skillwright/carryQuestions';

export const BUMP_VERSION = 'skillwright/bumpVersion';

export const SET_DESCRIPTION = 'skillwright/setDescription';

export interface SetDescriptionParams {
  folder: string;
  description: string;
  /** As the suggestion has it. */
  digest: string;
}

export interface EditRequests {
  [SET_DESCRIPTION]: SetDescriptionParams;
  [SAVE_QUESTION]: SaveQuestionParams;
  [SAVE_EXAMPLES]: SaveExamplesParams;
  [ACCEPT_RESULTS]: AcceptResultsParams;
  [DECLARE_PACKAGES]: UndeclaredPackages & { folder: string };
  [ADD_EXAMPLE]: { folder: string };
  [CARRY_QUESTIONS]: { folder: string };
  [BUMP_VERSION]: { folder: string; to: string };
}

/** Request with `{start}`, the folder that the author is in. Answers `TemplateSummary[]`, the likeliest first. */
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
