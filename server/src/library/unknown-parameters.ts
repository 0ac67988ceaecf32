import { t } from '@vscode/l10n';
import { snakeCase } from '../base/names';
import { changeTo, type Problem } from '../base/problem';
import { isJsonFile } from '../base/source';
import { followReference } from '../base/schema/definition';
import { isValues, toJson } from '../base/values';
import { toInlineYaml } from '../base/yaml/edit';
import type { Field } from '../base/yaml/field';
import { exampleProblems } from './example-problems';
import type { Example } from './examples';
import { parametersOf } from './parameters';
import type { Skill } from './skill';

/** Each of these may allow keys that `properties` does not list. */
const OPENING_KEYWORDS = `additionalProperties unevaluatedProperties patternProperties propertyNames
  $ref allOf anyOf oneOf if dependentSchemas dependencies`.split(/\s+/);
/** Holds the positional arguments of a script. */
const POSITIONALS = '_';

/**
 * The keys under an example's `parameters` that the skill does not declare, at any depth. JSON Schema lets them
 * through, so the example still runs.
 */
export function unknownParameters(skill: Skill, example: Example): Problem[] {
  const written = example.usesSkillSchema && example.expectsRun ? example.field?.get('parameters') : undefined;
  const schema = written && parametersOf(skill)?.schema;
  const problems = schema ? unknownKeys(written, schema, schema) : [];
  return problems.length > 0 && exampleProblems(skill, example).length === 0 ? problems : [];
}

function unknownKeys(field: Field, part: unknown, root: unknown): Problem[] {
  const schema = isValues(part) && !part.properties ? (followReference(part, root) ?? part) : part;
  if (!isValues(schema)) return [];
  if (Array.isArray(field.value)) return field.children().flatMap((item) => unknownKeys(item, schema.items, root));
  const { properties, required } = schema;
  if (!isValues(properties)) return [];
  const names = Object.keys(properties);
  // Within the parameters, an object with no properties is a free map.
  const isOpen = OPENING_KEYWORDS.some((keyword) => schema[keyword]) || (names.length === 0 && part !== root);
  return field.children().flatMap((child) => {
    const key = String(child.key);
    if (names.includes(key)) return unknownKeys(child, properties[key], root);
    const isAllowed = isOpen || key === POSITIONALS || (Array.isArray(required) && required.includes(key));
    return isAllowed ? [] : unknownKey(child, names);
  });
}

function unknownKey(field: Field, names: string[]): Problem {
  const { keyLocation: location, keyNode, parent, source } = field;
  const key = String(field.key);
  const message =
    names.length > 0
      ? t('This skill has no parameter {0}, so its code may ignore it. It takes: {1}.', key, names.join(', '))
      : t('This skill takes no parameters, so its code may ignore {0}.', key);
  // A key that an alias brings in is written elsewhere.
  const meant = keyNode ? names.filter((name) => !parent?.get(name) && sharesAllWords(key, name)) : [];
  const write = isJsonFile(source) ? toJson : toInlineYaml;
  return { message, location, fixes: meant.map((name) => changeTo(location, write(name))) };
}

/** As `level` and `lowest_level` do. */
function sharesAllWords(one: string, other: string): boolean {
  const [a, b] = [`_${snakeCase(one)}_`, `_${snakeCase(other)}_`];
  return a.includes(b) || b.includes(a);
}
