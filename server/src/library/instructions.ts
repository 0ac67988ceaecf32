import { t } from '@vscode/l10n';
import { memoize } from '../base/memoize';
import { lineAt, type Location, type SourceFile, type Span } from '../base/source';
import { brokenFile, parseYaml, type YamlFile } from '../base/yaml/parse';

/** A SKILL.md. */
export interface Instructions {
  source: SourceFile;
  /** Read even where a strict host would miss it: after blank lines or a comment, or with spaces after `---`. */
  frontMatter?: YamlFile;
  /** The opening `---` line, with any spaces after it. */
  opening?: Span;
  /** The closing `---` line. */
  closing?: Span;
  bodyStart: number;
  body: string;
}

const OPENING = /^((?:\s|<!--(?:(?!-->)[^])*-->)*?)^(---[ \t]*)(?:\r*\n|$)/my;
const CLOSING = /^---[ \t]*(?=\r?$)/m;
/** A key after any comments, or the start of one that is still being typed. */
const FIRST_KEY = /^\s*(?:#.*\r?\n\s*)*[\w"'-]+ ?[:：]|^[\w-]*\s*$/;

export const readInstructions = memoize((source: SourceFile): Instructions => {
  const { text } = source;
  const opened = source.fault ? null : new RegExp(OPENING).exec(text);
  if (!opened) return { source, bodyStart: 0, body: source.fault ? '' : text };

  const [whole, before = '', dashes = ''] = opened;
  const opening = { start: before.length, end: before.length + dashes.length };
  const start = whole.length;
  const closed = CLOSING.exec(text.slice(start));
  if (!closed) {
    // With no key after it, `---` is only a horizontal rule.
    if (!FIRST_KEY.test(text.slice(start, start + 500))) return { source, bodyStart: 0, body: text };
    const message = t('The front matter is never closed. Add a line of --- after its last field.');
    const frontMatter = brokenFile(source, { message, location: { path: source.path, ...opening } });
    return { source, frontMatter, opening, bodyStart: start, body: text.slice(start) };
  }

  const closing = { start: start + closed.index, end: start + closed.index + closed[0].length };
  const lineEnd = /^\r*\n/.exec(text.slice(closing.end, closing.end + 3))?.[0] ?? '\r';
  const bodyStart = Math.min(closing.end + lineEnd.length, text.length);
  const frontMatter = parseYaml(source, { start, end: closing.start });
  return { source, frontMatter, opening, closing, bodyStart, body: text.slice(bodyStart) };
});

export function firstLineOfBody({ source: { path, text }, body, bodyStart }: Instructions): Location {
  return { path, ...lineAt(text, bodyStart + Math.max(body.search(/\S/), 0)) };
}
