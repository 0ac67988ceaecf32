import { memoize } from '../../base/memoize';
import type { Skill } from '../../library/skill';
import type { Estimate, RankedSkill } from '../../protocol/routing';
import { asTyped, cluesIn, type BareKeyword, type Clue, type WordMatch } from './clues';
import { profileOf, profilesWithout, type Profile } from './profile';
import { TermIndex } from './term-index';
import { chineseShareOf } from './terms';

const MOST_RANKED = 10;
const OTHER_LANGUAGE = 0.7;

/** The skills that share words with a question, best first. The index is kept for as long as the array is. */
export function rankSkills(question: string, skills: readonly Skill[]): RankedSkill[] {
  return rank(question, skills, profileOf);
}

/** The same for a saved question, which gets no help from being quoted in a triggers section. */
export function rankUnderTest(question: string, skills: readonly Skill[]): RankedSkill[] {
  return rank(question, skills, profilesWithout(question));
}

function rank(question: string, skills: readonly Skill[], profileFor: (skill: Skill) => Profile): RankedSkill[] {
  const scorer = scorerOf(skills);
  const clues = cluesIn(question, scorer.bareKeywords);
  const asked = clues.reduce((sum, clue) => sum + scorer.worth(clue), 0);
  const words = clues.filter(({ kind }) => kind === 'word');
  const setting = { asked, chineseShare: chineseShareOf(words), librarySize: skills.length };
  const best = scorer.bestMatches(clues, profileFor, MOST_RANKED);
  const ranking = best.map(({ skill, score, found, refused }, place) => {
    const rivalScore = best[place === 0 ? 1 : 0]?.score ?? 0;
    return {
      skill: skill.name,
      folder: skill.folder,
      score: Number(score.toPrecision(4)),
      estimate: estimateOf({ ...setting, score, rivalScore, refused: totalOf(refused) }),
      matched: asTyped(question, found),
      excluded: asTyped(question, refused),
    };
  });
  if (words.length === 0 || ranking.length === MOST_RANKED || ranking[0]?.estimate === 'likely') return ranking;

  // To share no word with a skill in another language says nothing, and to leave it out would call it `unlikely`.
  const unmatched = skills
    .filter((skill) => Math.abs(profileOf(skill).chineseShare - setting.chineseShare) > OTHER_LANGUAGE)
    .filter((skill) => !best.some((match) => match.skill === skill));
  return [...ranking, ...unmatched.slice(0, MOST_RANKED - ranking.length).map(withoutEvidence)];
}

function withoutEvidence({ name, folder }: Skill): RankedSkill {
  return { skill: name, folder, score: 0, estimate: 'unsure', matched: [], excluded: [] };
}

interface Match {
  skill: Skill;
  score: number;
  found: WordMatch[];
  /** Clues that only the skill's "do not use" text holds. */
  refused: WordMatch[];
}

/** BM25's two constants: how soon repeats stop counting, and how much a long text is held against a skill. */
const SATURATION = 2;
const LENGTH_PENALTY = 0.7;
const REFUSAL_PENALTY = 0.3;

/** Kept for as long as the array is. */
const scorerOf = memoize((skills: readonly Skill[]) => new Scorer(skills));

/** BM25 over a fixed set of skills, in which a clue counts once, by the best of the terms that match it. */
class Scorer {
  readonly bareKeywords: readonly BareKeyword[];
  private readonly terms: TermIndex;
  private readonly averageLength: number;

  constructor(private readonly skills: readonly Skill[]) {
    this.bareKeywords = skills.flatMap((skill) => profileOf(skill).bareKeywords);
    this.terms = new TermIndex(skills.map((skill) => [...profileOf(skill).counts.keys()]));
    this.averageLength = skills.reduce((sum, skill) => sum + profileOf(skill).length, 0) / skills.length;
  }

  worth({ weight, term }: Clue): number {
    return weight * this.terms.rarity(term);
  }

  /** Best first. `profileFor` may leave terms out of a skill's profile, but not add any. */
  bestMatches(clues: Clue[], profileFor: (skill: Skill) => Profile, most: number): Match[] {
    const profiles = this.skills.map((skill) => profileFor(skill));
    const gains = new Float64Array(profiles.length);
    const table = clues.map((clue) => ({ clue, values: this.valuesOf(clue, profiles, gains) }));
    const words = clues.filter(({ kind }) => kind === 'word');
    return this.skills
      .map((skill, place) => {
        const gained = gains[place] as number;
        const refused = this.refusedBy(profiles[place] as Profile, words);
        return { skill, place, refused, score: gained && gained / (1 + (REFUSAL_PENALTY * totalOf(refused)) / gained) };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || (a.skill.folder < b.skill.folder ? -1 : 1))
      .slice(0, most)
      .map(({ place, ...match }) => {
        const findings = table.map(({ clue, values }) => ({ clue, value: values[place] as number }));
        return { ...match, found: findings.filter(({ value }) => value > 0) };
      });
  }

  /** What the clue gives each skill, by its place. The same is added to `gains`. */
  private valuesOf(clue: Clue, profiles: Profile[], gains: Float64Array): Float64Array {
    const values = new Float64Array(profiles.length);
    for (const { term, share } of clue.matches) {
      // A rare synonym of a common word is no better evidence than the word itself.
      const worth = share * Math.min(this.worth(clue), clue.weight * this.terms.rarity(term));
      for (const place of this.terms.holdersOf(term)) {
        const profile = profiles[place] as Profile;
        // A synonym or a topic must not bring back a word that the skill turns away.
        if (term !== clue.term && profile.refusedTerms.has(clue.term)) continue;
        const [value, before] = [worth * this.strength(profile, term), values[place] as number];
        if (value <= before) continue;
        values[place] = value;
        gains[place] = (gains[place] as number) + value - before;
      }
    }
    return values;
  }

  private refusedBy({ counts, refusedTerms }: Profile, words: Clue[]): WordMatch[] {
    if (refusedTerms.size === 0) return [];
    return words
      .filter(({ term }) => refusedTerms.has(term) && !counts.has(term))
      .map((clue) => ({ clue, value: this.worth(clue) }));
  }

  /** 1 for a term that occurs once in a text of average length. */
  private strength({ counts, length }: Profile, term: string): number {
    const count = counts.get(term) ?? 0;
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / (this.averageLength || 1));
    return (count * (SATURATION + 1)) / (count + damping);
  }
}

function totalOf(findings: WordMatch[]): number {
  return findings.reduce((sum, { value }) => sum + value, 0);
}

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
function estimateOf(evidence: Evidence): Estimate {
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
