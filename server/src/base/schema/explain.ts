import { t } from '@vscode/l10n';
import type { ErrorObject } from 'ajv';
import { isScalar } from 'yaml';
import { nearMiss } from '../names';
import { changeTo, quoteAs, type Fix, type Problem } from '../problem';
import { isNumeric, isValues, preview, type Values } from '../values';
import type { Field } from '../yaml/field';
import { wrongColon } from '../yaml/syntax-errors';

export interface Violation {
  /** To the value at fault; for a missing key, to the map that lacks it. */
  path: string[];
  /** The JSON Schema keyword that failed, or `schema` where the schema itself is unusable. */
  keyword: string;
  message: string;
  /** The key or value that was probably meant. */
  suggestion?: string;
  /** For `type`, the types allowed. */
  types?: string[];
}

/** What authors write for a JSON Schema type or an example's key, coming from another language or tool. */
const SYNONYMS = new Map(
  Object.entries({
    string: ['str', 'text'],
    integer: ['int', 'long'],
    number: ['float', 'double', 'decimal'],
    boolean: ['bool'],
    array: ['list'],
    object: ['dict', 'map'],
    warning: ['warn'],
    parameters: ['params', 'input', 'inputs', 'arguments'],
    result: ['expected', 'expect', 'output', 'returns'],
  }).flatMap(([meant, written]) => written.map((word) => [word, meant] as const)),
);

export function suggest(word: string, known: readonly string[]): string | undefined {
  const synonym = SYNONYMS.get(word.toLowerCase());
  return nearMiss(word, known) ?? (synonym && known.includes(synonym) ? synonym : undefined);
}

/** One violation for each cause. Values are quoted from `value`, since the errors hold long numbers rounded. */
export function explain(errors: readonly ErrorObject[], value: unknown, subject: string): Violation[] {
  const failedChoices = errors.filter(({ keyword }) => keyword === 'anyOf' || keyword === 'oneOf');
  const choices = [...new Set(failedChoices.map(({ schemaPath }) => `${schemaPath}/`))];
  const isBranchOfChoice = ({ schemaPath }: ErrorObject): boolean =>
    choices.some((choice) => schemaPath.startsWith(choice));
  const byCause = new Map<string, Violation>();
  for (const error of errors) {
    if (error.keyword === 'if' || isBranchOfChoice(error)) continue;
    const violation = toViolation(error, value, subject);
    const cause = [...violation.path, error.params.missingProperty].join('/');
    if (!byCause.has(cause)) byCause.set(cause, violation);
  }
  return [...byCause.values()];
}

function toViolation(error: ErrorObject, value: unknown, subject: string): Violation {
  const { keyword, params, parentSchema } = error;
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));
  const name = nameOf(path, subject);
  const data = typeof error.data === 'number' ? path.reduce((part, key) => (part as Values)[key], value) : error.data;

  if (keyword === 'additionalProperties' || keyword === 'unevaluatedProperties') {
    const key = String(params.additionalProperty ?? params.unevaluatedProperty);
    const known = Object.keys(isValues(parentSchema?.properties) ? parentSchema.properties : {});
    return { path: [...path, key], keyword: 'additionalProperties', ...unknownKey(key, known) };
  }
  if (keyword === 'required') {
    const missing = nameOf([...path, String(params.missingProperty)], subject);
    return { path, keyword, message: t('{0} is required, but missing. Add it.', missing) };
  }
  if (keyword === 'enum') {
    const allowed = params.allowedValues as unknown[];
    if (data === null && allowed.includes('null')) {
      return { path, keyword, suggestion: '"null"', message: t('The type null needs quotes. Write "null".') };
    }
    const suggestion = typeof data === 'string' ? suggest(data, allowed.map(String)) : undefined;
    const choices = allowed.map((value) => (typeof value === 'string' ? value : preview(value))).join(', ');
    const message = t('{0} is {1}, but must be one of: {2}.', name, preview(data), choices);
    return { path, keyword, suggestion, message };
  }
  if (keyword === 'type') {
    const types = String(params.type).split(',');
    const wanted = types
      .filter((type) => type !== 'null' || types.length === 1)
      .map(typeName)
      .join(t(' or '));
    return { path, keyword, types, message: t('{0} must be {1}, but is {2}.', name, wanted, describeValue(data)) };
  }
  return { path, keyword, message: describeBound(keyword, name, params, data) };
}

export function unknownKey(key: string, known: readonly string[]): Pick<Violation, 'message' | 'suggestion'> {
  const suggestion = suggest(key, known);
  if (suggestion) return { suggestion, message: t('Unknown key {0}. Did you mean {1}?', key, suggestion) };
  if (known.length === 0) return { message: t('Unknown key {0}.', key) };
  return { message: t('Unknown key {0}. The keys here are: {1}.', key, known.join(', ')) };
}

function nameOf(path: string[], subject: string): string {
  const written = path.map((part) => (/^\d+$/.test(part) ? `[${part}]` : `.${part}`)).join('');
  return written.startsWith('.') ? written.slice(1) : subject + written;
}

