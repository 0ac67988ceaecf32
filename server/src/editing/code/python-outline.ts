import type { Location, SourceFile, Span } from '../../base/source';
import { enclosing, keywordOf, literalOf, pythonOf, signatureOf, type Expression } from '../../library/bundle/python';
import { KEYWORDS, type Statement, type Token } from '../../library/bundle/python-syntax';
import { nameOf, RETURNED, type Definition, type Key, type Literal, type Outline, type Value } from './outline';

/** Their first argument is a key of the dictionary. */
const LOOK_UPS = new Set(['get', 'pop', 'setdefault']);
/** What they give has the keys of their argument. */
const COPIERS = new Set(['dict', 'vars', 'deepcopy']);

/** False where the file does not parse. */
export function outlinePython(source: SourceFile, outline: Outline): boolean {
  const { statements, fault } = pythonOf(source);
  if (!fault) new Reader(source, outline).read(statements);
  return !fault;
}

export function isPythonName(name: string): boolean {
  return !name.includes('-') && !KEYWORDS.has(name) && !/^(?:True|False|None)$/.test(name);
}

const indexOf = (tokens: Token[], text: string): number => tokens.findIndex((token) => token.text === text);

class Reader {
  private readonly definitions = new Map<Statement | undefined, Definition>();
  private readonly classes = new Map<Statement | undefined, Literal>();
  private readonly file: Location;
  private scope: Location;

  constructor(
    { path, text }: SourceFile,
    private readonly outline: Outline,
  ) {
    this.scope = this.file = { path, start: 0, end: text.length };
  }

  read(statements: Statement[]): void {
    for (const statement of statements) {
      const { tokens } = statement;
      this.scope = this.definitions.get(enclosing(statement, 'def')) ?? this.file;
      const fields = this.classes.get(statement.parent)?.entries;
      const [first, second] = tokens;
      if (keywordOf(statement) === 'def') this.readFunction(statement);
      else if (first?.text === 'class' && second) this.classes.set(statement, this.readClass(second));
      else if (fields && first && second?.text === ':') {
        fields.push({ key: this.bareKey(first), value: this.valueOf(tokens.slice(2)) });
      } else this.readLine(tokens);
      for (let owner: Statement | undefined = statement; owner; owner = enclosing(owner, 'def')) {
        const definition = this.definitions.get(owner);
        if (definition) definition.end = this.locate(tokens).end;
      }
    }
  }

  /** Its fields are what a `TypedDict` declares. */
  private readClass(name: Token): Literal {
    const value: Literal = { kind: 'literal', ...this.locate([name]), entries: [], parts: [] };
    this.outline.bindings.push({ name: name.text, value, scope: this.scope });
    return this.outline.add(value);
  }

