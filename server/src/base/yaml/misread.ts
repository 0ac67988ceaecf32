import { t } from '@vscode/l10n';
import { isMap, isScalar, visit, type Document, type Node } from 'yaml';
import { replace } from '../changes';
import { changeTo, quoteAs, type Problem } from '../problem';
import { isJsonFile, lineAt, type Location, type SourceFile, type Span } from '../source';
import { unwrapped } from '../values';
import type { Field } from './field';
import { commentInJson, fullWidthPunctuation, indentWithSpaces, placesOf, wrongColon } from './syntax-errors';

// Text that the parser accepts, but reads as something that its author did not mean.

const INVISIBLE_INDENT = /^ *[\u3000\u00a0][\u3000\u00a0 ]*(?=- |"?[\w$-]+"?:\s)/gm;
const QUOTED_DRIVE = /"[C-H]:\\[a-z]/;
const JSON_LITERAL = /^(?:true|false|null|-?\d[\d.eE+-]*)$/;
const PYTHON_LITERALS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }));

/** YAML takes these spaces for part of a key, so the line silently lands at another level. */
export function invisibleIndent(source: SourceFile, within: Span, documents: readonly Document[]): Problem | undefined {
  const indents = placesOf(INVISIBLE_INDENT, source, within);
  if (indents.length === 0) return undefined;
  const isText = new Uint8Array(within.end - within.start);
  for (const document of documents) {
    visit(document, {
      Scalar(_, { type, range }) {
        if (type !== 'PLAIN' && range) isText.fill(1, range[0] + 1, range[1]);
      },
    });
  }
  const locations = indents.filter(({ start }) => !isText[start - within.start]);
  const [location] = locations;
  const message = t('This line is indented with full-width or no-break spaces. Use ordinary spaces.');
  return location && { message, location, fixes: [indentWithSpaces(source, locations)] };
}

