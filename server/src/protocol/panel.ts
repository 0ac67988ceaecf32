// The requests that only the side panel makes. None of them runs a skill.
import type { CallRecord, CallStatistics } from './calls';
import type { RankedSkill } from './routing';

/** Request with `{question, folder?, embeddings?}`. Answers the `Ranking` of that skill's library, or else of the largest. */
export const RANK = 'skillwright/rank';

export interface Ranking {
  skills: RankedSkill[];
  /** The same for the files on disk, where unsaved edits change it. */
  saved?: RankedSkill[];
  /** The name of the embeddings model, if one had a part in it. */
  embeddedBy?: string;
}

/** Request with `{folder}`. Answers the skill's offline trigger results, as `TestResult[]`. */
export const ESTIMATES = 'skillwright/estimates';

/** Request with `{limit, skill?}`, where `skill` is a name. Answers `RecentCalls`. */
export const RECENT_CALLS = 'skillwright/recentCalls';

export interface RecentCalls {
  /** Newest first. */
  calls: CallRecord[];
  total: number;
  /** With those of other skills. */
  inLibrary: number;
  /** Over all of them, not only those listed. */
  statistics: CallStatistics[];
}

/** Request with `{id}`. Answers its `CallRecord`. */
export const SERVED_CALL = 'skillwright/servedCall';

/** The id of the case that Try It makes of a question. */
export const TRIED_CASE = 'tried';

export interface TriedQuestion {
  question: string;
  /** Fixtures, as absolute paths. */
  files: string[];
}

/** What one run of an agent leaves worth saving. */
export interface DraftedExamples {
  /** JSON texts. */
  examples: string[];
  /** One for each of those examples, and for the question or each command that gave none. */
  notes: { subject: string; whyLeftOut?: string; omissions?: string[] }[];
}
