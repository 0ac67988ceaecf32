import { splitExclusions } from '../language/exclusions';
import { findSection, sectionText } from '../skill/sections';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { wordsIn } from './terms';

/** What a skill says of itself, as terms. */
export interface Profile {
  /** How often each term occurs, weighted by the field that holds it. */
  counts: Map<string, number>;
  length: number;
}

export const summaryOf = memoize((skill: Skill) =>
  splitExclusions([skill.description, ...skill.texts('when_to_use')].join('\n\n')),
);

export const profileOf = memoize((skill: Skill): Profile => {
  const section = skill.manifest && skill.instructions && findSection(skill.instructions, 'triggers');
  const triggers =
    section && skill.instructions ? splitExclusions(sectionText(skill.instructions, section)).positive : '';
  const counts = new Map<string, number>();
  let length = 0;
  for (const [text, weight] of [
    [skill.name, 2],
    [summaryOf(skill).positive, 1],
    [skill.texts('trigger_keywords').join('\n'), 2],
    [triggers, 1],
  ] as const)
    for (const { term } of wordsIn(text)) {
      counts.set(term, (counts.get(term) ?? 0) + weight);
      length += weight;
    }
  return { counts, length };
});
