// Other tools' checks as ours. Each function gives undefined for a check with no exact equivalent, or for undefined.
import { authorPattern, escaped } from '../../base/patterns';
import { normalize } from '../../protocol/paths';
import type { Check } from '../eval-case';
import { leavesFolder } from '../scratch';

export type CheckBody = Check extends infer Each ? (Each extends Check ? Omit<Each, 'text'> : never) : never;
export type Matcher = Record<string, unknown>;

const INLINE_FLAGS = /^\(\?([ims]+)\)/;
/** Syntax of .NET and Go that JavaScript accepts too, with another meaning. */
const NOT_JAVASCRIPT = /\\[AzZGQEae]|\\[pP][^{]|\\x\{|\[:\^?\w+:\]|\[\^?\]|\[[^\]]*-\[/;
const SHELL_TOOLS = /^(bash|powershell|pwsh|shell)$/i;

export const ANY_COMMAND: Matcher = { $type: 'string' };
export const ANY_ANSWER: CheckBody = { kind: 'answer', expected: { $regex: '\\S' } };

export function containing(text: string | undefined, { ignoresCase = false } = {}): Matcher | undefined {
  if (!text) return undefined;
  return ignoresCase ? { $regex: `(?i)${escaped(text)}` } : { $contains: text };
}

/** For a JavaScript pattern. */
export function matching(pattern: string | undefined, flags = ''): Matcher | undefined {
  if (!pattern) return undefined;
  const [inline = '', inlineFlags = ''] = INLINE_FLAGS.exec(pattern) ?? [];
  // `g` and `d` do not change whether a pattern matches.
  const wanted = [...new Set(flags + inlineFlags)].filter((flag) => !'gd'.includes(flag));
  const leading = wanted.filter((flag) => 'ims'.includes(flag)).join('');
  const $regex = (leading && `(?${leading})`) + pattern.slice(inline.length);
  try {
    const given = String(authorPattern($regex)).split('/').at(-1) ?? '';
    return wanted.every((flag) => given.includes(flag)) ? { $regex } : undefined;
  } catch {
    return undefined;
  }
}

/** For a pattern of .NET or Go. */
export function matchingForeign(pattern: string | undefined, flags = ''): Matcher | undefined {
  return NOT_JAVASCRIPT.test(pattern?.replaceAll(/\\[\\[\]]/g, '_') ?? '') ? undefined : matching(pattern, flags);
}

export function negated(matcher: Matcher | undefined, isNegated = true): Matcher | undefined {
  return matcher && isNegated ? { $not: matcher } : matcher;
}

export function joined(operator: '$all' | '$any', matchers: (Matcher | undefined)[]): Matcher | undefined {
  if (matchers.includes(undefined)) return undefined;
  return matchers.length > 1 ? { [operator]: matchers } : matchers[0];
}

export function ofAnswer(expected: Matcher | undefined): CheckBody | undefined {
  return expected && { kind: 'answer', expected };
}

export function ofFile(name: string | undefined, expected: Matcher | undefined): CheckBody | undefined {
  const path = name && normalize(name);
  if (!path || leavesFolder(path)) return undefined;
  return expected && { kind: 'output', path, expected };
}

/** Of one file that a glob covers, or else of every such file. */
export function ofGlob(
  glob: string | undefined,
  expected: Matcher | undefined,
  { ofEveryFile = false, ignoresCase = false } = {},
): CheckBody | undefined {
  if (!expected || !glob || !ofFile(glob, expected) || /^!|[()\\\n]|\{[^,}]*[{}]/.test(glob)) return undefined;
  const globs = withoutBraces(normalize(glob)).map((each) => (ignoresCase ? inAnyCase(each) : each));
  // In .gitignore syntax a pattern floats unless it starts with a slash, and takes in all of a folder that it matches.
  const path = [...globs.map((each) => `/${each}`), '!*/'].join('\n');
  return { kind: 'output', path, isPattern: true, expected, ...(ofEveryFile && { ofEveryFile }) };
}

function withoutBraces(glob: string): string[] {
  const [braces, choices = ''] = /\{([^{}]*)\}/.exec(glob) ?? [];
  return braces ? choices.split(',').flatMap((choice) => withoutBraces(glob.replace(braces, () => choice))) : [glob];
}

function inAnyCase(glob: string): string {
  return glob.replace(/\[[^\]]*\]|[a-z]/gi, (part) =>
    part.length > 1 ? part : `[${part.toLowerCase()}${part.toUpperCase()}]`,
  );
}

/**
 * That a tool of GitHub Copilot was called, or was not. Only the shell is known by the same mark in every agent: a
 * check that `edit` was not called would pass wherever that tool has another name.
 */
export function ofTool(name: string | undefined, isUsed: boolean, command: Matcher | undefined): CheckBody | undefined {
  const names = name?.replace(/^(\(\?i\))?\^?(\((\?:)?)?|\)?\$?$/g, '').split('|');
  const isShell = (each: string): boolean => SHELL_TOOLS.test(each);
  // Only a shell has a command to match, whatever else the list calls it.
  if (!command || !(command === ANY_COMMAND ? names?.every(isShell) : names?.some(isShell))) return undefined;
  return { kind: 'commands', expected: negated({ $contains: command }, !isUsed) };
}

export function atMostCalls(max: unknown): CheckBody | undefined {
  return typeof max === 'number' ? { kind: 'tool-count', min: 0, max } : undefined;
}
