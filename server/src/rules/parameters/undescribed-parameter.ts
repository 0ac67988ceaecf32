import { t } from '@vscode/l10n';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';
import { declaredParameters } from './declared-parameters';

export const undescribedParameter: Rule = {
  name: 'undescribed-parameter',
  severity: 'warning',
  summary: 'A parameter has no description.',
  reason:
    'The model fills a parameter in from its description. With none, it guesses the meaning, the format and the unit. An `enum` leaves little to guess, so there this is only advice.',
  bad: skillManifest('parameters:\n  tide_date: { type: string }'),
  good: skillManifest('parameters:\n  tide_date: { type: string, description: "The day, such as 2026-03-21" }'),
  checkSkill: (skill) =>
    declaredParameters(skill)
      .filter(({ name, field }) => name !== '_' && !field.get('description')?.text?.trim() && !field.get('$ref'))
      .map(({ name, nameLocation, schema }) => ({
        message: t('The parameter {0} has no description. Say what it is, with its format or an example.', name),
        location: nameLocation,
        severity: schema.enum ? 'info' : 'warning',
      })),
};
