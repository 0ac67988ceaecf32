import { memoize } from '../../base/memoize';
import type { Skill } from '../../library/skill';
import type { RankedSkill } from '../../protocol/routing';
import { asTyped, cluesIn, type BareKeyword, type Clue, type ClueMatch } from './clues';
import { estimateOf } from './estimate';
import { profileOf, profilesWithout, type Profile } from './profile';
import { TermIndex } from './term-index';
import { chineseShareOf } from './terms';

const MOST_RANKED = 10;
/** A skill is in another language than the question when their shares of Chinese words differ by more. */
const OTHER_LANGUAGE = 0.7;

interface SkillMatch {
  skill: Skill;
  score: number;
  found: ClueMatch[];
  /** Clues that only the skill's "do not use" text holds. */
  refused: ClueMatch[];
}

/** BM25's two constants: how soon repeats stop counting, and how much a long text is held against a skill. */
const SATURATION = 2;
const LENGTH_PENALTY = 0.7;
const REFUSAL_PENALTY = 0.3;

/** The skills that share words with a question, best first. The index is cached for each array of skills. */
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

  // A skill in another language shares no word even if it fits, and leaving it out would mark it `unlikely`.
  const unmatched = skills
    .filter((skill) => Math.abs(profileOf(skill).chineseShare - setting.chineseShare) > OTHER_LANGUAGE)
    .filter((skill) => !best.some((match) => match.skill === skill));
  return [...ranking, ...unmatched.slice(0, MOST_RANKED - ranking.length).map(withoutEvidence)];
}

function withoutEvidence({ name, folder }: Skill): RankedSkill {
  return { skill: name, folder, score: 0, estimate: 'unsure', matched: [], excluded: [] };
}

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
  bestMatches(clues: Clue[], profileFor: (skill: Skill) => Profile, most: number): SkillMatch[] {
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
        const matches = table.map(({ clue, values }) => ({ clue, value: values[place] as number }));
        return { ...match, found: matches.filter(({ value }) => value > 0) };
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

  private refusedBy({ counts, refusedTerms }: Profile, words: Clue[]): ClueMatch[] {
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

function totalOf(matches: ClueMatch[]): number {
  return matches.reduce((sum, { value }) => sum + value, 0);
}
