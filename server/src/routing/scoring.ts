import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import type { Clue, Finding } from './clues';
import { profileOf, type Profile } from './profile';
import { TermIndex } from './term-index';

export interface Match {
  skill: Skill;
  score: number;
  found: Finding[];
  /** Clues that only the skill's "do not use" text holds. */
  refused: Finding[];
}

/** BM25's two constants: how soon repeats stop counting, and how much a long text is held against a skill. */
const SATURATION = 2;
const LENGTH_PENALTY = 0.7;
const REFUSAL_PENALTY = 0.3;

/** Kept for as long as the array is. */
export const scorerOf = memoize((skills: readonly Skill[]) => new Scorer(skills));

/** BM25 over a fixed set of skills, in which a clue counts once, by the best of the terms that match it. */
class Scorer {
  private readonly terms: TermIndex;
  private readonly averageLength: number;

  constructor(private readonly skills: readonly Skill[]) {
    this.terms = new TermIndex(skills.map((skill) => profileOf(skill).counts.keys()));
    this.averageLength = skills.reduce((sum, skill) => sum + profileOf(skill).length, 0) / skills.length;
  }

  worth({ weight, term }: Clue): number {
    return weight * this.terms.rarity(term);
  }

  /** In no order. `profileFor` may leave terms out of a skill's profile, but not add any. */
  matches(clues: Clue[], profileFor: (skill: Skill) => Profile): Match[] {
    const findings = new Map<Skill, Finding[]>();
    for (const clue of clues)
      for (const [skill, value] of this.valuesOf(clue, profileFor)) {
        const found = findings.get(skill);
        if (found) found.push({ clue, value });
        else findings.set(skill, [{ clue, value }]);
      }
    return Array.from(findings, ([skill, found]) => {
      const { counts, refusedTerms } = profileFor(skill);
      const refused = clues
        .filter(({ term }) => refusedTerms.has(term) && !counts.has(term))
        .map((clue) => ({ clue, value: this.worth(clue) }));
      const gained = totalOf(found);
      return { skill, found, refused, score: gained / (1 + (REFUSAL_PENALTY * totalOf(refused)) / gained) };
    });
  }

  private valuesOf(clue: Clue, profileFor: (skill: Skill) => Profile): Map<Skill, number> {
    const values = new Map<Skill, number>();
    for (const { term, share } of [{ term: clue.term, share: 1 }, ...clue.related]) {
      // A rare synonym of a common word is no better evidence than the word itself.
      const worth = share * Math.min(this.worth(clue), clue.weight * this.terms.rarity(term));
      for (const place of this.terms.holdersOf(term)) {
        const skill = this.skills[place] as Skill;
        const profile = profileFor(skill);
        // A synonym must not bring back a word that the skill turns away.
        if (term !== clue.term && profile.refusedTerms.has(clue.term)) continue;
        const value = worth * this.strength(profile, term);
        if (value > (values.get(skill) ?? 0)) values.set(skill, value);
      }
    }
    return values;
  }

  /** 1 for a term that occurs once in a text of average length. */
  private strength({ counts, length }: Profile, term: string): number {
    const count = counts.get(term) ?? 0;
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / (this.averageLength || 1));
    return (count * (SATURATION + 1)) / (count + damping);
  }
}

export function totalOf(findings: Finding[]): number {
  return findings.reduce((sum, { value }) => sum + value, 0);
}