function describeBound(keyword: string, name: string, params: Values, data: unknown): string {
  const limit = String(params.limit);
  switch (keyword) {
    case 'dependentRequired':
    case 'dependencies':
      return t('{0} needs {1} beside it. Add it.', String(params.property), String(params.missingProperty));
    case 'const':
      return t('{0} must be {1}, but is {2}.', name, preview(params.allowedValue), preview(data));
    case 'pattern':
      return t('{0} is {1}, which does not match the pattern {2}.', name, preview(data), String(params.pattern));
    case 'minimum':
      return t('{0} is {1}, but must be at least {2}.', name, preview(data), limit);
    case 'maximum':
      return t('{0} is {1}, but must be at most {2}.', name, preview(data), limit);
    case 'exclusiveMinimum':
      return t('{0} is {1}, but must be more than {2}.', name, preview(data), limit);
    case 'exclusiveMaximum':
      return t('{0} is {1}, but must be less than {2}.', name, preview(data), limit);
    case 'multipleOf':
      return t('{0} is {1}, but must be a multiple of {2}.', name, preview(data), String(params.multipleOf));
    case 'minLength':
      return t('{0} is too short. The fewest characters allowed: {1}.', name, limit);
    case 'maxLength':
      return t('{0} is too long. The most characters allowed: {1}.', name, limit);
    case 'minItems':
    case 'minProperties':
      return t('{0} has too few items. The fewest allowed: {1}.', name, limit);
    case 'maxItems':
    case 'maxProperties':
    case 'items':
    case 'additionalItems':
      return t('{0} has too many items. The most allowed: {1}.', name, limit);
    case 'uniqueItems':
      return t('{0} lists the same item twice. Remove one.', name);
    case 'anyOf':
    case 'oneOf':
      return params.passingSchemas
        ? t('{0} fits several of the forms that the schema allows, but must fit only one.', name)
        : t('{0} is {1}, which fits none of the forms that the schema allows.', name, preview(data));
    default:
      return t('{0} is {1}, which the schema does not allow here.', name, preview(data));
  }
}

function typeName(type: string): string {
  const names: Record<string, string> = {
    string: t('text'),
    number: t('a number'),
    integer: t('a whole number'),
    boolean: t('true or false'),
    array: t('a list'),
    object: t('a map of keys and values'),
    null: t('empty'),
  };
  return names[type] ?? type;
}

function describeValue(value: unknown): string {
  if (typeof value === 'string') return t('the text {0}', preview(value));
  if (isNumeric(value)) return t('the number {0}', String(value));
  if (typeof value === 'boolean') return String(value);
  return typeName(value === null ? 'null' : Array.isArray(value) ? 'array' : 'object');
}

const ON_KEY = new Set(['additionalProperties', 'required', 'dependentRequired']);

/** Puts a violation on the exact key or value, and adds what only the written text can tell. */
export function locate(root: Field, { path, keyword, message, suggestion, types }: Violation): Problem {
  const field = root.closest(path);
  const isCollection = typeof field.value === 'object' && field.value !== null;
  const location = ON_KEY.has(keyword) || isCollection ? field.keyLocation : field.location;
  if (suggestion)
    return { message, location, fixes: [changeTo(location, requoted(field, location.start, suggestion))] };
  const isTextForMap = types?.includes('object') && isScalar(field.node) && field.node.type === 'PLAIN';
  const colon = isTextForMap && field.text ? wrongColon(field.source, location.start) : undefined;
  if (colon) return colon;
  const { hint, fix } = (types && adviceOnType(field, types)) ?? {};
  return { message: hint ? `${message} ${hint}` : message, location, fixes: fix && [fix] };
}

/** A key that is a slip for a known one, which `key` names. */
export function keySlip(field: Field, known: readonly string[]): (Problem & { key: string }) | undefined {
  const meant = nearMiss(String(field.key), known);
  if (!meant || field.parent?.get(meant)) return undefined;
  const location = field.keyLocation;
  const fixes = [changeTo(location, requoted(field, location.start, meant))];
  return { message: unknownKey(String(field.key), [meant]).message, location, fixes, key: meant };
}

function adviceOnType(field: Field, types: string[]): { hint: string; fix?: Fix } | undefined {
  const { text, location, source } = field;
  const written = source.text.slice(location.start, location.end);
  // In a list, `- Asks: when` is a map.
  const isTextWithColon = typeof field.key === 'number' && isValues(field.value) && /^[^{"'].*: .*$/.test(written);
  if (types.includes('string') && (text !== undefined || isTextWithColon)) {
    const hint = t('Write "{0}" in quotes to keep it as text.', text ?? written);
    // The value that an alias brings in is written elsewhere.
    if (!isScalar(field.node) && !isTextWithColon) return { hint };
    return { hint, fix: quoteAs(location, text ?? written, { safe: !isTextWithColon }) };
  }
  if (text === undefined) return undefined;
  if (/^0\d+$/.test(text)) return { hint: t('Digits with a leading zero are read as text.') };
  const fullWidth = /[：，｛［【０-９]/.exec(text)?.[0];
  if (fullWidth) return { hint: t('It holds the full-width character {0}. Use the ordinary one.', fullWidth) };
  const meant = isScalar(field.node) ? retyped(text, written, types) : undefined;
  return meant === undefined ? undefined : { hint: t('Write {0}.', meant), fix: changeTo(location, meant) };
}

function retyped(text: string, written: string, types: string[]): string | undefined {
  if (types.includes('boolean') && /^(?:true|yes|on)$/i.test(text)) return 'true';
  if (types.includes('boolean') && /^(?:false|no|off)$/i.test(text)) return 'false';
  if (types.includes('integer') && /^-?\d+$/.test(text)) return text;
  if (types.includes('number') && /^-?\d+(?:\.\d+)?$/.test(text)) return text;
  return types[0] === 'array' && /^[^[\]{}\n]{1,80}$/.test(written) ? `[${written}]` : undefined;
}

function requoted({ source }: Field, start: number, text: string): string {
  return source.text[start] === '"' ? JSON.stringify(text) : text;
}
