import { createContext, Script } from 'node:vm';
import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from './limits';
import { lazy } from './memoize';

/** A text as a regular expression that matches it. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The same, with any white space between its words. */
export function escapedPhrase(phrase: string): string {
  return phrase.trim().split(/\s+/).map(escaped).join('\\s+');
}

/** One expression that matches wherever any of these does. */
export function union(patterns: readonly RegExp[], flags: string): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}

export class PatternTimeout extends Error {}

interface Pattern {
  test(text: string): boolean;
  toString(): string;
}

/** A few milliseconds. A match that cannot take longer needs no watchdog, which is a new thread each time. */
const HARMLESS_STEPS = 1e7;

const sandbox = lazy(() => ({ context: createContext({}), script: new Script('expression.test(text)') }));

/**
 * An author's regular expression. Throws a SyntaxError if it is malformed; `test` throws a PatternTimeout where it
 * would backtrack for ever.
 */
export function authorPattern(source: string): Pattern {
  // Unicode mode refuses harmless escapes such as `\-`, so it is on only for the patterns that need it.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source) ? 'u' : '';
  // A pattern in a YAML file has nowhere else to put its flags.
  const [inline = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const expression = new RegExp(source.slice(inline.length), unicode + flags);
  let timedOut = false;
  const test = (text: string): boolean => {
    try {
      if (mostSteps(source, text.length) <= HARMLESS_STEPS) return expression.test(text);
      const { context, script } = sandbox();
      Object.assign(context, { expression, text });
      if (!timedOut) return script.runInContext(context, { timeout: INPUT_LIMITS.patternMilliseconds }) === true;
    } catch {
      timedOut = true;
    }
    throw new PatternTimeout(t('The pattern {0} takes too long to match. Remove the repeat inside a repeat.', source));
  };
  return { test, toString: () => String(expression) };
}

/** An upper bound: each start and each repeat may try every length, and each choice both ways. */
function mostSteps(source: string, length: number): number {
  // A repeated group or a back reference has no such bound.
  if (/\)[*+{]|\\[1-9k]/.test(source)) return Infinity;
  const count = (marks: RegExp): number => source.match(marks)?.length ?? 0;
  return (source.length + length) * (length + 1) ** (1 + count(/[*+,]/g)) * 2 ** count(/[|?]/g);
}
