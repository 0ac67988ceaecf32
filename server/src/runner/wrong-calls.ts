import { t } from '@vscode/l10n';
import type { Call } from '../skill/entry';
import type { Property } from '../skill/parameters';
import { isInputPath } from '../skill/path-parameter';
import { isValues, preview, type Values } from '../text/values';

/** A call as a model gets it wrong: one parameter of a good call, changed or left out. */
export interface WrongCall {
  id: string;
  name: string;
  parameter: string;
  /** Absent where it is left out. */
  value?: unknown;
}

const LONGEST_MADE_UP = 10_000;

export function wrongCallsFor({ name, required, schema }: Property, good: unknown, call: Call): WrongCall[] {
  const wrong = (fault: string, value: unknown, label: string): WrongCall[] =>
    value === undefined ? [] : [{ id: `${name}/${fault}`, name: label, parameter: name, value }];
  const mistyped = mistypedValue([schema.type ?? []].flat().map(String), call);
  const [low, high] = [tooLow(schema, good), tooHigh(schema, good)];
  const unlisted = Array.isArray(schema.enum) ? unlistedValue(schema.enum) : undefined;
  const isMissable = required && schema.default === undefined;
  return [
    ...(isMissable ? [{ id: `${name}/missing`, name: t('{0} is missing', name), parameter: name }] : []),
    ...wrong('type', mistyped, t('{0} has the wrong type: {1}', name, preview(mistyped))),
    ...wrong('low', low, t('{0} is below its range: {1}', name, preview(low))),
    ...wrong('high', high, t('{0} is above its range: {1}', name, preview(high))),
    ...wrong('enum', unlisted, t('{0} is not in its enum: {1}', name, preview(unlisted))),
    ...wrong('path', inventedPath(name, schema, good), t('{0} is a path that does not exist', name)),
  ];
}

function mistypedValue(types: string[], call: Call): unknown {
  if (types.length === 0) return undefined;
  // On a command line every value is text, and one value is a list of one.
  if (call === 'flags' && (types.includes('string') || types.includes('array'))) return undefined;
  if (!types.includes('string')) return 'not valid';
  return types.includes('number') || types.includes('integer') ? undefined : 12345;
}

function tooLow({ minimum, exclusiveMinimum, minLength, minItems }: Values, good: unknown): unknown {
  if (typeof exclusiveMinimum === 'number') return exclusiveMinimum;
  if (typeof minimum === 'number') return minimum - 1;
  if (Number(minLength) > 0) return '';
  return Number(minItems) > 0 && Array.isArray(good) ? [] : undefined;
}

function tooHigh({ maximum, exclusiveMaximum, maxLength, maxItems }: Values, good: unknown): unknown {
  if (typeof exclusiveMaximum === 'number') return exclusiveMaximum;
  if (typeof maximum === 'number') return maximum + 1;
  if (Number(maxLength) < LONGEST_MADE_UP) return 'x'.repeat(Number(maxLength) + 1);
  const isList = Number(maxItems) < LONGEST_MADE_UP && Array.isArray(good) && good.length > 0;
  return isList ? Array.from({ length: Number(maxItems) + 1 }, () => good[0]) : undefined;
}

function unlistedValue(allowed: unknown[]): unknown {
  const numbers = allowed.filter((value) => typeof value === 'number');
  return numbers.length > 0 && numbers.length === allowed.length ? Math.max(...numbers) + 1 : 'not_an_option';
}

/** A path that the skill is to create need not exist. */
function inventedPath(name: string, schema: Values, good: unknown): unknown {
  const item = schema.type === 'array' && isValues(schema.items) ? schema.items : schema;
  if (item.type !== 'string' || item.enum || !isInputPath(name, item)) return undefined;
  // With the right extension, a check of the name cannot stand in for a check that the file exists.
  const path = `no/such/file${/\.\w{1,8}$/.exec(String([good].flat()[0]))?.[0] ?? ''}`;
  return item === schema ? path : [path];
}
