import { t } from '@vscode/l10n';
import { isCollection, isScalar, visit, type Document, type YAMLError } from 'yaml';
import { insert, replace } from '../changes';
import { hasCjk } from '../measure';
import type { Fix, Problem } from '../problem';
import { isJsonFile, isLinesFile, lineAt, lineEndingOf, type Location, type SourceFile, type Span } from '../source';

const SPECIAL_START = /^( *(?:- +)?[\w$-]+: +)([>|][+-]? *[^\s\d#+-]|[-?] |\{[^{}]*\} +[^\s#])/;
const BRACKET_IN_WORD = /^(?:[^\s,:[\]{}"'][[{]|[\]}][^\s,:[\]{}#])$/;
const WRONG_DASH = /^( *)(-(?=[A-Za-z_]+: )|[–—－] *(?=[A-Za-z_]+: ))/;
/** A fence, or a heading and a line that is no field. To YAML the heading is a comment. */
const MARKDOWN_AT_END = /(?<=^|\n)(?:#{1,6} .*\r?\n\s*\n(?![\w-]+[:：])\S|```).*$/;
const LONGEST_KEY = 300;
const KEY_WITH_WRONG_COLON = /^(\s*(?:- +)?"?([\p{L}_$][\p{L}\d_-]*)"?)(： ?|:[\u3000\u00a0]|:(?=[^\s/\\]))/u;

/** Puts the parser's error in an author's words, and points at its cause. The documents' ranges start at `within`. */
export function explainError(
  source: SourceFile,
  error: YAMLError,
  offset: number,
  within: Span,
  documents: readonly Document[],
): Problem {
  const line = lineAt(source.text, offset);
  const text = source.text.slice(line.start, line.end);
  const at = (start: number, end: number): Location => ({ path: source.path, start, end });
  const restOfLine = (from: number): Location => {
    const start = from + Math.max(0, source.text.slice(from, within.end).search(/\S/));
    return at(start, lineAt(source.text, start).end);
  };

  const [conflict] = placesOf(/^<{7} /gm, source, within);
  if (conflict) {
    const message = t('This is an unfinished git merge. Keep one side, and remove the markers.');
    return { message, location: restOfLine(conflict.start) };
  }
  const markdown =
    within.start > 0 ? markdownAt(source, { start: within.start, end: line.end }, within.end) : undefined;
  if (markdown) return markdown;
  if (error.code === 'TAB_AS_INDENT' || (/^ *\t/.test(text) && !isJsonFile(source))) {
    return tabIndent(source, within, at(line.start, line.end - text.trimStart().length));
  }
  if (isJsonFile(source) && /^\s*\/[/*]/.test(text)) return commentInJson(restOfLine(line.start));
  const dash = isJsonFile(source) ? undefined : wrongDash(source, { start: within.start, end: line.end });
  if (dash) return dash;
  const mayBeColon = /IMPLICIT_KEY|MISSING_CHAR|UNEXPECTED/.test(error.code) && !isJsonLike(text);
  const mistyped = (mayBeColon ? wrongColon(source, line.start) : undefined) ?? fullWidthPunctuation(source, line);
  if (mistyped) return mistyped;
  const colonInText = mayBeColon ? colonInWrappedText(source, { start: within.start, end: line.end }) : undefined;
  if (colonInText) return colonInText;

  if (isJsonFile(source) && error.code === 'UNEXPECTED_TOKEN') {
    const before = source.text.slice(within.start, offset).trimEnd().at(-1) ?? '';
    const next = source.text.charAt(offset);
    const location = at(offset, offset + 1);
    const isAfterValue = /["}\]]/.test(before) && /["{[]/.test(next);
    if (isLinesFile(source) && /^,\s*$/.test(source.text.slice(offset, line.end)))
      return { message: t('The lines of a .jsonl file have no comma between them. Remove it.'), location };
    if (isAfterValue)
      return {
        message: t('A comma is missing here. Several values at the top of a file also need [ ] around them.'),
        location,
      };
  }
  const special = isJsonFile(source) ? undefined : specialCharacter(source, line, offset);
  if (special) return special;
  // The parser notices only at the end that something is still open.
  const opening = /^Flow (map|sequence)|^Missing closing/.test(error.message)
    ? unclosedIn(documents, source.text.slice(within.start, within.end))
    : undefined;
  if (opening !== undefined) return { message: describe(error), location: restOfLine(within.start + opening) };
  // A key that is indented too far continues the value above it, and the parser blames that value.
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY' && error.message.startsWith('Nested')) {
    const colon = Math.max(0, source.text.slice(offset, within.end).search(/:(?:\s|$)/));
    return { message: describe(error), location: restOfLine(lineAt(source.text, offset + colon).start) };
  }
  const token = at(Math.min(offset, line.end), Math.min(within.start + error.pos[1], line.end));
  return {
    message: describe(error),
    location: source.text.slice(token.start, token.end).trim() ? token : restOfLine(line.start),
  };
}

/** Text that starts on the line below its key. The parser blames a line that has no colon. */
function colonInWrappedText({ path, text }: SourceFile, upToError: Span): Problem | undefined {
  const before = text.slice(upToError.start, upToError.end);
  const [, key, value = ''] = /(?:^|\n)([\w-]+): *((?:\r?\n [^\r\n]*)+)$/.exec(before) ?? [];
  const colon = /^\s+\p{L}[^\s:]*(?:\s+[^\s:]+){3,}:(?= )/u.exec(value)?.[0].length;
  if (!key || !colon) return undefined;
  const end = upToError.end - value.length + colon;
  return {
    message: t('YAML reads this colon as the end of a key. Put >- after "{0}:", and the lines below stay text.', key),
    location: { path, start: end - 1, end },
  };
}

/** Text that needs quotes, and is not simple enough for `findUnquotedValue` to repair. */
function specialCharacter({ path, text }: SourceFile, line: Span, offset: number): Problem | undefined {
  const [, key = '', first = ''] = SPECIAL_START.exec(text.slice(line.start, line.end)) ?? [];
  const value = { path, start: line.start + key.length, end: line.end };
  if (/^[>|]/.test(first))
    return { message: t('After {0}, the text starts on the next line, indented.', first.charAt(0)), location: value };
  if (first)
    return {
      message: t('This value starts with a character that has a meaning in YAML. Put the whole value in quotes.'),
      location: value,
    };
  if (!BRACKET_IN_WORD.test(text.slice(Math.max(0, offset - 1), offset + 1))) return undefined;
  return {
    message: t('Inside { } or [ ], text that holds a bracket must be in quotes.'),
    location: { path, start: offset, end: offset + 1 },
  };
}

/** Where the quote, or the innermost bracket, that is never closed was opened. */
function unclosedIn(documents: readonly Document[], text: string): number | undefined {
  const closers: Record<string, string> = { '[': ']', '{': '}', '"': '"', "'": "'" };
  let opening: Span | undefined;
  for (const document of documents) {
    visit(document, (_, node) => {
      const isEnclosed = isCollection(node) ? node.flow : isScalar(node);
      const [start = 0, end = 0] = (isEnclosed && (node as Document['contents'])?.range) || [];
      const closer = isEnclosed && closers[text.charAt(start)];
      const isClosed = end > start + 1 && text[end - 1] === closer;
      if (closer && !isClosed && (!opening || start < opening.end)) opening = { start, end };
    });
  }
  return opening?.start;
}

const isJsonLike = (line: string): boolean => /^\s*"[^"]*":/.test(line);

function describe({ code, message }: YAMLError): string {
  if (/quote/.test(message) && code === 'MISSING_CHAR')
    return t('A quote is opened and never closed. Add the closing quote.');
  if (/^Flow (map|sequence)/.test(message)) return t('A bracket is opened and never closed. Add the closing ] or }.');
  if (message.startsWith('Missing , ') || code === 'BLOCK_IN_FLOW')
    return t('A comma is missing between two items here.');
  switch (code) {
    case 'BAD_DQ_ESCAPE':
      return t('In double quotes a backslash starts an escape. Write \\\\, or use single quotes.');
    case 'BAD_INDENT':
    case 'BLOCK_AS_IMPLICIT_KEY':
      return t('The indentation here does not match the lines around it. Keys of one map start in the same column.');
    case 'MISSING_CHAR':
    case 'MULTILINE_IMPLICIT_KEY':
      return t('This line is neither "key: value" nor part of the value above. Add the colon, or indent the line.');
    case 'BAD_SCALAR_START':
    case 'BAD_ALIAS':
    case 'TAG_RESOLVE_FAILED':
      return t('This value starts with a character that has a meaning in YAML. Put the whole value in quotes.');
    default:
      return t('This cannot be read here. Check the quotes, brackets and indentation around it.');
  }
}

export function commentInJson(location: Location): Problem {
  return { message: t('JSON has no comments. Remove this one, or use a .yaml file.'), location };
}

/** Where the closing dashes are forgotten, a horizontal rule further down closes the front matter. */
function markdownAt({ path, text }: SourceFile, upToError: Span, end: number): Problem | undefined {
  const found = MARKDOWN_AT_END.exec(text.slice(upToError.start, upToError.end));
  // A line among fields is one that lacks its colon, under a comment.
  const isAmongFields = /^\r?\n(?:[\w-]+:|$)/.test(text.slice(upToError.end, end));
  if (!found || (isAmongFields && !found[0].includes('```'))) return undefined;
  const location = { path, ...lineAt(text, upToError.start + found.index) };
  const above = text.slice(upToError.start, location.start).trimEnd();
  if (!/^description:/m.test(above))
    return { message: t('This is Markdown, inside the front matter. Move it below the closing ---.'), location };
  const edits = [insert(path, upToError.start + above.length, `${lineEndingOf(text)}---`)];
  return {
    message: t(
      'The instructions start here, but the front matter is still open. Add a line of --- after its last field.',
    ),
    location,
    fixes: [{ title: t('Close the front matter'), safe: false, edits }],
  };
}

function tabIndent(source: SourceFile, within: Span, location: Location): Problem {
  const message = t('This line is indented with a tab, which YAML does not allow. Use spaces.');
  return { message, location, fixes: [indentWithSpaces(source, placesOf(/^ *\t[ \t]*/gm, source, within))] };
}

export function indentWithSpaces({ text }: SourceFile, indents: Location[]): Fix {
  const spacesFor = ({ start, end }: Span): string =>
    text
      .slice(start, end)
      .replace(/[\t\u3000]/g, '  ')
      .replaceAll('\u00a0', ' ');
  const edits = indents.map((indent) => replace(indent, spacesFor(indent)));
  return { title: t('Indent with spaces'), safe: false, edits };
}

/** Each match of a global pattern within a span. */
export function placesOf(pattern: RegExp, { path, text }: SourceFile, { start, end }: Span): Location[] {
  const matches = [...text.slice(start, end).matchAll(pattern)];
  return matches.map(({ index, 0: match }) => ({ path, start: start + index, end: start + index + match.length }));
}

/** A wrong dash makes its line a key, so the parser fails there or on the next. `upTo` ends with the failing line. */
function wrongDash({ path, text }: SourceFile, upTo: Span): Problem | undefined {
  const failed = lineAt(text, upTo.end);
  for (const line of [lineAt(text, Math.max(upTo.start, failed.start - 2)), failed]) {
    const [, indent = '', dash] = WRONG_DASH.exec(text.slice(line.start, line.end)) ?? [];
    if (!dash) continue;
    const location = { path, start: line.start + indent.length, end: line.start + indent.length + dash.length };
    return {
      message: t('An item of a list starts with an ordinary hyphen and a space.'),
      location,
      fixes: [{ title: t('Write "- "'), safe: false, edits: [replace(location, '- ')] }],
    };
  }
  return undefined;
}

/** A key followed by a full-width colon, or by a colon with no space. */
export function wrongColon(source: SourceFile, from: number): Problem | undefined {
  const [line = ''] = source.text.slice(from, from + LONGEST_KEY).split(/[\r\n]/, 1);
  const [, before = '', key, colon] = KEY_WITH_WRONG_COLON.exec(line) ?? [];
  // At the margin, Chinese words before a colon are more likely a stray line of prose.
  if (!key || !colon || (before === key && hasCjk(key) && lineAt(source.text, from).start === from)) return undefined;
  const location = { path: source.path, start: from + before.length, end: from + before.length + colon.length };
  return {
    message: colon.startsWith(':')
      ? t('The colon after {0} needs a space after it.', key)
      : t('{0} is followed by a full-width colon (：). Write an ordinary colon and a space.', key),
    location,
    fixes: [{ title: t('Write ": "'), safe: false, edits: [replace(location, ': ')] }],
  };
}

export function fullWidthPunctuation(source: SourceFile, line: Span): Problem | undefined {
  const text = source.text.slice(line.start, line.end);
  if (!/[[{"]/.test(text)) return undefined;
  const index = text.replace(/"[^"]*"/g, (quoted) => ' '.repeat(quoted.length)).search(/[，：｛｝［］“”„‘’]/);
  if (index === -1) return undefined;
  return {
    message: t(
      '{0} is full-width punctuation, which YAML and JSON read as text. Use the ordinary character.',
      text.charAt(index),
    ),
    location: { path: source.path, start: line.start + index, end: line.start + index + 1 },
  };
}
