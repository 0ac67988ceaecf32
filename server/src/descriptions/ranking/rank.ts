import type { Span } from '../../base/source';
import type { Skill } from '../../library/skill';
import type { RankedSkill } from '../../protocol/routing';
import type { Question } from './clues';
import type { Embeddings } from './embeddings';
import { estimateOf, type EstimateWeights, type Evidence } from './estimate';
import { profileOf, profilesWithout, type Profile } from './profile';
import { ruledOut } from './refusals';
import { compare, type Comparison } from './signals';
import { isNearAny } from './subjects';
import { chineseShareOf } from './terms';
import WEIGHTS from './weights.json' with { type: 'json' };

/** Fitted by scripts/train/ranking.mts. */
export interface Weights {
  score: Record<string, number>;
  estimate: EstimateWeights;
}

/** A skill that has a word in common with the question, or is near to it in meaning. */
interface Match {
  skill: Skill;
  evidence: Evidence;
  /** Places in the question. */
  matched: Weighed[];
  excluded: Weighed[];
}

type Weighed = Span & { weight?: number };

/** Only these, the best by their claims, are read for their refusals. */
const MOST_RANKED = 20;
const MOST_SHOWN = 10;
const MOST_SUBJECTS = 20;
/** With no word in common, a skill is listed only if meaning and hints give it this score. It is then never `likely`. */
const ENOUGH_WITHOUT_A_WORD = 1.25;
/** A skill that rules out the whole question stays in the list, so that its author can see why it fell. */
const LEFT_IF_RULED_OUT = 0.05;
/** A skill is in another language than the question when their shares of Chinese words differ by more. */
const OTHER_LANGUAGE = 0.7;

/** The skills that fit a question, best first. The index is cached for each array of skills. */
export function rankSkills(question: string, skills: readonly Skill[], embeddings?: Embeddings): RankedSkill[] {
  return rank(question, skills, profileOf, embeddings).slice(0, MOST_SHOWN);
}

/**
 * The same for a saved question, which gets no help from being quoted in a triggers section. The list is longer, since
 * a skill that is not on it counts as `unlikely`.
 */
export function rankUnderTest(question: string, skills: readonly Skill[], embeddings?: Embeddings): RankedSkill[] {
  return rank(question, skills, profilesWithout(question), embeddings);
}

function rank(
  text: string,
  skills: readonly Skill[],
  profileFor: (skill: Skill) => Profile,
  embeddings?: Embeddings,
): RankedSkill[] {
  const weights: Weights = embeddings ? WEIGHTS.withEndpoint : WEIGHTS.offline;
  const comparison = compare(text, skills, profileFor, embeddings);
  const { question } = comparison;
  const best = bestMatches(comparison, weights.score);
  const ranking = best.map(({ skill, evidence, matched, excluded }) => ({
    skill: skill.name,
    folder: skill.folder,
    score: Number(evidence.score.toPrecision(4)),
    estimate: estimateOf(evidence, weights.estimate),
    matched: asTyped(text, matched),
    excluded: asTyped(text, excluded),
  }));
  if (question.words.length === 0 || ranking[0]?.estimate === 'likely') return ranking;

  // A skill in another language may share no word even if it fits, and leaving it out would mark it `unlikely`.
  const chineseShare = chineseShareOf(question.words);
  const unmatched = skills
    .filter((skill) => Math.abs(profileOf(skill).chineseShare - chineseShare) > OTHER_LANGUAGE)
    .filter((skill) => !best.some((match) => match.skill === skill));
  return [...ranking, ...unmatched.slice(0, MOST_RANKED - ranking.length).map(withoutEvidence)];
}

/** Best first, once each skill's refusals have been held against it. */
export function bestMatches(comparison: Comparison, weights: Weights['score']): Match[] {
  const { question, skills, profiles, signals } = comparison;
  const weighted = Object.entries(signals).map(([name, values]) => ({ values, weight: weights[name] ?? 0 }));
  const scoreAt = (place: number): number =>
    weighted.reduce((sum, { values, weight }) => sum + weight * (values[place] as number), 0);
  const byScore = (a: { skill: Skill; score: number }, b: typeof a): number =>
    b.score - a.score || (a.skill.folder < b.skill.folder ? -1 : 1);
  const best = skills
    .map((skill, place) => ({ skill, place, score: scoreAt(place) }))
    .filter(({ score }) => score > 0)
    .sort(byScore)
    .slice(0, MOST_RANKED)
    .map(({ skill, place, score }) => {
      const profile = profiles[place] as Profile;
      const refused = ruledOut(question, profile.refusals(), profile);
      const shared = wordsInCommon(comparison, profile);
      return { skill, profile, shared, refused, score: score * Math.max(LEFT_IF_RULED_OUT, 1 - refused.share) };
    })
    .filter(({ shared, score }) => shared.length > 0 || score >= ENOUGH_WITHOUT_A_WORD)
    .sort(byScore);
  return best.map(({ skill, profile, shared, refused, score }, place) => ({
    skill,
    matched: shared.length > 0 ? shared : nearWords(question, profile),
    excluded: refused.words,
    evidence: {
      score,
      rivalScore: best[place === 0 ? 1 : 0]?.score ?? 0,
      ruledOut: refused.share,
      shared: shared.length,
      librarySize: skills.length,
    },
  }));
}

/** The question's words that the skill claims, or claims a synonym of. */
function wordsInCommon({ question: { words }, worthOf }: Comparison, profile: Profile): Weighed[] {
  return words
    .map((clue) => ({ start: clue.start, end: clue.end, weight: worthOf(clue, profile) }))
    .filter(({ weight }) => weight > 0);
}

/** Those that are near in meaning to a word of the skill, and that it does not turn away. */
function nearWords({ words, subjects }: Question, profile: Profile): Weighed[] {
  const refused = words.filter(({ term }) => profile.refusedTerms.has(term));
  return subjects
    .slice(0, MOST_SUBJECTS)
    .filter(({ start, end }) => !refused.some((word) => word.start < end && start < word.end))
    .filter((subject) => isNearAny(subject, profile.subjects));
}

/** Weightiest first. Chinese pairs that overlap are joined up again. */
function asTyped(question: string, places: Weighed[]): string[] {
  const runs: Required<Weighed>[] = [];
  for (const { start, end, weight = 1 } of places.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && start < last.end) Object.assign(last, { end, weight: last.weight + weight });
    else runs.push({ start, end, weight });
  }
  return runs.sort((a, b) => b.weight - a.weight).map(({ start, end }) => question.slice(start, end));
}

function withoutEvidence({ name, folder }: Skill): RankedSkill {
  return { skill: name, folder, score: 0, estimate: 'unsure', matched: [], excluded: [] };
}
