import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { evalCasesOf } from '../../library/cases/cases';
import { examplesOf, questionKey } from '../../library/examples';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

interface SavedQuestion {
  question: string;
  shouldTrigger: boolean;
  hasFixtures: boolean;
  location: Location;
}

const refusing = (question: string): Files => ({
  ...skillManifest(),
  'skills/find_tides/examples/dover.yaml': `- question: When is high water at Dover?
- question: ${question}
  trigger: false
`,
});

export const contradictoryExamples: Rule = {
  name: 'contradictory-examples',
  severity: 'warning',
  summary: 'One question is saved as both an example and an anti-example.',
  reason: `No description can both pick the skill and not pick it, so one of the two trigger tests must fail. Remove one, or
reword the anti-example so that it shows what sets it apart. The same holds where \`instead\` names a skill that has the
question as an anti-example too.

Letter case, spacing and the closing punctuation make no difference. Cases in \`evals/\` count too. An anti-example with
\`files\` is left alone, since those may be what differs.`,
  bad: refusing('When is high water at Dover?'),
  good: refusing('Will it rain at Dover?'),
  *checkSkill(skill) {
    const saved = questionsOf(skill);
    const refused = saved.filter(isPlainAntiExample);
    if (refused.length === 0) return;
    const wanted = new Map(
      saved.filter((each) => each.shouldTrigger).map((each) => [questionKey(each.question), each]),
    );
    for (const { question, location } of refused) {
      const twin = wanted.get(questionKey(question));
      if (!twin) continue;
      yield {
        message: t('This question is both an example and an anti-example, so one of them must fail. Remove one.'),
        location,
        related: [{ message: t('Here it must pick this skill.'), location: twin.location }],
      };
    }
  },
  checkAmongNeighbours: (skill, library) =>
    examplesOf(skill).flatMap(({ question, shouldTrigger, instead, field }): Problem[] => {
      const other = instead && instead !== skill.name && !shouldTrigger ? library.current(instead) : undefined;
      const location = field?.get('instead')?.location;
      if (!other || !question || !location) return [];
      const key = questionKey(question);
      const twin = questionsOf(other).find((each) => isPlainAntiExample(each) && questionKey(each.question) === key);
      if (!twin) return [];
      const message = t('{0} has this question as an anti-example too, so it cannot be picked instead.', other.name);
      return [{ message, location, related: [{ message: t('The other anti-example.'), location: twin.location }] }];
    }),
};

function questionsOf(skill: Skill): SavedQuestion[] {
  return [...examplesOf(skill), ...evalCasesOf(skill)].flatMap(({ question, shouldTrigger, fixtures, location }) =>
    question?.trim() ? { question, shouldTrigger, hasFixtures: fixtures.length > 0, location } : [],
  );
}

function isPlainAntiExample({ shouldTrigger, hasFixtures }: SavedQuestion): boolean {
  return !shouldTrigger && !hasFixtures;
}
