import { memoize } from '../base/memoize';
import { snakeCase } from '../base/names';
import type { JsonSchema } from '../base/schema/validate';
import type { Location } from '../base/source';
import { isValues, type Values } from '../base/values';
import type { Field } from '../base/yaml/field';
import type { Skill } from './skill';

export interface Property {
  name: string;
  nameLocation: Location;
  required: boolean;
  schema: JsonSchema;
  /** Where its `type`, `description` and so on are written. */
  field: Field;
}

/** `parameters` or `return`, in whichever of the three forms, as one JSON Schema. */
export interface Shape {
  form: 'schema' | 'map' | 'list';
  schema: JsonSchema;
  properties: Property[];
  field: Field;
}

export const parametersOf = memoize((skill: Skill) => readShape(skill.field('parameters')));
export const returnOf = memoize((skill: Skill) => readShape(skill.field('return')));

function readShape(field: Field | undefined): Shape | undefined {
  if (!field || typeof field.value !== 'object' || field.value === null) return undefined;
  if (isValues(field.value) && (isJsonSchema(field.value) || isOnlyDescribed(field))) {
    const required = new Set(field.get('required')?.texts());
    const properties = (field.get('properties')?.children() ?? []).map((property) => ({
      name: String(property.key),
      nameLocation: property.keyLocation,
      required: required.has(String(property.key)),
      schema: isValues(property.value) ? property.value : {},
      field: property,
    }));
    return { form: 'schema', schema: field.value, properties, field };
  }
  const form = Array.isArray(field.value) ? 'list' : 'map';
  const properties = shortPropertiesIn(field);
  return { form, schema: objectSchema(properties), properties, field };
}

/** In the map form every value is a map, so a keyword with any other value marks a schema. */
function isJsonSchema(value: Values): boolean {
  const hasProperties = isValues(value.properties) && Object.values(value.properties).every(isValues);
  const keywords = ['type', '$ref', '$schema', 'required', 'anyOf', 'oneOf', 'allOf', 'enum', 'additionalProperties'];
  return hasProperties || keywords.some((keyword) => keyword in value && !isValues(value[keyword]));
}

function isOnlyDescribed(field: Field): boolean {
  return field.key === 'return' && field.children().length === 1 && field.get('description')?.text !== undefined;
}

function shortPropertiesIn(collection: Field): Property[] {
  return collection.children().flatMap((field) => {
    const nameField = typeof field.key === 'number' ? field.get('name') : undefined;
    const name = typeof field.key === 'string' ? field.key : nameField?.text;
    if (name === undefined) return [];
    const nameLocation = nameField?.location ?? field.keyLocation;
    return { name, nameLocation, required: field.get('required')?.value === true, schema: shortSchema(field), field };
  });
}

/** The short forms mark each property as required, at any depth; JSON Schema lists them on the parent. */
function shortSchema(field: Field): JsonSchema {
  if (!isValues(field.value)) return {};
  const { required, name: _name, ...schema } = field.value;
  const [properties, items] = [field.get('properties'), field.get('items')];
  if (items && isValues(items.value)) schema.items = shortSchema(items);
  if (properties)
    Object.assign(schema, { ...objectSchema(shortPropertiesIn(properties)), type: schema.type ?? 'object' });
  return Array.isArray(required) ? { ...schema, required } : schema;
}

function objectSchema(properties: Property[]): JsonSchema {
  return {
    type: 'object',
    properties: Object.fromEntries(properties.map(({ name, schema }) => [name, schema])),
    required: [...new Set(properties.filter((property) => property.required).map(({ name }) => name))],
  };
}

const PATH_NAME = /(^|_)(path|file|filename|filepath|dir|directory|folder)s?$|路径|文件$|目录$/;
const OTHER_KIND_OF_PATH = /(^|_)(url|api|json|xml|key|field|import|module|http|request|remote)_paths?$/;
const OUTPUT_NAME = /(^|_)(out|output|dest|destination|target|save|export|new|to)(_|$)|输出|保存/;

/** Whether its name or its `format` says that a parameter is a file or a folder. */
export function isPathParameter(name: string, schema: unknown): boolean {
  const words = snakeCase(name);
  const hasPathFormat = isValues(schema) && /\b(path|file|filepath|directory)\b/.test(String(schema.format));
  return hasPathFormat || (PATH_NAME.test(words) && !OTHER_KIND_OF_PATH.test(words));
}

/** A path that must exist already, unlike one that the skill is about to write. */
export function isInputPath(name: string, schema: unknown): boolean {
  return isPathParameter(name, schema) && !OUTPUT_NAME.test(snakeCase(name));
}
