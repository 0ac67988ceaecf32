import { t } from '@vscode/l10n';
import { isMap, isScalar, visit, type Document, type YAMLError } from 'yaml';
import { replace } from '../text/changes';
import type { Problem } from '../text/problem';
import { lineAt, type Location, type SourceFile, type Span } from '../text/source';
import type { Field } from './field';

const INVISIBLE_INDENT = /^ *[\u3000\u00a0][\u3000\u00a0 ]*(?=- |"?[\w$-]+"?:\s)/gm;
const KEY_WITH_WRONG_COLON = /^(\s*(?:- +)?"?([A-Za-z_$][\w-]*)"?)(： ?|:[\u3000\u00a0]|:(?=[^\s/\\]))/;

/** Words the parser's error for an author, and points at its cause. */
export function explainError(source: SourceFile, error: YAMLError, offset: number, within: Span): Problem {
  const line = lineAt(source.text, offset);
  const text = source.text.slice(line.start, line.end);
  const at = (start: number, end: number): Location => ({ path: source.path, start, end });
  const wholeLine = at(line.start + text.length - text.trimStart().length, line.end);
  const token = at(Math.min(offset, line.end), Math.min(within.start + error.pos[1], line.end));
  const location = token.end > token.start ? token : wholeLine;

  if (error.code === 'TAB_AS_INDENT' || (/^ *\t/.test(text) && !/\.jsonl?$/.test(source.path))) {
    return tabIndent(source, within, at(line.start, wholeLine.start));
  }
  if (error.code === 'DUPLICATE_KEY') {
    const key = /^(?:"[^"]*"|[^:]+)/.exec(source.text.slice(offset, line.end))?.[0] ?? '';
    return { message: t('{0} is written twice here. Keep one.', key), location: at(offset, offset + key.length) };
  }
  return (
    (/IMPLICIT_KEY|MISSING_CHAR|UNEXPECTED/.test(error.code) && !isJsonLike(text)
      ? wrongColon(source, line.start)
      : undefined) ??
    fullWidthPunctuation(source, line) ?? { message: describe(error), location }
  );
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

function tabIndent(source: SourceFile, within: Span, location: Location): Problem {
  const edits = Array.from(
    source.text.slice(within.start, within.end).matchAll(/^ *\t[ \t]*/gm),
    ({ index, 0: indent }) => {
      const start = within.start + index;
      return replace({ path: source.path, start, end: start + indent.length }, indent.replaceAll('\t', '  '));
    },
  );
  return {
    message: t('This line is indented with a tab, which YAML does not allow. Use spaces.'),
    location,
    fixes: [{ title: t('Indent with spaces'), safe: false, edits }],
  };
}

/** YAML takes these spaces for part of a key, so the line silently lands at another level. */
export function invisibleIndent(source: SourceFile, within: Span, documents: readonly Document[]): Problem | undefined {
  for (const { index, 0: indent } of source.text.slice(within.start, within.end).matchAll(INVISIBLE_INDENT)) {
    if (documents.some((document) => isInsideText(document, index))) continue;
    const start = within.start + index;
    return {
      message: t('This line is indented with full-width or no-break spaces. Use ordinary spaces.'),
      location: { path: source.path, start, end: start + indent.length },
    };
  }
  return undefined;
}

function isInsideText(document: Document, offset: number): boolean {
  let isInside = false;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' && range && range[0] < offset && offset < range[1]) isInside = true;
    },
  });
  return isInside;
}

/** A key followed by a full-width colon, or by a colon with no space. */
function wrongColon(source: SourceFile, from: number): Problem | undefined {
  const [, before = '', key, colon] =
    KEY_WITH_WRONG_COLON.exec(source.text.slice(from, lineAt(source.text, from).end)) ?? [];
  if (!key || !colon) return undefined;
  const location = { path: source.path, start: from + before.length, end: from + before.length + colon.length };
  return {
    message: colon.startsWith(':')
      ? t('The colon after {0} needs a space after it.', key)
      : t('{0} is followed by a full-width colon (：). Write an ordinary colon and a space.', key),
    location,
    fixes: [{ title: t('Write ": "'), safe: false, edits: [replace(location, ': ')] }],
  };
}

function fullWidthPunctuation(source: SourceFile, line: Span): Problem | undefined {
  const text = source.text.slice(line.start, line.end);
  if (!/[[{"]/.test(text)) return undefined;
  const index = text.replace(/"[^"]*"/g, (quoted) => ' '.repeat(quoted.length)).search(/[，：｛｝［］“”]/);
  if (index === -1) return undefined;
  return {
    message: t(
      '{0} is full-width punctuation, which YAML and JSON read as text. Use the ordinary character.',
      text.charAt(index),
    ),
    location: { path: source.path, start: line.start + index, end: line.start + index + 1 },
  };
}

/** With a wrong colon, YAML can accept a key and its value as one piece of text, or as a key with no value. */
export function misreadKey(field: Field, depth = 0): Problem | undefined {
  const { node, keyNode, parent, source } = field;
  const shouldBeMap = depth === 0 || (depth === 1 && typeof field.key === 'number');
  const isLoneKey = isMap(parent?.node) && parent.node.flow && field.value === null;
  const suspect = isLoneKey ? keyNode : shouldBeMap ? node : undefined;
  if (isScalar(suspect) && suspect.type === 'PLAIN') return wrongColon(source, suspect.range?.[0] ?? 0);
  if (!node || (depth > 0 && !source.text.slice(node.range?.[0], node.range?.[1]).includes('{'))) return undefined;
  if (typeof field.value !== 'object') return undefined;
  for (const child of field.children()) {
    const problem = misreadKey(child, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}
