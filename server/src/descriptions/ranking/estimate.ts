import type { Estimate } from '../../protocol/routing';

/** Weights are in units of one rare word, so the same thresholds serve every library. */
interface Evidence {
  score: number;
  /** The best score among the other skills. */
  rivalScore: number;
  /** The weight of the question's words that only the skill's "do not use" text holds. */
  refused: number;
  /** The weight of all the question's clues. */
  asked: number;
  /** Of the question's words, from 0 to 1. */
  chineseShare: number;
  librarySize: number;
}

const CONVINCING_SCORE = 2.7;
/** One shared word is never enough. */
const LEAST_CONVINCING = 2.15;
/** A long question shares more words with any skill by chance. */
const GROWTH_WITH_QUESTION = 0.25;
/** A small library has few rivals to take a near miss, so coming first in it says less. */
const SMALL_LIBRARY_CAUTION = 2;
/** Many pairs of characters straddle two words and match nothing, so a Chinese match scores lower. */
const CHINESE_ALLOWANCE = 0.25;
const CLEAR_LEAD = 0.7;
const FAR_BEHIND = 0.15;
const NEXT_TO_NOTHING = { score: 0.2, ofAsked: 0.1 };
const HARDLY_REFUSED = 0.25;
const MOSTLY_REFUSED = 1.5;

/** Near misses share words on purpose, so only a clear case gets a definite estimate. */
export function estimateOf(evidence: Evidence): Estimate {
  const { score, rivalScore, refused, asked } = evidence;
  const enough = convincingScore(evidence);
  if (score >= enough && rivalScore <= CLEAR_LEAD * score && refused <= HARDLY_REFUSED * score) return 'likely';
  if (rivalScore >= enough && score < FAR_BEHIND * rivalScore) return 'unlikely';
  if (score < Math.min(NEXT_TO_NOTHING.score, NEXT_TO_NOTHING.ofAsked * asked)) return 'unlikely';
  return refused > MOSTLY_REFUSED * score ? 'unlikely' : 'unsure';
}

function convincingScore({ asked, chineseShare, librarySize }: Evidence): number {
  const caution = 1 + SMALL_LIBRARY_CAUTION / (librarySize + 2);
  const usual = CONVINCING_SCORE * asked ** GROWTH_WITH_QUESTION * caution * (1 - CHINESE_ALLOWANCE * chineseShare);
  // To match all of a short question is enough.
  return Math.max(LEAST_CONVINCING, Math.min(usual, asked));
}
