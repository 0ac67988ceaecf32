// Tells the decorators that register a skill from those of every other framework.
import { memoizeByText } from '../../base/memoize';
import type { SourceFile, Span } from '../../base/source';
import { ancestorsOf } from '../../protocol/paths';
import { argumentsIn, keywordOf, pythonOf, resolved, stringOf, textOf, type Expression } from '../bundle/python';
import { parsePython, type Statement, type Token } from '../bundle/python-syntax';
import type { FileSystem } from '../files/file-system';
import type { PythonFile } from './literals';

export interface Decorated {
  /** The line that starts with `@`. */
  decorator: Statement;
  args: Expression[];
  keywords: Map<string, Expression>;
  /** A `**` whose keywords are known only when the code runs. */
  unreadSpread?: Expression;
  definition: Statement;
  docstring?: Token;
}

/** What decides whether a decorator registers a skill. */
interface Signs {
  callee: string;
  keywords: { has(keyword: string): boolean };
  hasArguments: boolean;
  hasDocstring: boolean;
}

export const SCHEMA_KEYWORDS = [
  'parameters_schema',
  'parameter_schema',
  'params_schema',
  'input_schema',
  'args_schema',
  'parameters',
  'params',
  'schema',
];

/** `skill`, `agent.skill`, `register_skill`, `skills.register`, `SkillRegistry.register` and the like. */
const NAMES_SKILLS = /(?:^|(?<!mark)\.)(?:register_)?skill$|skills?(?:_?(?:registry|manager))?\.register$/i;
const FOR_AGENTS = /skill|agent|tool|function|action|capabilit/i;
const OTHER_THINGS = /model|metric|dataset|loss|optimi[sz]er|transform|backend|plugin|command|\bcli\b|task|check|rule/i;
/** Each one parses the file again. */
const MOST_FAULTS_SKIPPED = 5;
const DECORATOR_LINE = /^[ \t]*@([\w.]+)/gm;
/** In characters, from a decorator to its function. */
const LONGEST_DECORATOR = 10_000;

const isDecorator = (statement: Statement | undefined): boolean => statement?.tokens[0]?.text === '@';

/** Goes on at the next decorator after a syntax error, so that one slip does not hide the file's other skills. */
export function wholeModuleOf(source: SourceFile): PythonFile & { unparsed: Span[] } {
  const { text } = source;
  const first = pythonOf(source);
  const statements: Statement[] = [];
  const unparsed: Span[] = [];
  for (let part = first, start = 0; ;) {
    // Decorators whose function is lost must not be taken for those of the next one.
    const whole = part.statements.slice(0, part.statements.findLastIndex((each) => !isDecorator(each)) + 1);
    statements.push(...whole);
    if (!part.fault) break;
    const next = unparsed.length < MOST_FAULTS_SKIPPED ? text.indexOf('\n@', part.fault.start) : -1;
    unparsed.push({ start: whole.at(-1)?.tokens.at(-1)?.end ?? start, end: next === -1 ? text.length : next });
    if (next === -1) break;
    [part, start] = [parsePython(' '.repeat(next) + text.slice(next)), next];
  }
  return { statements, fault: first.fault, text, unparsed };
}

/** Functions, and methods of a class, at the top of a file. One inside another function cannot be reached. */
export function registeredIn(module: PythonFile, path: string, files: FileSystem): Decorated[] {
  const { statements } = module;
  const origin = memoizeByText((registry) => originOf(registry, module, path, files));
  return statements.flatMap((decorator, index): Decorated | [] => {
    const { tokens, parent } = decorator;
    if (!isDecorator(decorator) || (parent && (parent.parent || keywordOf(parent) !== 'class'))) return [];
    let at = index;
    while (isDecorator(statements[at])) at++;
    const [definition, body] = [statements[at], statements[at + 1]];
    if (!definition || keywordOf(definition) !== 'def') return [];

    const call = tokens.at(-1)?.items && tokens.at(-1);
    const callee = textOf(tokens.slice(1, call && -1));
    const { args, keywords, unreadSpread } = call ? argumentsOf(call, module) : { args: [], keywords: new Map() };
    const isText = body?.parent === definition && body.tokens.length === 1 && body.tokens[0]?.kind === 'string';
    const docstring = isText ? body.tokens[0] : undefined;
    const signs = { callee, keywords, hasArguments: args.length > 0, hasDocstring: isText };
    return registersSkill(signs, origin) ? { decorator, args, keywords, unreadSpread, definition, docstring } : [];
  });
}

