import { followReference } from '../base/schema/definition';
import { isValues, type Values } from '../base/values';

const DEEPEST = 6;
const MOST_ITEMS = 20;
const LONGEST_TEXT = 200;
const FORMATS: Record<string, string> = {
  date: '2025-01-31',
  'date-time': '2025-01-31T09:30:00Z',
  time: '09:30:00Z',
  email: 'name@example.com',
  uri: 'https://example.com/',
  uuid: '00000000-0000-0000-0000-000000000000',
};

/** A value to start from: the schema's own example or default, else a plain one of its type within its bounds. */
export function sampleOf(schema: unknown, name: string, root = schema, depth = 0): unknown {
  if (!isValues(schema) || depth > DEEPEST) return null;
  const sample = (part: unknown, partName = name): unknown => sampleOf(part, partName, root, depth + 1);
  const stated = [schema.const, firstOf(schema.examples), schema.example, schema.default, firstOf(schema.enum)];
  const own = stated.find((value) => value !== undefined && value !== null);
  if (own !== undefined) return own;
  const other = followReference(schema, root) ?? firstOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  const type = [schema.type].flat().find((each) => each !== 'null');
  if (other && !schema.properties && !type) return sample(other);

  switch (type ?? (schema.properties ? 'object' : 'string')) {
    case 'object':
      return Object.fromEntries(propertiesToFill(schema).map(([key, part]) => [key, sample(part, key)]));
    case 'array':
      return Array.from({ length: bounded(1, schema.minItems, schema.maxItems ?? MOST_ITEMS) }, (_, index) =>
        sample(Array.isArray(schema.items) ? schema.items[index] : (schema.items ?? {})),
      );
    case 'integer':
    case 'number':
      return sampleNumber(schema, type === 'integer');
    case 'boolean':
      return true;
    default:
      return sampleText(schema, name);
  }
}

/** The required ones; where none is, all of them, so that the author sees what there is. */
function propertiesToFill({ properties, required }: Values): [string, unknown][] {
  const all = Object.entries(isValues(properties) ? properties : {});
  const needed = all.filter(([key]) => Array.isArray(required) && required.includes(key));
  return needed.length > 0 ? needed : all.slice(0, MOST_ITEMS);
}

function sampleNumber(schema: Values, isWhole: boolean): number {
  const low = Number(schema.minimum ?? schema.exclusiveMinimum ?? -Infinity);
  const high = Number(schema.maximum ?? schema.exclusiveMaximum ?? Infinity);
  const step = typeof schema.multipleOf === 'number' ? schema.multipleOf : 1;
  const fits = (value: number): boolean =>
    value >= low && value <= high && value !== schema.exclusiveMinimum && value !== schema.exclusiveMaximum;
  const above = Math.ceil(low / step) * step;
  const below = Math.floor(high / step) * step;
  const candidates = [step, above, above + step, below, below - step, ...(isWhole ? [] : [(low + high) / 2])];
  return candidates.filter(Number.isFinite).find(fits) ?? step;
}

function sampleText({ format, description, minLength, maxLength }: Values, name: string): string {
  if (typeof format === 'string' && Object.hasOwn(FORMATS, format)) return FORMATS[format] as string;
  const shown = /(?:such as|e\.g\.,?|for example,?|例如|比如|，如)[:：]?\s*[`"'“「]?([^\s`"'”」,，;；。)）]+)/i;
  const text = shown.exec(String(description ?? ''))?.[1]?.replace(/\.$/, '') ?? name;
  const length = bounded(text.length, minLength, maxLength ?? LONGEST_TEXT);
  return text.padEnd(length, 'x').slice(0, length);
}

function bounded(wanted: number, least: unknown, most: unknown): number {
  return Math.min(Math.max(wanted, Number(least) || 0), Number(most) || 0, LONGEST_TEXT);
}

const firstOf = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);
