import { getOrCreate } from '../../base/memoize';

/** Among a handful of skills every word is in a large share of them, which says nothing of how common it is. */
const IMAGINED_SKILLS = 10;

/** Which skills hold each term. A skill is known by its place in the list. */
export class TermIndex {
  private readonly holders = new Map<string, number[]>();
  private readonly logOfSize: number;

  constructor(termsBySkill: readonly (readonly string[])[]) {
    this.logOfSize = Math.log(termsBySkill.length + IMAGINED_SKILLS);
    termsBySkill.forEach((terms, place) => {
      for (const term of terms) getOrCreate(this.holders, term, () => []).push(place);
    });
  }

  holdersOf(term: string): readonly number[] {
    return this.holders.get(term) ?? [];
  }

  rarity(term: string): number {
    return this.rarityAt(this.holdersOf(term).length);
  }

  /** Inverse document frequency, scaled so that a term of one skill alone has 1 in a library of any size. */
  rarityAt(holders: number): number {
    return holders <= 1 ? 1 : 1 - Math.log(holders) / this.logOfSize;
  }
}
