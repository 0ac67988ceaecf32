import { changeTo } from '../../base/problem';
import { unknownKey } from '../../base/schema/explain';
import { skillPage, type Rule } from '../rule';
import { misspeltFields } from './front-matter-keys';
import { FAULT_OF_MISSING } from './missing-field';
import { grade } from './reactions';

export const misspeltKey: Rule = {
  name: 'misspelt-key',
  severity: 'warning',
  summary: 'A front matter key is a near miss of one that hosts read.',
  reason: `Hosts pass over a key that they do not know, so the setting that you meant is silently absent. Most keys are
written with hyphens; \`when_to_use\` has underscores.`,
  bad: skillPage({ fields: 'user_invocable: false' }),
  good: skillPage({ fields: 'user-invocable: false' }),
  checkSkill: (skill) =>
    misspeltFields(skill).flatMap(({ field: { key, keyLocation: location }, meant }) => {
      const { message } = unknownKey(String(key), [meant]);
      const problem = { message, location, fixes: [changeTo(location, meant)], repeatsVsCode: true };
      const [graded] =
        meant === 'name' || meant === 'description' ? grade(skill, FAULT_OF_MISSING[meant], problem) : [];
      return graded ?? problem;
    }),
};
