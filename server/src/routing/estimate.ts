import type { Estimate } from '../protocol/routing';

/** All in units of one rare word, so the same thresholds serve every library. */
export interface Evidence {
  score: number;
  /** The best score among the other skills. */
  rivalScore: number;
  /** The weight of the question's words that only the skill's "do not use" text holds. */
  refused: number;
  /** The weight of all the question's words. */
  asked: number;
  librarySize: number;
}

const CONVINCING_SCORE = 2;
/** A long question shares more words with any skill by chance. */
const GROWTH_WITH_QUESTION = 0.25;
/** A small library has few rivals to take a near miss, so coming first in it says less. */
const SMALL_LIBRARY_CAUTION = 1.5;
const CLEAR_LEAD = 0.7;
const FAR_BEHIND = 0.2;
const HARDLY_REFUSED = 0.25;
const MOSTLY_REFUSED = 1.5;

/** Near misses share words on purpose, so only a clear case gets a definite estimate. */
export function estimateOf(evidence: Evidence): Estimate {
  const { score, rivalScore, refused } = evidence;
  const enough = convincingScore(evidence);
  if (score >= enough && rivalScore <= CLEAR_LEAD * score && refused <= HARDLY_REFUSED * score) return 'likely';
  if (rivalScore >= enough && score < FAR_BEHIND * rivalScore) return 'unlikely';
  return refused > MOSTLY_REFUSED * score ? 'unlikely' : 'unsure';
}

function convincingScore({ asked, librarySize }: Evidence): number {
  const caution = 1 + SMALL_LIBRARY_CAUTION / (librarySize + 2);
  const usual = CONVINCING_SCORE * asked ** GROWTH_WITH_QUESTION * caution;
  // To match all of a short question is enough.
  return Math.max(CONVINCING_SCORE, Math.min(usual, asked));
}
