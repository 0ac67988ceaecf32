import { t } from '@vscode/l10n';
import { changeTo } from '../../base/problem';
import { skillPage, type Rule } from '../rule';
import { flagOf } from './front-matter-keys';
import { FAULTS, grade } from './reactions';
import { hostField } from './targets';

export const unreachableSkill: Rule = {
  name: 'unreachable-skill',
  severity: 'warning',
  summary: 'Neither a person nor the model can invoke the skill.',
  reason: `\`disable-model-invocation: true\` hides a skill from the model, and \`user-invocable: false\` from people. With both,
it is installed and never runs. Keep one; pages that other skills only read need not be a skill.`,
  bad: skillPage({ fields: 'disable-model-invocation: true\nuser-invocable: false' }),
  good: skillPage({ fields: 'disable-model-invocation: true' }),
  checkSkill(skill) {
    const forPeople = hostField(skill, 'user-invocable');
    if (!forPeople || flagOf(forPeople) !== false || !flagOf(hostField(skill, 'disable-model-invocation'))) return [];
    return grade(skill, FAULTS.hiddenFromAll, {
      message: t(
        'user-invocable hides this skill from people, and disable-model-invocation from the model. Remove one of them.',
      ),
      location: forPeople.location,
      fixes: [changeTo(forPeople.location, 'true')],
    });
  },
};
