import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import { locate } from '../../base/schema/explain';
import { validate, withDefaults, type JsonSchema } from '../../base/schema/validate';
import { isValues, type Values } from '../../base/values';
import type { Field, FieldPath } from '../../base/yaml/field';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';
import { validParametersOf } from './declared-parameters';

const library = (days: number): Files =>
  skillManifest(`parameters:\n  day_count: { type: integer, minimum: 1, default: ${days}, description: Days to list }`);

export const invalidDefault: Rule = {
  name: 'invalid-default',
  severity: 'error',
  summary: "A parameter's default breaks its own schema.",
  reason:
    'Defaults are filled in before parameters are validated, so every call that leaves this parameter out is refused.',
  bad: library(0),
  good: library(1),
  checkSkill(skill) {
    const shape = validParametersOf(skill);
    return (
      shape?.properties.flatMap(({ name, field, schema }) => problemsIn(shape.schema, [name], field, schema)) ?? []
    );
  },
};

/** A default is tried in its place in the whole schema, which is compiled already and resolves references. */
function problemsIn(whole: JsonSchema, path: FieldPath, field: Field, schema: unknown): Problem[] {
  if (!isValues(schema)) return [];
  const nested = (field.get('properties')?.children() ?? []).flatMap((child) => {
    const name = String(child.key);
    return problemsIn(whole, [...path, name], child, isValues(schema.properties) && schema.properties[name]);
  });
  const items = field.get('items');
  if (items) nested.push(...problemsIn(whole, [...path, 0], items, schema.items));
  const written = field.get('default');
  if (!written || plainlyFits(schema)) return nested;
  const call = path.reduceRight<unknown>(
    (value, key) => (key === 0 ? [value] : { [key]: value }),
    withDefaults(schema, written.value),
  );
  const violation = validate(whole, call, 'parameters').find((each) =>
    path.every((key, at) => each.path[at] === String(key)),
  );
  if (!violation) return nested;
  const problem = locate(written, { ...violation, path: violation.path.slice(path.length) });
  return [{ ...problem, message: t('The default breaks its own schema: {0}', problem.message) }, ...nested];
}

/** Most defaults are a scalar of the declared type, which is told without compiling a schema. */
function plainlyFits(schema: Values): boolean {
  const { type, enum: choices, default: value, description: _, ...others } = schema;
  const types = Number.isInteger(value) ? ['integer', 'number'] : [typeof value];
  const isTyped = typeof value !== 'object' && [type].flat().some((each) => types.includes(String(each)));
  const isListed = choices === undefined || (Array.isArray(choices) && choices.includes(value));
  return isTyped && isListed && Object.keys(others).length === 0;
}