  private readFunction(statement: Statement): void {
    const { name, parameters } = signatureOf(statement);
    const owner = { name, ...this.locate(statement.tokens) };
    this.definitions.set(statement, (this.scope = owner));
    this.outline.definitions.push(owner);
    const own = parameters.filter(([first]) => !/^(?:self|cls|[/*])$/.test(first?.text ?? ''));
    for (const [position, tokens] of own.entries()) {
      const isRest = tokens[0]?.text === '**';
      const index = isRest ? undefined : position;
      const written = tokens.slice(isRest ? 1 : 0);
      const place = { ...this.locate(written.slice(0, 1)), name: written[0]?.text };
      this.declare(written, this.outline.add({ kind: 'argument', ...place, owner, index }));
    }
    this.readLine(statement.tokens.slice(indexOf(statement.tokens, ':') + 1));
  }

  private readLine(tokens: Token[]): void {
    const [first, second] = tokens;
    const equals = indexOf(tokens, '=');
    if (first?.text === 'return')
      this.outline.bindings.push({ name: RETURNED, value: this.valueOf(tokens.slice(1)), scope: this.scope });
    else if (first?.kind === 'name' && !KEYWORDS.has(first.text) && equals > 0 && /^[:=]$/.test(second?.text ?? ''))
      this.declare(tokens.slice(0, equals), this.valueOf(tokens.slice(equals + 1)));
    else this.valueOf(tokens);
  }

  /** `name` or `name: Type`. */
  private declare(tokens: Token[], value: Value): void {
    const name = nameOf(this.valueOf(tokens.slice(0, 1))) ?? '';
    this.outline.bindings.push({ name, value, scope: this.scope });
    const type = this.valueOf(tokens.slice(2));
    if (tokens[1]?.text === ':') this.outline.annotations.push({ value, type });
  }

  /** Reads every operand. Only one that stands alone, or before `or`, is the value of the whole. */
  private valueOf(tokens: Expression): Value {
    const operands = new Map<number, Value>();
    let start = -1;
    for (const [index, token] of tokens.entries()) {
      const operand = operands.get(start);
      if (operand && token.text === '.') continue;
      if (operand && tokens[index - 1]?.text === '.') operands.set(start, this.member(operand, this.bareKey(token)));
      else if (operand && token.kind === 'group') operands.set(start, this.applied(operand, token));
      else if (token.kind === 'operator' || KEYWORDS.has(token.text)) start = -1;
      else operands.set((start = index), this.atom(token));
    }
    for (const [index, operand] of operands)
      if (tokens[index - 1]?.text === 'in') this.readIn(tokens.slice(0, index - 1), operand);
    const first = tokens[0]?.text === 'await' ? 1 : 0;
    const joint = tokens
      .slice(first)
      .find(({ kind, text }) => (kind === 'operator' ? text !== '.' : KEYWORDS.has(text)));
    const isWhole = !joint || joint.text === 'or' || joint.text === 'for';
    return (isWhole && operands.get(first)) || { kind: 'other', ...this.locate(tokens) };
  }

  /** `for item in operand` and `"key" in operand`. */
  private readIn(before: Token[], operand: Value): void {
    const key = this.quotedKey(before.filter(({ text }) => text !== 'not').slice(-1));
    const [keyword, name] = before.slice(-2);
    if (key) this.member(operand, key);
    else if (name && keyword?.text === 'for')
      this.outline.bindings.push({ name: name.text, value: operand, scope: this.scope });
  }

  private atom(token: Token): Value {
    const place = this.locate([token]);
    const { kind, text, items = [], fields = [] } = token;
    for (const field of fields) this.valueOf(field.slice(0, field.at(-2)?.text === '!' ? -2 : undefined));
    if (text === '(' && items[0] && items.length === 1) return this.valueOf(items[0]);
    if (kind === 'group') return this.literal(items, place);
    if (kind !== 'name') return { kind: 'other', ...place };
    const variable = { kind: 'variable' as const, name: text, ...place };
    this.outline.variables.push(variable);
    return variable;
  }

  private literal(items: Expression[], place: Location): Literal {
    const literal: Literal = { kind: 'literal', ...place, entries: [], parts: [] };
    for (const item of items) {
      const [first, second] = item;
      const key = first && second?.text === '=' ? this.bareKey(first) : second?.text === ':' && this.quotedKey([first]);
      if (key) literal.entries.push({ key, value: this.valueOf(item.slice(2)) });
      else literal.parts.push(this.valueOf(item.slice(first?.text.startsWith('*') ? 1 : 0)));
    }
    return this.outline.add(literal);
  }

  /** A subscript or a call. */
  private applied(operand: Value, { text, items = [], end }: Token): Value {
    const place = { path: operand.path, start: operand.start, end };
    const key = this.quotedKey(items[0]);
    if (text === '[') {
      if (key) return this.member(operand, key);
      const isPosition = /^-?\d+$/.test(literalOf(items[0]) ?? '');
      for (const item of items) this.valueOf(item);
      return isPosition ? operand : { kind: 'other', ...place };
    }
    const isNamed = ([first, second]: Expression): boolean => first?.text === '**' || second?.text === '=';
    const args = items.filter((item) => !isNamed(item)).map((item) => this.valueOf(item));
    const keywords = this.literal(items.filter(isNamed), place);
    const name = nameOf(operand) ?? '';
    if (operand.kind === 'member' && operand.key.form === 'bare') {
      // A method is no key: `parameters.items()` does not read a parameter named items.
      this.outline.values.splice(this.outline.values.lastIndexOf(operand), 1);
      if (key && LOOK_UPS.has(name)) return this.member(operand.of, key);
      if (name === 'copy' && args.length === 0) return operand.of;
    }
    const attribute = name === 'getattr' && this.quotedKey(items[1]);
    if (attribute && args[0]) return this.member(args[0], attribute);
    if (COPIERS.has(name) && items.length === 1 && args[0]) return args[0];
    if (name === 'dict' && args.length === 0) return keywords;
    return this.outline.add({ kind: 'call', ...place, callee: operand, args, keywords });
  }

  private member(of: Value, key: Key): Value {
    const [start, end] = [Math.min(of.start, key.start), Math.max(of.end, key.end)];
    return this.outline.add({ kind: 'member', path: key.path, start, end, of, key });
  }

  private bareKey(token: Token): Key {
    return { ...this.locate([token]), name: token.text, form: 'bare' };
  }

  private quotedKey([token, another]: (Token | undefined)[] = []): Key | undefined {
    const name = token?.kind === 'string' && !another ? /^["']([^"'\\]+)["']$/.exec(token.text)?.[1] : undefined;
    return token && name
      ? { path: this.file.path, start: token.start + 1, end: token.end - 1, name, form: 'quoted' }
      : undefined;
  }

  private locate(tokens: Span[]): Location {
    return { path: this.file.path, start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
  }
}
