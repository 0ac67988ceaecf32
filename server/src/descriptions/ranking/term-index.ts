/** Smooths a term's rarity: among a handful of skills, even a rare word is in a large share of them. */
const IMAGINED_SKILLS = 10;
const NONE: readonly number[] = [];

/** Which skills hold each term. A skill is known by its place in the list. */
export class TermIndex {
  private readonly holders = new Map<string, number[]>();
  private readonly logOfSize: number;

  /** `earlier` indexes as many skills. Only those whose list of terms is another object are read again. */
  constructor(
    readonly termsBySkill: readonly (readonly string[])[],
    private readonly earlier?: TermIndex,
  ) {
    this.logOfSize = Math.log(termsBySkill.length + IMAGINED_SKILLS);
    termsBySkill.forEach((terms, place) => {
      const before = earlier?.termsBySkill[place];
      if (terms === before) return;
      for (const term of before ?? []) this.ownHolders(term).splice(this.holdersOf(term).indexOf(place), 1);
      for (const term of terms) {
        // Most terms have one holder, and a push would reserve room for seventeen.
        if (this.holdersOf(term) === NONE) this.holders.set(term, [place]);
        else this.ownHolders(term).push(place);
      }
    });
    if (earlier) for (const places of this.holders.values()) places.sort((a, b) => a - b);
  }

  holdersOf(term: string): readonly number[] {
    return this.holders.get(term) ?? this.earlier?.holdersOf(term) ?? NONE;
  }

  rarity(term: string): number {
    return this.rarityAt(this.holdersOf(term).length);
  }

  /** Inverse document frequency, scaled so that a term of one skill alone has 1 in a library of any size. */
  rarityAt(holders: number): number {
    return holders <= 1 ? 1 : 1 - Math.log(holders) / this.logOfSize;
  }

  private ownHolders(term: string): number[] {
    let places = this.holders.get(term);
    if (!places) this.holders.set(term, (places = this.earlier?.holdersOf(term).slice() ?? []));
    return places;
  }
}

const MOST_CORRECTIONS = 10;

/** Makes indexes. A keystroke changes one skill, so the last one that was made in full is corrected where it can be. */
export function termIndexer(): (termsBySkill: readonly (readonly string[])[]) => TermIndex {
  let full = new TermIndex([]);
  return (termsBySkill) => {
    const isClose =
      termsBySkill.length === full.termsBySkill.length &&
      termsBySkill.filter((terms, place) => terms !== full.termsBySkill[place]).length <= MOST_CORRECTIONS;
    return isClose ? new TermIndex(termsBySkill, full) : (full = new TermIndex(termsBySkill));
  };
}
