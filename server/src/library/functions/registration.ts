// A Python function that a decorator registers as a skill, read into the manifest that it stands for. Nothing runs.
import { t } from '@vscode/l10n';
import { Document, isMap, isScalar, isSeq, visit, type Node, type Scalar } from 'yaml';
import type { Problem } from '../../base/problem';
import { firstLineOf, rangeIn, type SourceFile, type Span } from '../../base/source';
import { unwrapped } from '../../base/values';
import { Field } from '../../base/yaml/field';
import type { YamlFile } from '../../base/yaml/parse';
import { mayRegisterSkills } from '../../protocol/functions';
import { signatureOf, spanOf, textOf, type Expression } from '../bundle/python';
import type { Token } from '../bundle/python-syntax';
import type { EntryPoint } from '../entry';
import type { FileSystem } from '../files/file-system';
import { registeredIn, registeredInUnparsed, SCHEMA_KEYWORDS, wholeModuleOf, type Decorated } from './decorators';
import { Docstring } from './docstring';
import { literalNode, mapOf, scalar, textNode, type PythonFile } from './literals';
import { fieldsOfModel, JSON_TYPES, readParameter, schemaOf, type Parameter } from './signature';

export interface Registration {
  name: string;
  /** Its fields lie in the Python file. */
  manifest: YamlFile;
  entry: EntryPoint;
  /** From the decorator to the end of the function. */
  span: Span;
  /** Fields whose values are known only when the code runs. */
  unread: (Problem & { key: string })[];
  /** What is true of the whole file is said once, of its first skill. */
  isFirst: boolean;
}

/** The manifest's fields that a decorator may give, each with the keywords for it. */
const KEYWORDS = {
  version: ['version'],
  when_to_use: ['when_to_use'],
  when_not_to_use: ['when_not_to_use'],
  trigger_keywords: ['trigger_keywords', 'keywords', 'triggers'],
  constraints: ['constraints'],
  depends_on: ['depends_on'],
  timeout: ['timeout'],
  cost_budget: ['cost_budget'],
  enabled: ['enabled'],
  return: ['return_schema'],
};
const MARKS_WRITING = /side_?effect|destructive|dangerous|^mutat|^(?:requires?_|needs?_)?(?:confirm|approval)/;
const WHOLE_PARAMETERS = /^_?(?:param(?:eter)?s|arg(?:ument)?s|inputs?|payload)$/;
const CONTEXT = /^_?(?:context|ctx)$/;

/** What to say of a field that is not a literal. */
const UNREAD = {
  name: (standIn: string): string =>
    t('This name is known only when the code runs, so {0} stands in for it. Write it as a plain string.', standIn),
  description: (): string =>
    t(
      'This description is known only when the code runs, so the skill is checked, ranked and served without it. Write it as a plain string.',
    ),
  parameters: (): string =>
    t(
      "This is not a JSON Schema that can be read without running the code, so the parameters come from the function's signature.",
    ),
  other: (): string => t('This value is known only when the code runs, so it is left out. Write it as a literal.'),
  keywords: (): string =>
    t(
      'These keywords are known only when the code runs. Unless side_effects is written out, the skill counts as having some.',
    ),
};

export function registrationsIn(source: SourceFile, files: FileSystem): Registration[] {
  const { path, ascii: text = source.text } = source;
  if (!mayRegisterSkills(text)) return [];
  const module = source.fault
    ? { statements: [], text, unparsed: [{ start: 0, end: text.length }] }
    : wholeModuleOf(source);
  const read = registeredIn(module, path, files).map((decorated) => readRegistration(source, module, decorated));
  const broken = module.unparsed
    .flatMap((span) => registeredInUnparsed(module, span, path, files))
    .map(({ name, ...span }) => brokenRegistration(source, module, name, span));
  return [...read, ...broken]
    .sort((a, b) => a.span.start - b.span.start)
    .map((registration, index) => ({ ...registration, isFirst: index === 0 }));
}

