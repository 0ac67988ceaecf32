import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { changeTo, type Problem } from '../../base/problem';
import { isValues } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';
import { validParametersOf } from './declared-parameters';

/** With one of these, properties may be declared somewhere else. */
const COMPOSING_KEYWORDS = ['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'];

const library = (required: string): Files =>
  skillManifest(`parameters:
  type: object
  properties:
    port_name: { type: string, description: The port }
  required: [${required}]`);

export const unknownRequired: Rule = {
  name: 'unknown-required',
  severity: 'error',
  summary: '`required` names a parameter that is not declared.',
  reason:
    'The model is never told of that parameter, so it never sends it, and every call is refused before your code runs.',
  bad: library('port'),
  good: library('port_name'),
  checkSkill(skill) {
    const shape = validParametersOf(skill);
    if (!shape) return [];
    return (shape.form === 'schema' ? [shape.field] : shape.field.children()).flatMap(problemsIn);
  },
};

function problemsIn(schema: Field): Problem[] {
  const properties = schema.get('properties')?.children() ?? [];
  const names = properties.map(({ key }) => String(key));
  const required = schema.get('required');
  const isOpen =
    COMPOSING_KEYWORDS.some((key) => schema.get(key)) || isValues(schema.get('additionalProperties')?.value);
  const listed = Array.isArray(required?.value) && !isOpen ? required.scalars() : [];
  const unknown = listed.filter(({ text = '' }) => !names.includes(text));
  return [
    ...unknown.map(({ text = '', location }): Problem => {
      const meant = nearMiss(text, names) ?? names.find((name) => name.includes(text) || text.includes(name));
      return {
        message: t('{0} is required, but there is no such property. Declare it, or take it off this list.', text),
        location,
        fixes: meant ? [changeTo(location, meant)] : [],
      };
    }),
    ...[...properties, schema.get('items') ?? []].flat().flatMap(problemsIn),
  ];
}
