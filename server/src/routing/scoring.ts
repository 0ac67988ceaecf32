import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import type { BareKeyword } from './bare-keywords';
import type { Clue, WordMatch } from './clues';
import { profileOf, type Profile } from './profile';
import { TermIndex } from './term-index';

export interface Match {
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
export const scorerOf = memoize((skills: readonly Skill[]) => new Scorer(skills));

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

export function totalOf(findings: WordMatch[]): number {
  return findings.reduce((sum, { value }) => sum + value, 0);
}
