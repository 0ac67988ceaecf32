import { asAdvice, changeTo } from '../../base/problem';
import { unknownKey } from '../../base/schema/explain';
import { splitDescriptionOf, statesTrigger } from '../../descriptions/claims';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { flagOf, KEY_SCHEMAS, misspeltFields } from './front-matter-keys';
import { FAULT_OF_MISSING } from './missing-field';
import { exceptFor, grade } from './reactions';

export const misspeltKey: Rule = {
  name: 'misspelt-key',
  severity: 'warning',
  summary: 'A front matter key is a near miss of one that hosts read.',
  reason: `Hosts pass over a key that they do not know, so the setting that you meant is silently absent. Most keys are
written with hyphens; \`when_to_use\` has underscores. It is advice where the right key would change nothing, as for \`when_to_use\` beside a description that says when.`,
  bad: skillPage({ fields: 'user_invocable: false' }),
  good: skillPage({ fields: 'user-invocable: false' }),
  checkSkill: (skill) =>
    misspeltFields(skill).flatMap(({ field, meant }) => {
      const { key, keyLocation: location } = field;
      const { message } = unknownKey(String(key), [meant]);
      const problem = { message, location, fixes: [changeTo(location, meant)], repeatsVsCode: true };
      const advice = asAdvice(problem);
      // Only a manifest's loader reads the meant key, and the author's own tools may read this one.
      if (meant === 'trigger_keywords' && !skill.manifest) return advice;
      if (meant === 'when_to_use' && statesTrigger(splitDescriptionOf(skill).positive)) return advice;
      // A switch is lost only if it is set against its default.
      const usual = KEY_SCHEMAS.get(meant)?.default;
      if (meant !== 'name' && meant !== 'description')
        return usual === undefined || flagOf(field) === !usual ? problem : advice;
      const { absent } = FAULT_OF_MISSING[meant];
      // Gemini CLI looks for these two in any letter case.
      const fault = String(key).toLowerCase() === meant ? exceptFor('gemini-cli', absent) : absent;
      return grade(skill, fault, problem)[0] ?? advice;
    }),
};
