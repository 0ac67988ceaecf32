import { t } from '@vscode/l10n';
import { insert } from '../base/changes';
import { memoize } from '../base/memoize';
import type { Fix } from '../base/problem';
import { lineAt, lineEndingOf, type SourceFile, type Span } from '../base/source';
import { readInstructions } from '../library/instructions';
import { blockAt } from '../library/markdown';
import type { Finding } from './rule';

/** After a quote or a backtick, it is text that mentions a comment. */
const DIRECTIVE =
  /(?<![`"'])(?:#|<!--)[ \t]*skillwright-disable(-next-line|-line)?(?![\w-])((?:[ \t,]+[a-z][a-z0-9]*(?:-[a-z0-9]+)*)*)/g;

interface Suppression extends Span {
  /** Empty for every rule. */
  rules: string[];
}

const suppressionsIn = memoize((source: SourceFile): Suppression[] => {
  const { text } = source;
  if (!text.includes('skillwright-disable')) return [];
  const page = source.path.endsWith('.md') ? readInstructions(source) : undefined;
  return Array.from(text.matchAll(DIRECTIVE))
    .filter(({ index }) => !page || blockAt(page, index)?.kind !== 'code')
    .map(({ index, 1: reach, 2: names = '' }) => {
      const rules = names.split(/[\s,]+/).filter(Boolean);
      if (!reach) return { rules, start: 0, end: text.length };
      return { rules, ...(reach === '-line' ? lineAt(text, index) : nextEntry(text, index)) };
    });
});

/** The next line that is no comment, with the deeper lines that continue it. */
function nextEntry(text: string, directive: number): Span {
  const entry = /.*\r?\n(?:[ \t]*(?:#|<!--) *skillwright-.*\r?\n)*( *).*(?:(?:\r?\n)+\1 +.*)*/y;
  entry.lastIndex = directive;
  return { start: directive, end: directive + (entry.exec(text)?.[0].length ?? 0) };
}

export function isSuppressed(source: SourceFile | undefined, rule: string, offset: number): boolean {
  if (!source) return false;
  return suppressionsIn(source).some(
    ({ rules, start, end }) => start <= offset && offset <= end && (rules.length === 0 || rules.includes(rule)),
  );
}

/** Undefined where the file has no place for a comment. */
export function suppressionFix(source: SourceFile, { rule }: Finding): Fix | undefined {
  const { path, text } = source;
  if (source.fault || !/\.(md|ya?ml)$/.test(path)) return undefined;
  const newLine = lineEndingOf(text);
  const page = path.endsWith('.md') ? readInstructions(source) : undefined;
  const directive = `skillwright-disable ${rule}`;
  // In front matter the comment costs no tokens, and the file still starts with `---`.
  const edit = page?.closing
    ? insert(path, page.closing.start, `# ${directive}${newLine}`)
    : page
      ? insert(path, text.length, `${newLine}<!-- ${directive} -->${newLine}`)
      : insert(path, 0, `# ${directive}${newLine}`);
  return { title: t('Turn off {0} for this file', rule), safe: false, edits: [edit] };
}
