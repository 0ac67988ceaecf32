import { t } from '@vscode/l10n';
import { quoteAs, type Problem } from '../problem';
import { lineAt, type SourceFile } from '../source';
import { unwrapped } from '../values';

export interface UnquotedValue {
  text: string;
  /** `colon` is ": " inside plain text, which most hosts repair. `symbol` is a first character that YAML reserves. */
  cause: 'colon' | 'symbol';
}

const KEY_AND_VALUE = /^( *(?:- +)?)([\w$-]+): +(?=\S)/;
const KEY_LINE = /^\s*(?:- +)?[\w$-]+:(?:\s|$)/;
const COLON = /:(?:\s|$)/;
const RESERVED_START = /^(?:[@`%]|\*.*\s|\[[^\]]*\] *[^\s#,\]]|"[^"\\]*" *[^\s#,]|'[^']*' *[^\s#,'])/;

/** The value behind a syntax error, if all that it lacks is quotes. */
export function findUnquotedValue(
  source: SourceFile,
  errorOffset: number,
  limit: number,
): (Problem & { unquoted: UnquotedValue }) | undefined {
  const line = lineAt(source.text, errorOffset);
  const [prefix, indent = '', key = ''] = KEY_AND_VALUE.exec(source.text.slice(line.start, line.end)) ?? [];
  if (!prefix) return undefined;

  const start = line.start + prefix.length;
  const written = writtenValue(source.text.slice(start, limit), indent.length);
  const cause = causeOf(written);
  if (!cause) return undefined;

  // A comment after the value stays a comment, as it is for YAML.
  const kept = written.replace(/\s+#[^\n]*$/, '');
  const text = unwrapped(kept);
  const location = { path: source.path, start, end: start + kept.length };
  const isPlainText = cause === 'colon' && !/\s#|\n\s*\n|^[\w-]+: +\S+$/.test(written);
  const message =
    cause === 'colon'
      ? t('The value of {0} contains ": ", which YAML reads as the start of another key. Put the value in quotes.', key)
      : t(
          'The value of {0} starts with {1}, which has a meaning in YAML. Put the whole value in quotes.',
          key,
          text.charAt(0),
        );
  return { message, location, fixes: [quoteAs(location, text, { safe: isPlainText })], unquoted: { text, cause } };
}

/** The first line, and the deeper lines that continue it. */
function writtenValue(rest: string, keyIndent: number): string {
  const continued = new RegExp(`^.*(?:(?:\\r?\\n)+ {${keyIndent + 1},}\\S.*)*`);
  return continued.exec(rest)?.[0].trimEnd() ?? '';
}

function causeOf(written: string): UnquotedValue['cause'] | undefined {
  const [first = '', ...continued] = written.split('\n');
  if (RESERVED_START.test(first)) return 'symbol';
  if (/^["'[{|>&!*#]/.test(first)) return undefined;
  if (COLON.test(first.replace(/\s#.*/, ''))) return 'colon';
  // A deeper line that starts like a key is more likely indented by mistake.
  return continued.some((line) => COLON.test(line)) && !continued.some((line) => KEY_LINE.test(line))
    ? 'colon'
    : undefined;
}
