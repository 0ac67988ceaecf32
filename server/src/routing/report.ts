import type { Library } from '../library/library';
import type { ConfusedPair, SkillTriggers, TriggerReport } from '../protocol/routing';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { candidatesOf } from './candidates';
import { triggerCasesOf } from './cases';
import { rankUnderTest } from './rank';

/** Puts every saved question to the whole library, and counts which skill fires on it. */
export const triggerReport = memoize((library: Library): TriggerReport => {
  const skills = candidatesOf(library);
  const labels = labelQuestions(skills);
  const byFolder = new Map(skills.map((skill) => [skill.folder, skill]));
  const rows = new Map(skills.map((skill) => [skill, emptyRow(skill)]));
  const rowOf = (skill: Skill): SkillTriggers => rows.get(skill) as SkillTriggers;
  const pairs = new Map<string, ConfusedPair>();

  for (const [question, { meantFor, refusedBy }] of labels) {
    const [first] = rankUnderTest(question, skills);
    const fired = first && first.score > 0 && first.estimate !== 'unlikely' ? byFolder.get(first.folder) : undefined;
    for (const skill of meantFor) rowOf(skill).questions++;
    if (!fired) continue;
    if (meantFor.has(fired)) {
      rowOf(fired).recalled++;
      continue;
    }
    if (meantFor.size > 0 || refusedBy.has(fired)) rowOf(fired).falseFires++;
    for (const skill of meantFor) {
      const key = `${skill.folder}\0${fired.folder}`;
      const pair = pairs.get(key) ?? emptyPair(skill, fired);
      pair.questions.push(question);
      if (!refusedBy.has(fired)) pair.antiExample ??= { question, instead: skill.name };
      pairs.set(key, pair);
    }
  }
  return {
    libraryRoot: library.root,
    skills: [...rows.values()],
    pairs: [...pairs.values()].sort((a, b) => b.questions.length - a.questions.length),
  };
});

interface Labels {
  meantFor: Set<Skill>;
  refusedBy: Set<Skill>;
}

/** A question counts once, however many skills have saved it. */
function labelQuestions(skills: readonly Skill[]): Map<string, Labels> {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  const labels = new Map<string, Labels>();
  for (const skill of skills)
    for (const { question, shouldTrigger, instead = '' } of triggerCasesOf(skill)) {
      const label = labels.get(question.trim()) ?? { meantFor: new Set(), refusedBy: new Set() };
      const owner = shouldTrigger ? skill : byName.get(instead);
      if (owner) label.meantFor.add(owner);
      if (!shouldTrigger) label.refusedBy.add(skill);
      labels.set(question.trim(), label);
    }
  return labels;
}

function emptyRow({ name, folder }: Skill): SkillTriggers {
  return { skill: name, folder, questions: 0, recalled: 0, falseFires: 0 };
}

function emptyPair(skill: Skill, rival: Skill): ConfusedPair {
  return { skill: skill.name, folder: skill.folder, rival: rival.name, rivalFolder: rival.folder, questions: [] };
}
