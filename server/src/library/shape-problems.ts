import { t } from '@vscode/l10n';
import { isMap } from 'yaml';
import valueSchema from '../../../schemas/value.schema.json';
import { authorPattern } from '../base/patterns';
import { changeTo, type Problem } from '../base/problem';
import { keySlip, locate } from '../base/schema/explain';
import { ownValidator } from '../base/schema/own-validators';
import { compileError, violationsOf } from '../base/schema/validate';
import { isValues } from '../base/values';
import type { Field } from '../base/yaml/field';
import { cutByComma } from '../base/yaml/misread';
import type { Shape } from './parameters';

const SCHEMA_KEYWORDS = Object.keys(valueSchema.properties);

/** Why `parameters` or `return` is not the schema that its author meant. */
export function shapeProblems(shape: Shape): Problem[] {
  const problems = shape.form === 'schema' ? schemaProblems(shape.field, shape) : shortFormProblems(shape.field, shape);
  if (problems.some(({ severity }) => severity !== 'warning')) return problems;
  const { form, field, schema } = shape;
  const type = field.get('type');
  if (form === 'schema' && field.key === 'parameters' && type?.text && type.text !== 'object') {
    const message = t('Parameters are passed by name, so their type must be object. List them under properties.');
    return [{ message, location: type.location }];
  }
  const error = compileError(schema);
  return error ? [compileProblem(field, error)] : problems;
}

function compileProblem(field: Field, error: Error): Problem {
  const reference = 'missingRef' in error ? String(error.missingRef) : undefined;
  const message = reference
    ? t('{0} points at nothing in this schema. Define it under $defs, or write the schema in place.', reference)
    : t('{0} is not a usable JSON Schema: {1}.', String(field.key), error.message);
  return { message, location: reference ? field.find(reference) : field.keyLocation };
}

/** A map of names to schemas, or a list of schemas that each have a name. */
function shortFormProblems(properties: Field, shape: Shape): Problem[] {
  const names = new Set<string>();
  return properties.children().flatMap((field): Problem[] => {
    if (typeof field.key === 'string')
      return isValues(field.value) ? schemaProblems(field, shape) : [notASchema(field)];
    if (!isValues(field.value)) {
      const message = t('Each item here needs a name and a type, such as { name: order_id, type: string }.');
      return [{ message, location: field.keyLocation }];
    }
    const name = field.get('name');
    if (name?.text === undefined) {
      const [slip] = field.children().flatMap((child) => keySlip(child, ['name']) ?? []);
      return [slip ?? { message: t('This parameter has no name. Add "name:".'), location: field.keyLocation }];
    }
    if (names.has(name.text))
      return [{ message: t('{0} is written twice here. Keep one.', name.text), location: name.location }];
    names.add(name.text);
    return schemaProblems(field, shape);
  });
}

function notASchema({ key, text = '', keyLocation, location }: Field): Problem {
  const type = valueSchema.$defs.type.enum.find((each) => each === text);
  return {
    message: t('{0} needs a schema, such as { type: string, description: ... }.', String(key)),
    location: keyLocation,
    fixes: type ? [changeTo(location, `{ type: ${type} }`)] : [],
  };
}

function schemaProblems(schema: Field, shape: Shape): Problem[] {
  const isShort = shape.form !== 'schema';
  const subject = typeof schema.key === 'string' ? schema.key : (schema.get('name')?.text ?? '');
  const violations = violationsOf(ownValidator('value'), schema.value, subject).flatMap((violation) => {
    const field = schema.closest(violation.path);
    if (violation.types?.join() === 'object,boolean') return [notASchema(field)];
    if (violation.keyword !== 'type') return [locate(schema, violation)];
    if (isShort && field.key === 'properties' && Array.isArray(field.value)) return shortFormProblems(field, shape);
    if (field.key !== 'required' || field.text === undefined) return [locate(schema, violation)];
    if (isShort && typeof field.value === 'boolean') return [];
    const message = isShort
      ? t('required must be true or false.')
      : t('In JSON Schema, required is a list of names beside properties, such as required: [order_id].');
    return [{ message, location: field.location }];
  });
  return [...violations, ...keywordProblems(schema)];
}

/** What the meta-schema lets through, and a call would silently suffer from. */
function keywordProblems(schema: Field): Problem[] {
  if (!isMap(schema.node)) return [];
  const cut = cutByComma(schema);
  const slips = schema
    .children()
    .flatMap((field) => (field.key === 'example' ? [] : (keySlip(field, SCHEMA_KEYWORDS) ?? [])));
  const joined = ['enum', 'required']
    .flatMap((key) => schema.get(key)?.scalars() ?? [])
    .filter(isJoinedByFullWidthComma);
  const doubts = [...(cut.length > 0 ? cut : slips), ...choicesOfAnotherType(schema)];
  return [
    ...doubts.map((problem): Problem => ({ ...problem, severity: 'warning' })),
    ...joined.map(({ location }) => ({
      message: t('The full-width comma (，) does not separate items, so this is one item. Use an ordinary comma.'),
      location,
    })),
    ...patternProblems(schema.get('pattern')),
    ...subschemasOf(schema).flatMap(keywordProblems),
  ];
}

function subschemasOf(schema: Field): Field[] {
  const named = ['properties', '$defs', 'definitions']
    .flatMap((key) => schema.get(key) ?? [])
    .filter(({ value }) => isValues(value));
  const listed = ['anyOf', 'oneOf', 'allOf'].flatMap((key) => schema.get(key) ?? []);
  const single = ['items', 'additionalProperties'].flatMap((key) => schema.get(key) ?? []);
  return [...[...named, ...listed].flatMap((field) => field.children()), ...single];
}

/** No call can send the number in `{ type: string, enum: [1.0, latest] }`. */
function choicesOfAnotherType(schema: Field): Problem[] {
  const choices = schema.get('enum');
  if (schema.get('type')?.value !== 'string' || !Array.isArray(choices?.value)) return [];
  const others = choices.scalars().filter(({ value }) => typeof value !== 'string');
  const message = t('The type is string, so this choice can never be sent.');
  return others.map((choice) => locate(choice, { path: [], keyword: 'type', types: ['string'], message }));
}

function isJoinedByFullWidthComma({ source, location, parent }: Field): boolean {
  const isOnlyFlowItem =
    source.text[parent?.location.start ?? 0] === '[' && Array.isArray(parent?.value) && parent.value.length === 1;
  return isOnlyFlowItem && /^[^"'].*[，、]/.test(source.text.slice(location.start, location.end));
}

export function patternProblems(field: Field | undefined): Problem[] {
  if (typeof field?.value !== 'string') return [];
  try {
    authorPattern(field.value);
    return [];
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1) ?? '';
    return [{ message: t('This is not a valid regular expression: {0}.', reason), location: field.location }];
  }
}