/** As with a broken manifest, the skill is still there, so that `check`, `test` and `serve` say why it cannot be used. */
function brokenRegistration(
  source: SourceFile,
  { fault }: PythonFile,
  name: string,
  decorator: Span,
): Omit<Registration, 'isFirst'> {
  const span = source.fault ? firstLineOf(source) : decorator;
  const problem = { message: source.fault ?? fault?.message ?? '', location: { path: source.path, ...span } };
  const root = new Field(source, { name }, mapOf({ name: scalar(name, span) }, span));
  return {
    name,
    manifest: { source, root, documents: [root], faults: [problem], isBroken: true },
    entry: { path: source.path, call: 'kwargs' },
    span,
    unread: [],
  };
}

function readRegistration(source: SourceFile, module: PythonFile, decorated: Decorated): Omit<Registration, 'isFirst'> {
  const { decorator, definition, args, keywords } = decorated;
  const { path } = source;
  const heading = spanOf(decorator.tokens.filter(({ items }) => !items));
  const functionName = definition.tokens[definition.tokens.findIndex(({ text }) => text === 'def') + 1] as Token;
  const docstring = decorated.docstring && new Docstring(decorated.docstring);
  const unread: Registration['unread'] = [];
  const noteUnread = (key: keyof typeof UNREAD, written: Expression): void =>
    void unread.push({ key, message: UNREAD[key](functionName.text), location: { path, ...spanOf(written) } });

  const writtenName = keywords.get('name') ?? args[0];
  const literalName = textNode(module, writtenName);
  const name = literalName ?? (scalar(functionName.text, functionName) as Scalar<string>);
  if (writtenName && !literalName) noteUnread('name', writtenName);

  const writtenDescription = keywords.get('description');
  // A second argument that is one ASCII word is more likely a version or a category.
  const positional = [textNode(module, args[1])].find((text) => text && /[^!-~]/.test(text.value));
  const description = writtenDescription ? textNode(module, writtenDescription) : (positional ?? docstring?.summary);
  if (writtenDescription && !description) noteUnread('description', writtenDescription);
  if (description) description.value = unwrapped(String(description.value));

  const signature = signatureOf(definition).parameters;
  const isMethod = definition.parent !== undefined && /^(?:self|cls)$/.test(signature[0]?.[0]?.text ?? '');
  const all = signature.flatMap((each) => readParameter(each) ?? []).slice(Number(isMethod));
  const writtenSchema = SCHEMA_KEYWORDS.map((keyword) => keywords.get(keyword)).find(
    (each) => each && textOf(each) !== 'None',
  );
  const declared = writtenSchema && declaredSchema(module, writtenSchema, all);
  if (writtenSchema && !declared) noteUnread('parameters', writtenSchema);
  for (const written of Object.values(KEYWORDS).flatMap((names) => names.map((each) => keywords.get(each))))
    if (written && !literalNode(module, written)) noteUnread('other', written);
  if (decorated.unreadSpread) noteUnread('keywords', decorated.unreadSpread);
  const { takesWhole, context } = conventionOf(all, declared);
  const named = all.filter((each) => each !== context);
  const isClosed = !signature.some(([first]) => first?.text === '**');
  const parameters =
    declared ?? (takesWhole ? undefined : schemaOf(module, named, { span: functionName, docstring, isClosed }));

  const node = mapOf({ name, description, parameters, ...otherFields(module, decorated) }, heading);
  const root = new Field(source, node.toJS(new Document()), node);
  return {
    name: name.value.trim() || functionName.text,
    manifest: { source, root, documents: [root], faults: [], isBroken: false },
    entry: {
      path,
      functionName: isMethod ? `${definition.parent?.tokens[1]?.text}.${functionName.text}` : functionName.text,
      call: takesWhole ? 'function' : 'kwargs',
      registered: { line: rangeIn(source, heading).start.line + 1, contextParameter: context?.name.text },
    },
    span: { start: heading.start, end: endOf(module, decorated) },
    unread,
  };
}

