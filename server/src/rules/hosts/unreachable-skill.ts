import { t } from '@vscode/l10n';
import { asAdvice, changeTo } from '../../base/problem';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { flagOf } from './front-matter-keys';
import { FAULTS, grade } from './reactions';
import { hostField, readmeOf } from './targets';

export const unreachableSkill: Rule = {
  name: 'unreachable-skill',
  severity: 'warning',
  summary: 'Neither a person nor the model can invoke the skill.',
  reason: `\`disable-model-invocation: true\` hides a skill from the model, and \`user-invocable: false\` from people. With both,
it is installed and never runs. Keep one; pages that other skills only read need not be a skill. Where several skills of a
library have both, or its README explains the field, it was done on purpose, and gets advice.`,
  bad: skillPage({ fields: 'disable-model-invocation: true\nuser-invocable: false' }),
  good: skillPage({ fields: 'disable-model-invocation: true' }),
  checkAmongNeighbours(skill, library) {
    const forPeople = hostField(skill, 'user-invocable');
    if (!forPeople || !isHiddenFromAll(skill)) return [];
    const graded = grade(skill, FAULTS.hiddenFromAll, {
      message: t(
        'user-invocable hides this skill from people, and disable-model-invocation from the model. Remove one of them.',
      ),
      location: forPeople.location,
      fixes: [changeTo(forPeople.location, 'true')],
    });
    const isHabit = library.skills.some((other) => other.name !== skill.name && isHiddenFromAll(other));
    return isHabit || readmeOf(skill).includes('user-invocable') ? graded.map(asAdvice) : graded;
  },
};

function isHiddenFromAll(skill: Skill): boolean {
  return (
    flagOf(hostField(skill, 'user-invocable')) === false &&
    flagOf(hostField(skill, 'disable-model-invocation')) === true
  );
}
