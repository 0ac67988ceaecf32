import { t } from '@vscode/l10n';
import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import type { Ajv2019 } from 'ajv/dist/2019.js';
import { isLosslessNumber } from 'lossless-json';
import { INPUT_LIMITS } from '../limits';
import { memoize, memoizeByText } from '../memoize';
import { authorPattern, PatternTimeout } from '../patterns';
import { doubleOf, isNumeric, isSameNumber, isValues, valuesOf, type Values } from '../values';
import { definitionOf } from './definition';
import { explain, type Violation } from './explain';
import { ownValidator } from './own-validators';

export type JsonSchema = Values;

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  addUsedSchema: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  logger: false,
  code: {
    optimize: false,
    regExp: Object.assign((source: string) => authorPattern(source), { code: 'authorPattern' }),
  },
};

/** Enough that typing elsewhere in a manifest compiles nothing again. */
const MOST_KEPT_VALIDATORS = 16;

/** These compile whenever their values fit value.schema.json, which is far cheaper to ask. */
const PLAIN_KEYWORDS = new Set(
  `type description default examples format enum const required properties items
  minimum maximum minLength maxLength minItems maxItems uniqueItems`.split(/\s+/),
);

const jsonOf = memoize(({ $schema: _dialect, $async: _async, ...own }: JsonSchema): string =>
  JSON.stringify(own, (_, value: unknown) =>
    // JSON has no `bigint` and no `.inf`.
    typeof value === 'bigint' || typeof value === 'number'
      ? Math.max(-Number.MAX_VALUE, Math.min(Number(value), Number.MAX_VALUE))
      : value,
  ),
);

const compile = memoize((schema: JsonSchema) => compileJson(jsonOf(schema)));

/** A compiler for each schema: a shared one would keep every version that the author has typed. */
const compileJson = memoizeByText((json): ValidateFunction | Error => {
  if (json.length > INPUT_LIMITS.schemaCharacters)
    return new Error(t('it is over {0} characters long', INPUT_LIMITS.schemaCharacters));
  try {
    // Only the newest draft has `prefixItems`, and only the older ones allow a list in `items`.
    const Ajv = (
      json.includes('"prefixItems"') ? require('ajv/dist/2020') : require('ajv/dist/2019')
    ) as typeof Ajv2019;
    // ajv refuses `id`, which to JSON Schema is just another unknown keyword.
    return new Ajv(OPTIONS).removeKeyword('id').compile(JSON.parse(json, withoutUntypedNullable) as JsonSchema);
  } catch (error) {
    const isLoop = error instanceof RangeError && json.includes('"$ref"');
    return isLoop ? new Error(t('a $ref leads back to itself')) : (error as Error);
  }
}, MOST_KEPT_VALIDATORS);

/** ajv refuses OpenAPI's `nullable` where there is no `type` beside it. */
function withoutUntypedNullable(this: Values, key: string, value: unknown): unknown {
  return key === 'nullable' && typeof value === 'boolean' && !('type' in this) ? undefined : value;
}

/** Why a schema cannot be used, if it cannot. */
export function compileError(schema: JsonSchema): Error | undefined {
  const isSmall = jsonOf(schema).length <= INPUT_LIMITS.schemaCharacters;
  const compiled = isSmall && isPlain(schema) && ownValidator('value')(schema) ? undefined : compile(schema);
  return compiled instanceof Error ? compiled : undefined;
}

function isPlain(schema: unknown): boolean {
  const isPlainEntry = ([keyword, value]: [string, unknown]): boolean =>
    PLAIN_KEYWORDS.has(keyword) || (keyword === 'additionalProperties' && typeof value === 'boolean');
  if (!isValues(schema) || !Object.entries(schema).every(isPlainEntry)) return false;
  return Object.values(schema.properties ?? {}).every(isPlain) && (!schema.items || isPlain(schema.items));
}

/** How a value breaks an author's schema, in an author's words. `subject` names the whole value in messages. */
export function validate(schema: JsonSchema, value: unknown, subject: string): Violation[] {
  const compiled = compile(schema);
  if (compiled instanceof Error) return [{ path: [], keyword: 'schema', message: compiled.message }];
  const violations = violationsOf(compiled, value, subject);
  return violations.length > 0 ? violations : explain(errorsHiddenByRounding(schema, schema, value), value, subject);
}

/** As doubles, two long ids that differ in their last digits are the same. */
function errorsHiddenByRounding(root: JsonSchema, written: unknown, data: unknown, instancePath = ''): ErrorObject[] {
  if (!isValues(written) || (typeof data !== 'object' && typeof data !== 'bigint')) return [];
  const schema = definitionOf(written, root);
  if (Array.isArray(data) || isValues(data))
    return Object.entries(data).flatMap(([key, each]) => {
      const leading = Array.isArray(schema.prefixItems) ? schema.prefixItems[Number(key)] : undefined;
      const part = Array.isArray(data) ? (leading ?? schema.items) : valuesOf(schema.properties)[key];
      return errorsHiddenByRounding(
        root,
        part,
        each,
        `${instancePath}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`,
      );
    });
  if (typeof data !== 'bigint') return [];
  const { const: allowedValue, enum: allowedValues, minimum, maximum } = schema;
  const isSame = (other: unknown): boolean => isNumeric(other) && isSameNumber(other, data);
  const broken = {
    const: allowedValue !== undefined && !isSame(allowedValue) && { allowedValue },
    enum: Array.isArray(allowedValues) && !allowedValues.some(isSame) && { allowedValues },
    minimum: data < (minimum as bigint) && { limit: minimum },
    maximum: data > (maximum as bigint) && { limit: maximum },
  };
  return Object.entries(broken).flatMap(([keyword, params]) =>
    params ? { keyword, params, data, instancePath, schemaPath: '' } : [],
  );
}

export function violationsOf(validator: ValidateFunction, value: unknown, subject: string): Violation[] {
  try {
    return validator(withDoubles(value)) ? [] : explain(validator.errors ?? [], value, subject);
  } catch (error) {
    if (!(error instanceof PatternTimeout || error instanceof RangeError)) throw error;
    return [{ path: [], keyword: 'schema', message: error.message }];
  }
}

/** A copy of a value with the schema's defaults filled in, at any depth. */
export function withDefaults<Value>(root: unknown, whole: Value): Value {
  // `defaulted` has the properties around this value that are defaults themselves: a schema may hold itself.
  const fill = (schema: unknown, value: unknown, defaulted: unknown[]): unknown => {
    if (typeof value !== 'object') return value;
    const { items, properties } = definitionOf(schema, root);
    if (Array.isArray(value)) return value.map((item: unknown) => fill(items, item, defaulted));
    if (!isValues(value) || !isValues(properties)) return value;
    const filled: Values = { ...value };
    for (const [name, property] of Object.entries(properties)) {
      const byDefault = defaulted.includes(property) ? undefined : definitionOf(property, root).default;
      if (Object.hasOwn(value, name)) filled[name] = fill(property, value[name], defaulted);
      else if (byDefault !== undefined) filled[name] = fill(property, byDefault, [...defaulted, property]);
    }
    return filled;
  };
  return (isValues(root) ? fill(root, whole, []) : whole) as Value;
}

/** ajv knows no long numbers. */
function withDoubles(value: unknown): unknown {
  if (typeof value === 'bigint' || isLosslessNumber(value)) return doubleOf(value);
  if (Array.isArray(value)) return value.map(withDoubles);
  return isValues(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withDoubles(each)]))
    : value;
}
