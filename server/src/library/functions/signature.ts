// A JSON Schema from a function's parameters, or from the fields of a class such as a Pydantic model.
import { Scalar, type Node } from 'yaml';
import type { Span } from '../../base/source';
import { argumentsIn, keywordOf, resolved, stringOf, textOf, type Expression } from '../bundle/python';
import { splitAt, parsePython, type Token } from '../bundle/python-syntax';
import type { Docstring } from './docstring';
import { list, literalNode, map, mapOf, scalar, textNode, type MapEntry, type PythonFile } from './literals';

export interface Parameter {
  name: Token;
  annotation: Expression;
  byDefault?: Expression;
}

/** No `types` means any value. */
interface Type {
  types?: string[];
  choices?: Node[];
  items?: Type;
  /** What `Annotated` adds. */
  notes?: Expression[];
}

const NAMES_OF_TYPES = {
  string: 'str Path',
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  null: 'None',
  array: 'list List Sequence Iterable set Set tuple Tuple',
  object: 'dict Dict Mapping',
};
export const JSON_TYPES = new Map(
  Object.entries(NAMES_OF_TYPES).flatMap(([type, names]) => names.split(' ').map((name) => [name, type])),
);
/** Pydantic's keywords. */
const BOUNDS = { ge: 'minimum', gt: 'exclusiveMinimum', le: 'maximum', lt: 'exclusiveMaximum' };
/** Aliases may name each other, in a circle too. */
const DEEPEST_TYPE = 6;

/** `name: annotation = default`. Undefined for `*args`, `**kwargs` and the markers `*` and `/`. */
export function readParameter([name, ...rest]: Expression): Parameter | undefined {
  if (name?.kind !== 'name') return undefined;
  const equals = rest.findIndex(({ text }) => text === '=');
  if (equals === -1) return { name, annotation: rest.slice(1) };
  return { name, annotation: rest.slice(1, Math.max(equals, 1)), byDefault: rest.slice(equals + 1) };
}

/** For `Model` or `Model.model_json_schema()`, where this file declares all of that class's fields. */
export function fieldsOfModel(module: PythonFile, [name]: Expression): Parameter[] | undefined {
  const header = module.statements.find((each) => keywordOf(each) === 'class' && each.tokens[1]?.text === name?.text);
  const bases = header?.tokens[2]?.items ?? [];
  if (!header || bases.some((base) => !textOf(base).endsWith('BaseModel'))) return undefined;
  return module.statements
    .filter(({ parent, tokens }) => parent === header && tokens[1]?.text === ':')
    .flatMap(({ tokens }) => readParameter(tokens) ?? []);
}

export function schemaOf(
  module: PythonFile,
  parameters: Parameter[],
  { span, docstring, isClosed }: { span: Span; docstring?: Docstring; isClosed: boolean },
): Node {
  const properties = parameters.map((parameter) => propertyOf(module, parameter, docstring));
  const required = properties.filter(({ isRequired }) => isRequired).map(({ entry: [name] }) => name);
  const entries = properties.map(({ entry }) => entry);
  const schema = {
    type: scalar('object', span),
    properties: map(entries, span),
    required: list(required, span),
    additionalProperties: isClosed ? scalar(false, span) : undefined,
  };
  return mapOf(schema, span);
}

function propertyOf(
  module: PythonFile,
  { name, annotation, byDefault }: Parameter,
  docstring: Docstring | undefined,
): { entry: MapEntry; isRequired: boolean } {
  const type = typeOf(module, annotation, 0);
  const { notes = [] } = type;
  const field = fieldCall(byDefault);
  const keywords = new Map([...notes.map(fieldCall), field].flatMap((call) => [...(call?.keywords ?? [])]));
  const given = field ? (field.args[0] ?? keywords.get('default') ?? keywords.get('default_factory')) : byDefault;
  const value = literalNode(module, given);
  const isNone = value instanceof Scalar && value.value === null;
  const description =
    [keywords.get('description'), ...notes].map((each) => textNode(module, each)).find(Boolean) ??
    docstring?.about(name.text);
  const bounds = Object.entries(BOUNDS).map(([keyword, key]) => [key, literalNode(module, keywords.get(keyword))]);
  const schema = {
    // `limit: int = None` is a common way to write Optional.
    ...keywordsOf(isNone ? unionOf([type, { types: ['null'] }]) : type, name),
    ...Object.fromEntries(bounds),
    description,
    // A default is filled in before the call, and JSON would turn a tuple or a set into a list.
    default: isNone || (!(value instanceof Scalar) && textOf(given) !== '[') ? undefined : value,
  };
  return { entry: [scalar(name.text, name), mapOf(schema, name)], isRequired: !given || textOf(given) === '...' };
}

function fieldCall(expression: Expression | undefined): ReturnType<typeof argumentsIn> | undefined {
  const group = expression?.at(-1);
  return group && /^(?:\w+\.)?[Ff]ield\($/.test(textOf(expression)) ? argumentsIn(group) : undefined;
}

function keywordsOf({ types, choices, items }: Type, span: Span): Record<string, Node | undefined> {
  const names = types?.map((type) => scalar(type, span));
  return {
    type: names && names.length > 1 ? list(names, span) : names?.[0],
    enum: choices && list(types?.includes('null') ? [...choices, scalar(null, span)] : choices, span),
    items: items?.types && mapOf(keywordsOf(items, span), span),
  };
}

/** A type that is not known allows any value, so that no good call is refused. */
function typeOf(module: PythonFile, annotation: Expression, depth: number): Type {
  if (depth > DEEPEST_TYPE) return {};
  const inner = (expression: Expression = []): Type => typeOf(module, expression, depth + 1);
  const alternatives = splitAt('|', annotation);
  if (alternatives.length > 1) return unionOf(alternatives.map(inner));
  const quoted = stringOf(annotation);
  if (quoted !== undefined) return inner(parsePython(quoted).statements[0]?.tokens);
  const alias = JSON_TYPES.has(textOf(annotation)) ? annotation : resolved(module, annotation);
  if (alias !== annotation) return inner(alias);

  const [, name = ''] = /^(?:\w+\.)?(\w+)\[?$/.exec(textOf(annotation)) ?? [];
  const args = annotation.at(-1)?.items ?? [];
  if (name === 'Optional') return unionOf([inner(args[0]), { types: ['null'] }]);
  if (name === 'Union') return unionOf(args.map(inner));
  if (name === 'Annotated') return { ...inner(args[0]), notes: args.slice(1) };
  if (name === 'Literal') return unionOf(args.map((each) => typeOfChoice(literalNode(module, each))));
  const type = JSON_TYPES.get(name);
  return type ? { types: [type], items: type === 'array' && args.length === 1 ? inner(args[0]) : undefined } : {};
}

function typeOfChoice(choice: Node | undefined): Type {
  if (!(choice instanceof Scalar)) return {};
  if (choice.value === null) return { types: ['null'] };
  return { types: [Number.isInteger(choice.value) ? 'integer' : typeof choice.value], choices: [choice] };
}

function unionOf(members: Type[]): Type {
  const notes = members.flatMap((each) => each.notes ?? []);
  if (members.length === 0 || members.some(({ types }) => !types)) return { notes };
  const values = members.filter(({ types }) => String(types) !== 'null');
  const areChoices = values.length > 0 && values.every(({ choices }) => choices);
  return {
    types: [...new Set(members.flatMap(({ types = [] }) => types))],
    choices: areChoices ? values.flatMap(({ choices = [] }) => choices) : undefined,
    items: values.length === 1 ? values[0]?.items : undefined,
    notes,
  };
}