/** With the keywords of a dictionary that `**` unpacks, where it is written out in the file. */
function argumentsOf(call: Token, module: PythonFile): Pick<Decorated, 'args' | 'keywords' | 'unreadSpread'> {
  const { args, keywords } = argumentsIn(call);
  let unreadSpread: Expression | undefined;
  for (const spread of call.items?.filter(([first]) => first?.text === '**') ?? []) {
    const [dictionary, ...more] = resolved(module, spread.slice(1)) ?? [];
    if (dictionary?.text !== '{' || more.length > 0) unreadSpread = spread;
    else
      for (const [key, colon, ...value] of dictionary.items ?? []) {
        const keyword = key && colon?.text === ':' ? stringOf([key]) : undefined;
        if (keyword === undefined) unreadSpread = spread;
        else keywords.set(keyword, value);
      }
  }
  return { args, keywords, unreadSpread };
}

/** What a plain search finds where the parser could not go: enough to say that a skill is there, and which. */
export function registeredInUnparsed(
  module: PythonFile,
  { start, end }: Span,
  path: string,
  files: FileSystem,
): (Span & { name: string })[] {
  const text = module.text.slice(start, end);
  const origin = memoizeByText((registry) => originOf(registry, module, path, files));
  return [...text.matchAll(DECORATOR_LINE)].flatMap(({ 0: line, 1: callee = '', index }) => {
    const rest = text.slice(index + line.length, index + LONGEST_DECORATOR);
    const definition = /^[ \t]*(?:async +)?(def|class) +(\w+)/m.exec(rest);
    const call = rest.slice(0, definition?.index).replace(/^[ \t]*@[^]*/m, '');
    const signs = {
      callee,
      keywords: new Set(call.match(/\w+(?=\s*=)/g)),
      hasArguments: /^\(\s*["']/.test(call),
      hasDocstring: /^[^@]*?:\s+r?(?:"""|''')/.test(rest.slice(call.length)),
    };
    if (definition?.[1] === 'class' || !registersSkill(signs, origin)) return [];
    const name = /(?:^\(|\bname\s*=)\s*["']([^"'\r\n,]+)/.exec(call)?.[1] ?? definition?.[2] ?? callee;
    return { name, start: start + index + line.indexOf('@'), end: start + index + line.length };
  });
}

function registersSkill(signs: Signs, originOfRegistry: (name: string) => string): boolean {
  const { callee, keywords, hasArguments, hasDocstring } = signs;
  const isDescribed = keywords.has('description');
  if (NAMES_SKILLS.test(callee))
    return isDescribed || hasDocstring || SCHEMA_KEYWORDS.some((keyword) => keywords.has(keyword));
  if (!/(?:^|\.)register$/.test(callee)) return false;
  if (keywords.has('parameters_schema')) return true;
  if (!isDescribed && !hasDocstring) return false;
  const origin = originOfRegistry(callee.replace(/\.register$/, ''));
  const isUsualForm = isDescribed && /^_?registry\.register$/i.test(callee) && (keywords.has('name') || hasArguments);
  return isUsualForm ? !isForOtherThings(origin) : /skill/i.test(origin);
}

/** As in `ModelRegistry()`, `Registry("metrics")` and `from app.models import registry`. */
function isForOtherThings(origin: string): boolean {
  return !FOR_AGENTS.test(origin) && (OTHER_THINGS.test(origin) || /\wRegistry\(|Registry\(["']/.test(origin));
}

/** The call that makes a registry, here or in the module that it is imported from; else that module's name. */
function originOf(name: string, { statements, text: own }: PythonFile, path: string, files: FileSystem): string {
  const madeIn = (text = ''): string | undefined =>
    /^\w+$/.test(name) ? new RegExp(`^${name}(?: *:.+?)? *= *([\\w.]+\\(["']?\\w*)`, 'm').exec(text)?.[1] : undefined;
  const isImport = ({ text }: Token): boolean => text === 'import';
  const namesIn = (tokens: Token[]): Token[] =>
    tokens.slice(tokens.findIndex(isImport)).flatMap((token) => token.items?.flat() ?? token);
  const imported = statements.find(
    ({ tokens }) => tokens[0]?.text === 'from' && namesIn(tokens).some(({ text }) => text === name),
  )?.tokens;
  if (!imported) return madeIn(own) ?? '';
  const from = textOf(imported.slice(1, imported.findIndex(isImport)));
  const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(from) ?? [];
  const folders = [...ancestorsOf(path)];
  const stems = (dots ? folders.slice(dots.length - 1, dots.length) : folders).map((folder) =>
    [folder, ...dotted.split('.').filter(Boolean)].join('/'),
  );
  const file = stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]).find((each) => files.kindOf(each));
  const made = file && madeIn(files.read(file)?.text);
  return made && made !== 'Registry(' ? made : from;
}
