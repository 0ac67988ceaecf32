import { examplesOf } from '../../skill/examples';
import { parametersOf } from '../../skill/parameters';
import type { Skill } from '../../skill/skill';
import { memoize } from '../../text/memoize';
import type { Field } from '../../yaml/field';
import { runsOwnEntry } from '../guides/examples';
import { inKey, inValue, type Mention } from './mention';

/** Keywords whose schemas describe the same value as their parent, or its items. */
const SAME_VALUE = ['items', 'anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else'];

/** Where a skill's parameters are declared, required and given, at any depth. */
export const parameterMentionsIn = memoize((skill: Skill): Mention[] => {
  const shape = parametersOf(skill);
  if (!shape) return [];
  const inSchema = shape.form === 'schema' ? inKeywords(shape.field, '') : inProperties(shape.field, '');
  const declared = new Set(inSchema.filter(({ isDeclaration }) => isDeclaration).map(({ name }) => name));
  const inExamples = examplesOf(skill).flatMap(({ field }) =>
    field && runsOwnEntry(skill, field) ? inGiven(field.get('parameters'), '') : [],
  );
  return [...inSchema, ...inExamples].filter(({ name }) => declared.has(name));
});

function inProperties(properties: Field | undefined, prefix: string): Mention[] {
  return (properties?.children() ?? []).flatMap((property) => {
    const nameField = typeof property.key === 'number' ? property.get('name') : undefined;
    const name = prefix + (nameField?.text ?? property.key);
    const locations = nameField ? inValue(nameField) : inKey(property);
    return [
      ...locations.map((location) => ({ location, name, isDeclaration: true })),
      ...inKeywords(property, `${name}.`),
    ];
  });
}

function inKeywords(schema: Field | undefined, prefix: string): Mention[] {
  if (!schema) return [];
  if (Array.isArray(schema.value)) return schema.children().flatMap((each) => inKeywords(each, prefix));
  const conditions = schema.get('dependentRequired')?.children() ?? [];
  const named = [schema.get('required'), ...conditions].flatMap((list) => list?.children() ?? []);
  return [
    ...inProperties(schema.get('properties'), prefix),
    ...named.flatMap((field) => inValue(field).map((location) => ({ location, name: prefix + field.text }))),
    ...conditions.flatMap((field) => inKey(field).map((location) => ({ location, name: prefix + field.key }))),
    ...inGiven(schema.get('default'), prefix),
    ...SAME_VALUE.flatMap((keyword) => inKeywords(schema.get(keyword), prefix)),
  ];
}

function inGiven(value: Field | undefined, prefix: string): Mention[] {
  return (value?.children() ?? []).flatMap((child) => {
    if (typeof child.key === 'number') return inGiven(child, prefix);
    const name = prefix + child.key;
    return [...inKey(child).map((location) => ({ location, name })), ...inGiven(child, `${name}.`)];
  });
}