/** A function takes its parameters as one dictionary, or each by its name. Either kind may ask for the context. */
function conventionOf(parameters: Parameter[], schema: Node | undefined): { takesWhole: boolean; context?: Parameter } {
  const properties = isMap(schema) ? (schema.get('properties') ?? schema) : undefined;
  const isPassedByRunner = ({ name, annotation }: Parameter): boolean =>
    !(isMap(properties) && properties.has(name.text)) &&
    !/^(?:\w+\.)?(?:str|int|float|bool|[Ll]ist|Literal)\b/.test(
      textOf(annotation[1]?.text === '[' && annotation[0]?.text === 'Optional' ? annotation[1].items?.[0] : annotation),
    );
  const context = parameters.find((each) => CONTEXT.test(each.name.text) && isPassedByRunner(each));
  const [first, ...others] = parameters.filter((each) => each !== context);
  const takesWhole =
    first !== undefined &&
    first === parameters[0] &&
    others.length === 0 &&
    isPassedByRunner(first) &&
    (WHOLE_PARAMETERS.test(first.name.text) || (isMap(properties) && properties !== schema));
  return { takesWhole, context };
}

/** Undefined for a registry's own notation, such as a list of names. */
function declaredSchema(module: PythonFile, written: Expression, signature: Parameter[]): Node | undefined {
  const schema = literalNode(module, written);
  if (!schema) {
    const fields = fieldsOfModel(module, written);
    return fields && schemaOf(module, fields, { span: spanOf(written), isClosed: false });
  }
  if (isMap(schema) && (schema.get('type') === 'object' || isMap(schema.get('properties')))) return schema;
  const members = isMap(schema) ? schema.items.map(({ value }) => value) : isSeq(schema) ? schema.items : [schema];
  if (!members.every(isMap)) return undefined;
  // The short forms are no standard, and many registries take Python's names of types in them.
  visit(schema, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === 'type' && isScalar(value))
        value.value = JSON_TYPES.get(String(value.value)) ?? value.value;
    },
  });
  // They often leave it to the signature to say what is required.
  for (const { name, byDefault } of signature) {
    const property = isMap(schema) && !byDefault && schema.get(name.text);
    if (isMap(property) && !property.has('required') && !property.has('default'))
      property.set(scalar('required', name), scalar(true, name));
  }
  return schema;
}

function otherFields(module: PythonFile, { keywords, unreadSpread }: Decorated): Record<string, Node | undefined> {
  const valueOf = (keyword: string): Node | undefined =>
    textOf(keywords.get(keyword)) === 'None' ? undefined : literalNode(module, keywords.get(keyword));
  const fields = Object.entries(KEYWORDS).map(([key, names]) => [key, names.map(valueOf).find(Boolean)]);
  // A value that is not a literal counts as true. Only `side_effects` can say that there are none, since that allows retries.
  const writing = [...keywords].find(
    ([keyword, value]) =>
      keyword !== 'side_effects' && MARKS_WRITING.test(keyword) && !/^(?:False|None)$/.test(textOf(value)),
  )?.[1];
  const marked = writing ?? keywords.get('side_effects') ?? unreadSpread;
  const sideEffects = marked && ((writing ? undefined : literalNode(module, marked)) ?? scalar(true, spanOf(marked)));
  return { ...Object.fromEntries(fields), side_effects: sideEffects };
}

function endOf({ statements }: PythonFile, { definition }: Decorated): number {
  const after = statements.slice(statements.indexOf(definition) + 1);
  const next = after.findIndex(({ parent }) => !parent || parent === definition.parent);
  return spanOf(((next === -1 ? after : after.slice(0, next)).at(-1) ?? definition).tokens).end;
}
