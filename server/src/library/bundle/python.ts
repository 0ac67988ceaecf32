// What a Python script calls, and the literals that it passes.
import { memoizeBriefly, memoizeByText } from '../../base/memoize';
import type { SourceFile, Span } from '../../base/source';
import { parsePython, type PythonModule, type Statement, type Token } from './python-syntax';

export type Expression = Token[];

export interface Call extends Span {
  /** The last name before the parentheses. */
  name: string;
  /** The dotted names before that: empty for a plain function, and starting with a dot after any other expression. */
  owner: string;
  /** The call that this one is made on, as in `a().b()`. */
  on?: Call;
  args: Expression[];
  keywords: Map<string, Expression>;
  /** It has `*args` or `**kwargs`, so it may pass more. */
  hasSpread: boolean;
  group: Token;
  statement: Statement;
}

/** A tree is many times the size of its text, so only about one skill's worth is kept. */
const parsed = memoizeByText(parsePython, 16);

export const pythonOf = ({ text }: SourceFile): PythonModule => parsed(text);

/** Inner calls come before the call that they are an argument of. */
export const callsOf = memoizeBriefly((module: PythonModule): Call[] => {
  const calls: Call[] = [];
  const visit = (tokens: Token[], statement: Statement): void => {
    let previous: Call | undefined;
    for (const [index, group] of tokens.entries()) {
      if (!group.items) continue;
      for (const item of group.items) visit(item, statement);
      const name = tokens[index - 1];
      if (group.text !== '(' || name?.kind !== 'name' || /^(?:def|class)$/.test(tokens[index - 2]?.text ?? ''))
        continue;
      let first = index - 1;
      while (tokens[first - 1]?.text === '.') first -= tokens[first - 2]?.kind === 'name' ? 2 : 1;
      const on = previous && previous.group === tokens[index - 3] && first === index - 2 ? previous : undefined;
      const owner = textOf(tokens.slice(first, index - 1)).replace(/(?<=.)\.$/, '');
      const start = tokens[first]?.start ?? name.start;
      previous = { name: name.text, owner, on, group, statement, start, end: group.end, ...argumentsIn(group) };
      calls.push(previous);
    }
  };
  for (const statement of module.statements) visit(statement.tokens, statement);
  return calls;
});

export function argumentsIn({ items = [] }: Token): Pick<Call, 'args' | 'keywords' | 'hasSpread'> {
  const isSpread = ([first]: Expression): boolean => first?.text === '*' || first?.text === '**';
  const named = items.filter((item) => item[1]?.text === '=');
  return {
    args: items.filter((item) => !named.includes(item) && !isSpread(item)),
    keywords: new Map(named.map((item) => [item[0]?.text ?? '', item.slice(2)])),
    hasSpread: items.some(isSpread),
  };
}

/** Without spaces, and with each group as its opening bracket. */
export function textOf(expression: Expression = []): string {
  return expression.map(({ text }) => text).join('');
}

export function spanOf(expression: Expression): Span {
  return { start: expression[0]?.start ?? 0, end: expression.at(-1)?.end ?? 0 };
}

/** What a string token holds between its quotes, as it is written, and where. */
export function contentOf({ text, start }: Token): Span & { prefix: string; content: string } {
  const [, prefix = '', quote = '', content = ''] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(text) ?? [];
  const from = start + prefix.length + quote.length;
  return { prefix, content, start: from, end: from + content.length };
}

/** The value of string literals that stand side by side. An f-string keeps its fields as they are written. */
export function stringOf(expression: Expression = []): string | undefined {
  const [first] = expression;
  if (expression.length === 1 && first?.text === '(' && first.items?.length === 1) return stringOf(first.items[0]);
  if (!first || expression.some(({ kind }) => kind !== 'string')) return undefined;
  return expression
    .map(contentOf)
    .map(({ prefix, content }) => {
      if (/r/i.test(prefix)) return content;
      return content.replace(/\\(\r?\n|[\\'"nt])/g, (_, each: string) => ({ n: '\n', t: '\t' })[each] ?? each.trim());
    })
    .join('');
}

/** A string with no fields, a number or a truth value, as it would be typed on a command line. */
export function literalOf(expression: Expression = []): string | undefined {
  if (expression.some(({ kind, text }) => kind === 'string' && /^\w?f.*\{/is.test(text))) return undefined;
  const text = textOf(expression);
  if (/^(?:True|False)$/.test(text)) return text.toLowerCase();
  return /^-?\d[\d_.]*$/.test(text) ? text.replaceAll('_', '') : stringOf(expression);
}

/** A list, tuple or set of literals. */
export function literalsOf([group, ...more]: Expression = []): string[] | undefined {
  const values = more.length === 0 ? group?.items?.map((item) => literalOf(item)) : undefined;
  return values?.every((value) => value !== undefined) ? values : undefined;
}

/** A call's positional arguments, if it has some and all are literals. */
export function literalArgumentsOf({ args, hasSpread }: Call): string[] | undefined {
  const values = args.map((each) => literalOf(each));
  return values.length > 0 && !hasSpread && values.every((value) => value !== undefined) ? values : undefined;
}

/** The first word, after any `async`. */
export function keywordOf({ tokens }: Statement): string {
  return tokens[tokens[0]?.text === 'async' ? 1 : 0]?.text ?? '';
}

/** The nearest line above a statement that opens a block with one of these words. */
export function enclosing({ parent }: Statement, ...keywords: string[]): Statement | undefined {
  return parent && (keywords.includes(keywordOf(parent)) ? parent : enclosing(parent, ...keywords));
}

/** The name and the parameters of a `def`. */
export function signatureOf({ tokens }: Statement): { name: string; parameters: Expression[] } {
  const name = tokens[tokens.findIndex(({ text }) => text === 'def') + 1]?.text ?? '';
  return { name, parameters: tokens.find(({ text }) => text === '(')?.items ?? [] };
}

/** The name that a call's result is given, in `name = call()` or `name: Type = call()`. */
export function assignedTo({ statement: { tokens }, group }: Call): string | undefined {
  const end = tokens.findIndex(({ text }) => text === '=' || text === ':');
  return end > 0 && tokens.at(-1) === group ? textOf(tokens.slice(0, end)) : undefined;
}

/** Follows a constant that the module sets once. */
export function resolved(module: PythonModule, expression: Expression | undefined): Expression | undefined {
  const [name, ...more] = expression ?? [];
  if (name?.kind !== 'name' || more.length > 0) return expression;
  const assignments = module.statements.filter(({ tokens }) => tokens[0]?.text === name.text);
  const [only] = assignments;
  return assignments.length === 1 && !only?.parent && only?.tokens[1]?.text === '=' ? only.tokens.slice(2) : expression;
}
