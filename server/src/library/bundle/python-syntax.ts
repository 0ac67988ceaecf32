// Reads Python as far as its statements, brackets and literals, which is all that a check needs. The parsers that can be
// bundled either reject valid code or weigh megabytes.
import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../../base/limits';
import type { Span } from '../../base/source';

export interface Token extends Span {
  kind: 'name' | 'number' | 'string' | 'operator' | 'group';
  /** A group has only its opening bracket. */
  text: string;
  /** What a group holds between its commas. */
  items?: Token[][];
  /** The expressions within an f-string. */
  fields?: Token[][];
}

/** A logical line. */
export interface Statement {
  tokens: Token[];
  /** The line whose block it is in. */
  parent?: Statement;
}

export interface ScriptFault extends Span {
  message: string;
}

export interface PythonModule {
  /** Up to the fault, if there is one. */
  statements: Statement[];
  /** Only what no Python 3 accepts. A module without one may still be invalid. */
  fault?: ScriptFault;
}

const SPACE = /(?:[ \t\f]+|\\\r?\n|#[^\r\n]*)*/y;
const SPACE_IN_BRACKETS = /(?:[ \t\f\r\n]+|\\\r?\n|#[^\r\n]*)*/y;
const BLANK_LINES = /(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n|$))*/y;
const INDENT = /[ \t\f]*/y;
const STRING_START = /(?:[rR][bBfFtT]?|[bBfFtT][rR]?|[uU])?(?:"""|'''|"|')/y;
/** Most names are ASCII, which is much faster to match. */
const ASCII_NAME = /[A-Za-z_]\w*(?![\w\x80-\uffff])/y;
const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const NUMBER = /0[xX][\da-fA-F_]+|0[bBoO][\d_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?[\d_]+)?[jJ]?/y;
const OPERATOR = /\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=?|[~.,;]/y;
const PLAIN_TEXT = /[^\\'"{}\r\n]*/y;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
export const KEYWORDS = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is lambda
  nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const SOFT_KEYWORDS = new Set(['match', 'case', 'type', 'lazy']);
const OPENS_A_BLOCK = new Set('if elif else for while try except finally with def class'.split(' '));
const NEVER_IN_BRACKETS = new Set('def class return import try while with elif'.split(' '));

export function parsePython(text: string): PythonModule {
  const statements: Statement[] = [];
  try {
    new Reader(text).readStatements(statements);
    return { statements };
  } catch (error) {
    if (error instanceof Fault) return { statements, fault: { message: error.message, ...error.span } };
    // Nesting too deep to follow is no fault of the file.
    if (error instanceof RangeError) return { statements };
    throw error;
  }
}

/** A tab goes to the next multiple of eight, and a form feed starts the count again. */
function widthOf(indent: string): number {
  if (!/[\t\f]/.test(indent)) return indent.length;
  return indent.replace(/.*\f/, '').replace(/ {0,7}\t| {8}/g, ' '.repeat(8)).length;
}

const isValue = ({ kind, text }: Token): boolean => kind !== 'operator' && !(kind === 'name' && KEYWORDS.has(text));

function checkLine(first: Token, tokens: Token[]): void {
  const colon = tokens.findIndex(({ text }) => text === ':');
  if (OPENS_A_BLOCK.has(first.text) && colon === -1)
    throw new Fault(t('This {0} needs a colon at its end.', first.text), first);
  const isCondition = /^(?:if|elif|while)$/.test(first.text) && !tokens.some(({ text }) => text === 'lambda');
  const last = tokens.at(-1) ?? first;
  const stray =
    (first.kind === 'operator' && !/^(?:[-+~*@]|\.\.\.)$/.test(first.text) && first) ||
    (isCondition && tokens.slice(0, colon).find(({ text }) => text === '=')) ||
    (last.kind === 'operator' && !/^(?:[:,;*]|\.\.\.)$/.test(last.text) && last);
  if (stray) throw new Fault(t('Python does not expect {0} here.', stray.text), stray);
}

/** Semicolons part statements. A block on one line stays whole, since all of it depends on its header. */
function statementsOfLine(tokens: Token[]): Token[][] {
  const keyword = tokens[0]?.text ?? '';
  if (!tokens.some(({ text }) => text === ';') || OPENS_A_BLOCK.has(keyword) || keyword === 'async') return [tokens];
  return splitAt(';', tokens).filter(({ length }) => length > 0);
}

/** The parts between the tokens with this text. */
export function splitAt(separator: string, tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

class Fault extends Error {
  readonly span: Span;
  constructor(message: string, { start, end }: Span) {
    super(message);
    this.span = { start, end };
  }
}

class Reader {
  private at = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  readStatements(statements: Statement[]): void {
    const blocks: { indent: number; header?: Statement }[] = [{ indent: 0 }];
    let header: Statement | undefined;
    while ((this.take(BLANK_LINES), this.at < this.text.length)) {
      const indent = widthOf(this.take(INDENT));
      const tokens = this.readLine();
      const [first] = tokens;
      if (!first) continue;
      const outer = blocks.at(-1)?.indent ?? 0;
      if (header && indent <= outer) break;
      if (header) blocks.push({ indent, header });
      else if (indent > outer) throw new Fault(t('This line is indented, but no block starts before it.'), first);
      while (indent < (blocks.at(-1)?.indent ?? 0)) blocks.pop();
      if (indent !== blocks.at(-1)?.indent) throw new Fault(t('This indentation matches no block above it.'), first);
      checkLine(first, tokens);
      for (const part of statementsOfLine(tokens)) statements.push({ tokens: part, parent: blocks.at(-1)?.header });
      header = tokens.at(-1)?.text === ':' ? statements.at(-1) : undefined;
    }
    if (header?.tokens[0]) throw new Fault(t('An indented block must follow this line.'), header.tokens[0]);
  }

  private readLine(): Token[] {
    const tokens: Token[] = [];
    while ((this.take(SPACE), !'\r\n'.includes(this.text.charAt(this.at)))) this.append(tokens, this.readToken());
    return tokens;
  }

  /** Refuses two values in a row, which catches a lost comma, a stray quote, prose and Python 2's `print`. */
  private append(tokens: Token[], token: Token): void {
    const last = tokens.at(-1);
    const isJoined = token.kind === 'group' || (token.kind === 'string' && last?.kind === 'string');
    if (last && !isJoined && isValue(last) && isValue(token) && !SOFT_KEYWORDS.has(last.text)) {
      const message =
        last.text === 'print'
          ? t('Python 3 needs parentheses after print.')
          : t('A comma, an operator or a quote is missing before this.');
      throw new Fault(message, { start: token.start, end: Math.min(token.end, token.start + 40) });
    }
    tokens.push(token);
  }

  private readToken(): Token {
    const start = this.at;
    const first = this.text.charAt(start);
    if ('([{'.includes(first)) return this.readGroup();
    // A comma is too common to try every pattern on.
    if (first === ',') return { kind: 'operator', text: first, start, end: ++this.at };
    const opening = this.take(STRING_START);
    if (opening) {
      const fields: Token[][] = [];
      this.readString(opening, start, fields);
      return { kind: 'string', text: this.text.slice(start, this.at), start, end: this.at, fields };
    }
    const kind =
      ((this.take(ASCII_NAME) || this.take(NAME)) && 'name') ||
      (this.take(NUMBER) && 'number') ||
      (this.take(OPERATOR) && 'operator');
    if (kind) return { kind, text: this.text.slice(start, this.at), start, end: this.at };
    const character = String.fromCodePoint(this.text.codePointAt(start) ?? 0);
    const shown = /[\p{Z}\p{C}]/u.test(character)
      ? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
      : character;
    throw new Fault(t('Python does not expect {0} here.', shown), { start, end: start + character.length });
  }

  private readGroup(): Token {
    const start = this.at++;
    const text = this.text.charAt(start);
    if (++this.depth > INPUT_LIMITS.nesting) throw new RangeError();
    const items: Token[][] = [[]];
    while ((this.take(SPACE_IN_BRACKETS), this.text[this.at] !== CLOSERS[text])) {
      const isOver = ')]}'.includes(this.text.charAt(this.at));
      const token = isOver ? undefined : this.readToken();
      if (!token || (token.kind === 'name' && NEVER_IN_BRACKETS.has(token.text)))
        throw new Fault(t('This {0} is never closed.', text), { start, end: start + 1 });
      if (token.text === ',') items.push([]);
      else this.append(items.at(-1) ?? [], token);
    }
    this.depth--;
    return { kind: 'group', text, start, end: ++this.at, items: items.filter((item) => item.length > 0) };
  }

  /** `isFormat` is set for the part of an f-string's field after its colon, which ends at the field's brace. */
  private readString(opening: string, start: number, fields: Token[][], isFormat = false): void {
    const quote = opening.replace(/^\w+/, '');
    const hasFields = /[ft]/i.test(opening);
    for (;;) {
      this.take(PLAIN_TEXT);
      const [character, next] = [this.text.charAt(this.at), this.text.charAt(this.at + 1)];
      if (!character || (quote.length === 1 && !isFormat && '\r\n'.includes(character)))
        throw new Fault(t('This string is never closed.'), { start, end: start + opening.length });
      if (isFormat && character === '}') return;
      if (this.text.startsWith(quote, this.at)) return void (this.at += quote.length);
      this.at++;
      if (character === '\\') {
        if (!/r/i.test(opening) && this.take(/N\{[\w -]+\}|\r\n/y)) continue;
        if (!hasFields || !'{}'.includes(next)) this.at += this.text.startsWith('\r\n', this.at) ? 2 : 1;
      } else if (hasFields && character === '{') {
        if (next === '{' && !isFormat) this.at++;
        else this.readField(opening, start, fields);
      }
    }
  }

  /** Since Python 3.12 a field may hold any expression, with the same quotes as the string around it. */
  private readField(opening: string, start: number, fields: Token[][]): void {
    const tokens: Token[] = [];
    fields.push(tokens);
    while ((this.take(SPACE_IN_BRACKETS), this.text[this.at] !== '}')) {
      if (this.at >= this.text.length)
        throw new Fault(t('This string is never closed.'), { start, end: start + opening.length });
      if (this.take(/:/y)) this.readString(opening, start, fields, true);
      else tokens.push(this.readToken());
    }
    this.at++;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return '';
    return this.text.slice(this.at, (this.at = pattern.lastIndex));
  }
}
