import { hasCjk } from '../base/measure';
import { memoize } from '../base/memoize';
import type { Skill } from '../library/skill';
import { summaryOf } from './claims';
import { isPlain } from './ranking/glossary';
import { termIndexer, type TermIndex } from './ranking/term-index';
import { termsIn } from './ranking/terms';

export interface Neighbour {
  skill: Skill;
  /** From 0 to 1: the cosine of the two descriptions, in which rare words weigh most. */
  similarity: number;
}

/** Keeps the search linear. A term with more holders weighs little, and to miss it only lowers a similarity. */
const HOLDERS_VISITED = 100;
/** In words. Two descriptions of a word or two can be alike without saying anything. */
const LEAST_IN_COMMON = 2;

/** Below this, the words in common must also be rare, or every skill made from one template would count. */
const AS_GOOD_AS_PASTED = 0.85;
const PLAIN_SHARE = 0.2;
/** Characters find a paraphrase where pairs do not, and most words take two. */
const CHARACTER_SHARE = 0.6;

/** Reading these is nearly all the work of indexing a skill. */
export const termsOf = memoize((skill: Skill) => [...termsIn(summaryOf(skill).takes)]);

const indexOf = termIndexer();

/** Cached for each array of skills. */
export const similarityIndexOf = memoize((skills: readonly Skill[]) => new SimilarityIndex(skills));

/** Finds the skills whose descriptions share the most words with a given one. */
class SimilarityIndex {
  private readonly index: TermIndex;
  private readonly sizeOf = memoize((skill: Skill) =>
    termsOf(skill).reduce((sum, term) => sum + this.weightOf(term), 0),
  );
  private readonly weights = new Map<string, number>();
  /** By place in `skills`, and all zero between searches. */
  private readonly inCommon: Float64Array;

  constructor(private readonly skills: readonly Skill[]) {
    this.index = indexOf(skills.map(termsOf));
    this.inCommon = new Float64Array(skills.length);
  }

  /** Closest first. Skills of the same name are copies or versions, and are left out. */
  neighboursOf(skill: Skill, leastSimilarity: number, most: number): Neighbour[] {
    const neighbours: Neighbour[] = [];
    const size = this.sizeOf(skill);
    // A skill with less in common could not be similar enough even if it said nothing else.
    const least = size * leastSimilarity ** 2;
    for (const place of this.addUpCommonTerms(skill)) {
      const other = this.skills[place] as Skill;
      const common = this.inCommon[place] as number;
      this.inCommon[place] = 0;
      if (common < least || other.name === skill.name) continue;
      const similarity = Math.min(1, common / Math.sqrt(size * this.sizeOf(other)));
      if (similarity >= (common < LEAST_IN_COMMON ? AS_GOOD_AS_PASTED : leastSimilarity))
        neighbours.push({ skill: other, similarity });
    }
    const closest = neighbours.sort((a, b) => b.similarity - a.similarity).slice(0, most);
    return closest.filter((neighbour) => saysEnoughInCommon(skill, neighbour.skill));
  }

  /** Adds the weight of each shared term to `inCommon`, and returns the places of the skills that share any. */
  private addUpCommonTerms(skill: Skill): number[] {
    const places: number[] = [];
    for (const term of termsOf(skill)) {
      const holders = this.index.holdersOf(term);
      const weight = this.weightOf(term);
      for (let visited = Math.min(holders.length, HOLDERS_VISITED); visited-- > 0;) {
        const place = holders[visited] as number;
        const before = this.inCommon[place] as number;
        if (before === 0) places.push(place);
        this.inCommon[place] = before + weight;
      }
    }
    return places;
  }

  private weightOf(term: string): number {
    let weight = this.weights.get(term);
    if (weight === undefined) {
      // That the pair itself shares a term does not make it common.
      const rarity = this.index.rarityAt(this.index.holdersOf(term).length - 1);
      weight = rarity * rarity * specificityOf(term);
      this.weights.set(term, weight);
    }
    return weight;
  }
}

function specificityOf(term: string): number {
  return (isPlain(term) ? PLAIN_SHARE : 1) * (hasCjk(term) ? CHARACTER_SHARE : 1);
}

/** Rarity plays no part: the words of a description that was pasted into many skills are all common. */
function saysEnoughInCommon(skill: Skill, other: Skill): boolean {
  const theirs = new Set(termsOf(other));
  const shared = termsOf(skill).filter((term) => theirs.has(term));
  return shared.reduce((sum, term) => sum + specificityOf(term), 0) >= LEAST_IN_COMMON;
}
