// A description that a model proposed, and how it did.
import type { AgentChoice } from './evals';
import type { ModelChoice } from './runner';

/** Who proposes descriptions and chooses among the skills. */
export type Adviser = { model: ModelChoice } | { agent: AgentChoice };

/** What the author is asked before anything is sent. */
export interface SuggestionOutline {
  /** Whole sentences: what is sent, to whom, and how often at most. */
  details: string[];
  /** Why the agent's writes cannot be confined on this machine, if they cannot. */
  whyUnconfined?: string;
}

/** The skill's own, one that must not pick it, or one that belongs to a rival. */
export type QuestionKind = 'own' | 'near-miss' | 'rival';

export interface TrialQuestion {
  question: string;
  kind: QuestionKind;
  /** The other skill that it should pick. */
  instead?: string;
  /** Written by the model, not by an author. */
  isDrafted: boolean;
}

export interface SkillChoice {
  /** Null where the model chose no skill. */
  chosen: string | null;
  isRight: boolean;
}

export interface ComparedQuestion extends TrialQuestion {
  before: SkillChoice;
  after: SkillChoice;
}

export interface TriedDescription {
  description: string;
  /** Of the questions that were used to choose, how many went right. Absent if it was not tried. */
  right?: number;
  /** Why it was not tried. */
  fault?: string;
}

/**
 * `maybe-better` gains so little that it could be chance. `no-worse` gains nothing, but clears a finding.
 * `takes-from-rivals` and `not-better` come with nothing to accept.
 */
export type SuggestionVerdict = 'better' | 'maybe-better' | 'no-worse' | 'takes-from-rivals' | 'not-better';

export interface Suggestion {
  skill: string;
  folder: string;
  model: string;
  verdict: SuggestionVerdict;
  /** Present where there is something to accept. */
  description?: string;
  /** Of the skill's files as they were read. An edit is refused if it no longer holds. */
  digest: string;
  current: TriedDescription;
  /** The best first. */
  candidates: TriedDescription[];
  /** The proposer saw these, and they picked the best candidate. */
  usedToChoose: TrialQuestion[];
  /** These had no part in either. Empty if every candidate had already lost. */
  heldOut: ComparedQuestion[];
  /** Held-out questions that are left out, since a request for them failed. */
  errored: number;
  /** The rules that report the current description and not the best candidate. */
  clears: string[];
  tokens: number;
}

/** With the words for its diff. */
export interface ShownSuggestion extends Suggestion {
  summary: string;
  sides: { before: string; after: string };
  /** JSON texts of the drafted questions, as examples of this skill. */
  draftedExamples: string[];
}
