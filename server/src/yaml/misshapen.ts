import { t } from '@vscode/l10n';
import { replace } from '../text/changes';
import type { Problem } from '../text/problem';
import { lineAt, type Location, type SourceFile, type Span } from '../text/source';

// Faults of a whole text, of which the parser would report only an echo.

export function misshapenText(source: SourceFile, span: Span): Problem | undefined {
  return carriageReturns(source, span) ?? codeFence(source, span);
}

/** For JSON Lines. */
export function misshapenLines(source: SourceFile): Problem | undefined {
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
  return {
    message: t('The lines of this file end in a lone carriage return (CR). Save it with LF or CRLF line endings.'),
    location: { path, start: span.start, end: span.start + written.indexOf('\r') },
    fixes: [
      {
        title: t('Use LF line endings'),
        safe: false,
        edits: [replace({ path, ...span }, written.replaceAll('\r', '\n'))],
      },
    ],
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
