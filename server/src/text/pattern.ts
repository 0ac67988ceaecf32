import { createContext, Script } from 'node:vm';
import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from './limits';
import { lazy } from './memoize';

export class PatternTimeout extends Error {}

export interface Pattern {
  test(text: string): boolean;
  toString(): string;
}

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
    const { context, script } = sandbox();
    try {
      Object.assign(context, { expression, text });
      if (!timedOut) return script.runInContext(context, { timeout: INPUT_LIMITS.patternMilliseconds }) === true;
    } catch {
      timedOut = true;
    }
    throw new PatternTimeout(t('The pattern {0} takes too long to match. Remove the repeat inside a repeat.', source));
  };
  return { test, toString: () => String(expression) };
}
