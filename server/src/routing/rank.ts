import type { RankedSkill } from '../protocol/routing';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { profileOf } from './profile';
import { wordsIn } from './terms';

const indexOf = memoize((skills: readonly Skill[]) => {
  const holders = new Map<string, Skill[]>();
  for (const skill of skills)
    for (const term of profileOf(skill).counts.keys()) holders.set(term, [...(holders.get(term) ?? []), skill]);
  return { holders, averageLength: skills.reduce((sum, skill) => sum + profileOf(skill).length, 0) / skills.length };
});

export function rankSkills(question: string, skills: readonly Skill[]): RankedSkill[] {
  const { holders, averageLength } = indexOf(skills);
  const found = new Map<Skill, RankedSkill>();
  for (const { term, start, end } of new Map(wordsIn(question).map((word) => [word.term, word])).values()) {
    const holding = holders.get(term) ?? [];
    for (const skill of holding) {
      const { counts, length } = profileOf(skill);
      const count = counts.get(term) ?? 0;
      const entry = found.get(skill) ?? {
        skill: skill.name,
        folder: skill.folder,
        score: 0,
        estimate: 'unsure',
        matched: [],
        excluded: [],
      };
      entry.score += (Math.log(1 + skills.length / holding.length) * count) / (count + 0.5 + length / averageLength);
      entry.matched.push(question.slice(start, end));
      found.set(skill, entry);
    }
  }
  return [...found.values()].sort((a, b) => b.score - a.score).slice(0, 10);
}
