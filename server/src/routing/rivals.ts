import type { Library } from '../library/library';
import { examplesOf } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { candidatesOf, isCandidate } from './candidates';
import { summaryOf } from './profile';
import { wordsIn } from './terms';

export interface Rival {
  skill: Skill;
  /** From 0 to 1: the cosine of the two descriptions, in which rare words weigh most. */
  similarity: number;
  /** So close that a model has little to tell them apart by. */
  isOverlapping: boolean;
  sharedWords: string[];
  pointsAtRival: boolean;
  rivalPointsBack: boolean;
}

const CLOSE = 0.4;
const OVERLAPPING = 0.55;
const MOST_RIVALS = 3;
const SHARED_WORDS_SHOWN = 5;
/** Bounds on the search for one skill, which keep a whole library's linear. */
const HOLDERS_VISITED = 200;
const SKILLS_COMPARED = 6;
/** Among a handful of skills every word is in a large share of them, which says nothing of how common it is. */
const IMAGINED_SKILLS = 20;

const termsOf = memoize((skill: Skill) => new Set(wordsIn(summaryOf(skill).positive).map(({ term }) => term)));

/** The skills that a model is likely to confuse with this one, closest first. */
export function rivalsOf(skill: Skill, library: Library): Rival[] {
  if (!isCandidate(skill)) return [];
  return spaceOf(library)
    .nearest(skill)
    .filter(({ similarity }) => similarity >= CLOSE)
    .slice(0, MOST_RIVALS)
    .map(({ other, similarity }) => ({
      skill: other,
      similarity,
      isOverlapping: similarity >= OVERLAPPING,
      sharedWords: sharedWords(skill, other).slice(0, SHARED_WORDS_SHOWN),
      pointsAtRival: pointsAt(skill, other),
      rivalPointsBack: pointsAt(other, skill),
    }));
}

const spaceOf = memoize((library: Library) => {
  const skills = candidatesOf(library);
  const holders = new Map<string, Skill[]>();
  for (const skill of skills)
    for (const term of termsOf(skill)) {
      const holding = holders.get(term);
      if (holding) holding.push(skill);
      else holders.set(term, [skill]);
    }
  const weight = (term: string): number =>
    Math.log((skills.length + IMAGINED_SKILLS) / Math.max(2, holders.get(term)?.length ?? 0)) ** 2;
  const sum = (terms: string[]): number => terms.reduce((total, term) => total + weight(term), 0);
  const norm = memoize((skill: Skill) => Math.sqrt(sum([...termsOf(skill)])));
  const nearest = (skill: Skill): { other: Skill; similarity: number }[] => {
    const votes = new Map<Skill, number>();
    let budget = HOLDERS_VISITED;
    for (const term of [...termsOf(skill)].sort((a, b) => weight(b) - weight(a))) {
      const holding = holders.get(term)?.slice(0, budget) ?? [];
      budget -= holding.length;
      for (const other of holding)
        if (other.name !== skill.name) votes.set(other, (votes.get(other) ?? 0) + weight(term));
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, SKILLS_COMPARED)
      .map(([other]) => ({
        other,
        similarity: sum([...termsOf(skill)].filter((term) => termsOf(other).has(term))) / norm(skill) / norm(other),
      }))
      .sort((a, b) => b.similarity - a.similarity);
  };
  return { nearest };
});

function sharedWords(skill: Skill, other: Skill): string[] {
  const { positive } = summaryOf(skill);
  return [
    ...new Set(
      wordsIn(positive)
        .filter(({ term }) => termsOf(other).has(term))
        .map(({ start, end }) => positive.slice(start, end)),
    ),
  ];
}

function pointsAt(skill: Skill, { name }: Skill): boolean {
  const texts = [
    skill.description,
    ...skill.texts('when_to_use'),
    ...skill.texts('when_not_to_use'),
    skill.instructions?.body ?? '',
  ];
  return texts.some((text) => text.includes(name)) || examplesOf(skill).some(({ instead }) => instead === name);
}
