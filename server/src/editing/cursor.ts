import { lineAt, type SourceFile, type Span } from '../base/source';
import type { Field } from '../base/yaml/field';
import { parseYaml } from '../base/yaml/parse';

// Half-typed YAML does not parse, or parses as something else. So the word at the cursor is swapped for a marker, the
// line is finished, and the parser says where the marker stands.

const MARKER = 'skillwright-cursor';
const WORD_BEFORE = /["']?[^\s:,[\]{}"'#]*$/;
const WORD_AFTER = /^[^\s:,[\]{}"'#]*/;
const LONGEST_WORD = 200;

interface Cursor {
  /** The word that is being typed, with its quotes. */
  word: Span;
  isQuoted: boolean;
  /** A colon already follows the word. */
  hasColon: boolean;
  /** The map of which it may be a key. */
  keyOf?: Field;
  /** The field of which it may be the value. After a list's dash it may be either. */
  valueOf?: Field;
}

export function cursorAt(source: SourceFile, span: Span, offset: number): Cursor {
  const { text } = source;
  const line = lineAt(text, offset);
  const word = wordAt(text, line, offset);
  const hasColon = /^[ \t]*:/.test(text.slice(word.end, line.end));
  const marked = (ending: string): Field | undefined => {
    const before = withKeysFinished(text.slice(span.start, word.start));
    const patched = `${before}"${MARKER}"${ending}${text.slice(word.end, span.end)}`;
    return parseYaml({ ...source, text: patched })
      .documents.flatMap((document) => document.descendants())
      .find(({ key, value }) => key === MARKER || value === MARKER);
  };

  const lead = text.slice(line.start, word.start);
  const mayBeKey = hasColon || /^[\s-]*$|[{,]\s*$/.test(lead);
  const asKey = mayBeKey ? marked(hasColon ? '' : ': ') : undefined;
  const asValue = hasColon ? undefined : marked('');
  return {
    word,
    isQuoted: /["']/.test(text.charAt(word.start)) && word.end > word.start,
    hasColon,
    keyOf: asKey?.key === MARKER && !isInBracketedList(asKey) ? asKey.parent : undefined,
    valueOf: asValue?.value === MARKER ? asValue : undefined,
  };
}

function wordAt(text: string, line: Span, offset: number): Span {
  const before = WORD_BEFORE.exec(text.slice(Math.max(line.start, offset - LONGEST_WORD), offset))?.[0] ?? '';
  const end = offset + (WORD_AFTER.exec(text.slice(offset, line.end))?.[0].length ?? 0);
  const isClosed = /^["']/.test(before) && text[end] === before[0];
  return { start: offset - before.length, end: isClosed ? end + 1 : end };
}

/** A key that was left without its colon would swallow the line below. */
function withKeysFinished(text: string): string {
  return text.replace(/^( *)([A-Za-z_$][\w-]*)(?=\r?\n\1(?:[\w$-]+:|$(?![^])))/gm, '$1$2:');
}

/** In `[a, b: ]` the marker becomes a map of its own, which the author did not write. */
function isInBracketedList({ parent }: Field): boolean {
  const list = parent?.parent;
  if (!parent || !Array.isArray(list?.value)) return false;
  const { text } = parent.source;
  return text[list.location.start] === '[' && text[parent.location.start] !== '{';
}
