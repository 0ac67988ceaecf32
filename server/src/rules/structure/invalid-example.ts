import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import { cutByNumberSign, escapesInPath } from '../../base/yaml/misread';
import { exampleProblems, missingExpectedFiles } from '../../library/example-problems';
import { examplesOf } from '../../library/examples';
import { misspeltSkill } from '../library/unknown-dependency';
import type { Rule } from '../rule';
import type { Files } from '../samples';

const library = (parameters: string): Files => ({
  'skills/roll_dice/manifest.yaml': `name: roll_dice
description: Rolls dice.
parameters:
  dice_count: { type: integer, required: true, description: How many dice }
`,
  'skills/roll_dice/examples/rolls.yaml': `question: Roll two dice\nparameters: ${parameters}\nresult: { success: true }\n`,
});

export const invalidExample: Rule = {
  name: 'invalid-example',
  severity: 'error',
  summary: 'An example cannot be run as written.',
  reason: `The file does not parse, a key or matcher is mistyped, a fixture or a \`$file\` is missing, or the parameters do not fit the
skill's schema. Such an example cannot pass in a test run. To send bad parameters on purpose, add \`invalid: true\`.`,
  bad: library('{ dice_count: two }'),
  good: library('{ dice_count: 2 }'),
  checksBrokenSkills: true,
  checkSkill: (skill) =>
    examplesOf(skill).flatMap((example) => {
      const problems = exampleProblems(skill, example);
      if (problems.length > 0 || !example.field) return problems;
      const misread = [...cutByNumberSign(example.field), ...escapesInPath(example.field)];
      return [
        ...missingExpectedFiles(skill, example),
        ...misread.map((problem): Problem => ({ ...problem, severity: 'warning' })),
      ];
    }),
  // `instead` may name a skill that is installed from elsewhere, so only a slip or the skill itself is a warning.
  *checkAmongNeighbours(skill, library) {
    for (const { field, instead, shouldTrigger } of examplesOf(skill)) {
      const location = field?.get('instead')?.location;
      if (!location || !instead || shouldTrigger) continue;
      const meant = library.likelyName(instead, skill);
      if (instead === skill.name) {
        yield {
          message: t('instead names this skill itself. Name the skill that should answer, or remove it.'),
          location,
          severity: 'warning',
        };
      } else if (meant) {
        yield { ...misspeltSkill(instead, meant, location), severity: 'warning' };
      } else if (library.named(instead).length === 0) {
        const message = t('This library has no skill {0}, so no run can check that it is picked instead.', instead);
        yield { message, location, severity: 'info' };
      }
    }
  },
};
