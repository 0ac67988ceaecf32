import type { RankedSkill } from '../protocol/routing';
import type { Skill } from '../skill/skill';
import { asTyped, cluesIn } from './clues';
import { estimateOf } from './estimate';
import { profileOf, profilesWithout, type Profile } from './profile';
import { scorerOf, totalOf } from './scoring';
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