/** With a wrong colon, YAML can accept a key and its value as one piece of text, or as a key with no value. */
export function misreadKey(field: Field, depth = 0): Problem | undefined {
  const { node, keyNode, parent, source } = field;
  const shouldBeMap = depth === 0 || (depth === 1 && typeof field.key === 'number');
  const isKeyWithoutValue = isMap(parent?.node) && parent.node.flow && field.value === null;
  const suspect = isKeyWithoutValue ? keyNode : shouldBeMap ? node : undefined;
  if (isPlain(suspect)) return wrongColon(source, suspect?.range?.[0] ?? 0);
  if (!node || typeof field.value !== 'object') return undefined;
  if ((depth > 0 || isMap(node)) && !source.text.slice(node.range?.[0], node.range?.[1]).includes('{'))
    return undefined;
  for (const child of field.children()) {
    const problem = misreadKey(child, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}

/** YAML reads any bare word as text: Python's `None`, a `//` comment, or words in curly quotes. */
export function bareWordInJson(source: SourceFile, document: Document): Problem | undefined {
  let problem: Problem | undefined;
  visit(document, {
    Scalar(_, { type, range, source: word = '' }) {
      if (type !== 'PLAIN' || !range || !word || JSON_LITERAL.test(word)) return undefined;
      problem = explainBareWord(source, range[0], range[1]);
      return visit.BREAK;
    },
  });
  return problem;
}

function explainBareWord(source: SourceFile, start: number, end: number): Problem {
  const line = lineAt(source.text, start);
  const location = { path: source.path, start, end: Math.min(end, line.end) };
  const word = source.text.slice(location.start, location.end);
  if (/^\/[/*]/.test(word)) return commentInJson(location);
  const meant = PYTHON_LITERALS.get(word) ?? JSON.stringify(word);
  const message = t('{0} is not JSON. Write {1}.', word, meant);
  return fullWidthPunctuation(source, line) ?? { message, location, fixes: [changeTo(location, meant)] };
}

/** In `{ text: Day, month and year }` the value ends at the comma, and the rest becomes a key with no value. */
export function cutByComma(field: Field): Problem[] {
  const { node, source } = field;
  const pairs = isMap(node) && node.flow ? node.items : [];
  const cut = pairs.findIndex(
    ({ key, value }, index) => value === null && isPlain(key) && isPlain(pairs[index - 1]?.value),
  );
  if (cut === -1) return [];
  const after = pairs.findIndex(({ value }, index) => index > cut && value !== null);
  const [first, last] = [pairs[cut - 1]?.value, pairs.at(after === -1 ? -1 : after - 1)?.key] as Node[];
  const location = { path: source.path, start: first?.range?.[0] ?? 0, end: last?.range?.[1] ?? 0 };
  const text = unwrapped(source.text.slice(location.start, location.end));
  const message = t('Inside { }, a comma ends the value, so the rest of this text is lost. Put the value in quotes.');
  return [{ message, location, fixes: [quoteAs(location, text)] }];
}

/** `Order #12` ends before the `#`. A real comment hardly ever starts with a digit. */
export function cutByNumberSign(field: Field): Problem[] {
  if (typeof field.value === 'object' && field.value !== null) return field.children().flatMap(cutByNumberSign);
  const { node, source, value } = field;
  const [start = 0, end = 0] = node?.range ?? [];
  if (!isPlain(node) || (typeof value !== 'string' && end > start)) return [];
  // An empty value is placed after its spaces.
  const lost = (end > start ? /^ #\d.*/ : /^#\d.*/).exec(source.text.slice(end))?.[0].trimEnd();
  if (!lost) return [];
  const location = { path: source.path, start, end: end + lost.length };
  const message = t('" #" starts a YAML comment, so the rest of this text is lost. Put the value in quotes.');
  return [{ message, location, fixes: [quoteAs(location, `${field.text ?? ''}${lost}`)] }];
}

/** In `"C:\new\table.txt"`, `\n` is a line break and `\t` a tab. */
export function escapesInPath(field: Field): Problem[] {
  if (typeof field.value === 'object' && field.value !== null) return field.children().flatMap(escapesInPath);
  const { location, source } = field;
  if (!QUOTED_DRIVE.test(source.text.slice(location.start, location.start + 5))) return [];
  return [{ message: t('In double quotes a backslash starts an escape. Write \\\\, or use single quotes.'), location }];
}

const isPlain = (node: unknown): boolean => isScalar(node) && node.type === 'PLAIN';

/** A fault of the whole text, of which the parser would report only a consequence. */
export function wholeTextFault(source: SourceFile, span: Span): Problem | undefined {
  // In a front matter or in JSON, the extra CR changes no value that matters.
  const doubled = span.start === 0 && !isJsonFile(source) ? doubledReturns(source) : undefined;
  return carriageReturns(source, span) ?? doubled ?? codeFence(source, span);
}

/** Windows doubles the CR where a program writes CRLF as text. */
export function doubledReturns({ path, text }: SourceFile): Problem | undefined {
  const end = text.indexOf('\r\r\n');
  if (end === -1) return undefined;
  const edits = [replace({ path, start: 0, end: text.length }, text.replaceAll('\r\r\n', '\r\n'))];
  return {
    message: t('The lines of this file end in two carriage returns (CR). Save it with LF or CRLF line endings.'),
    location: { path, start: text.lastIndexOf('\n', end) + 1, end },
    fixes: [{ title: t('Use CRLF line endings'), safe: true, edits }],
  };
}

export function jsonLinesFault(source: SourceFile): Problem | undefined {
  const whole = { start: 0, end: source.text.length };
  const location = lineOf(/^\s*(?:[[{]|\[.*,)[ \t]*[\r\n]/, source, whole);
  const message = t(
    'In a .jsonl file each example is one whole line, with no list around them. Write it so, or rename the file to .json.',
  );
  return codeFence(source, whole) ?? (location && { message, location });
}

function carriageReturns({ path, text }: SourceFile, span: Span): Problem | undefined {
  const written = text.slice(span.start, span.end);
  if (written.includes('\n') || !/\r./.test(written)) return undefined;
  const edits = [replace({ path, ...span }, written.replaceAll('\r', '\n'))];
  return {
    message: t('The lines of this file end in a lone carriage return (CR). Save it with LF or CRLF line endings.'),
    location: { path, start: span.start, end: span.start + written.indexOf('\r') },
    fixes: [{ title: t('Use LF line endings'), safe: false, edits }],
  };
}

function codeFence(source: SourceFile, span: Span): Problem | undefined {
  const location = lineOf(/^\s*```/, source, span);
  return location && { message: t('This is a Markdown code fence. Remove it, and the one that closes it.'), location };
}

/** The first line that is not blank, if the text starts as the pattern says. */
function lineOf(pattern: RegExp, { path, text }: SourceFile, span: Span): Location | undefined {
  const written = text.slice(span.start, span.end);
  return pattern.test(written) ? { path, ...lineAt(text, span.start + written.search(/\S/)) } : undefined;
}
