import type { TextEdit } from '../../base/changes';
import type { SourceFile } from '../../base/source';
import { contentOf, pythonOf, spanOf } from '../bundle/python';
import type { Token } from '../bundle/python-syntax';

/** Fixes are written for YAML. One that only changes the words of a string, or a whole string, suits Python too. */
export function suitsPython(source: SourceFile, { start, end, text }: TextEdit): boolean {
  const stringsIn = (tokens: Token[]): Token[] =>
    tokens.flatMap((token) => (token.kind === 'string' ? token : stringsIn(token.items?.flat() ?? [])));
  const statement = pythonOf(source).statements.findLast(({ tokens }) => spanOf(tokens).start <= start);
  const strings = stringsIn(statement?.tokens ?? []);
  if (/^"(?:[^"\\\n]|\\.)*"$/.test(text))
    return strings.some((each) => each.start === start) && strings.some((each) => each.end === end);
  return !/["'\\\n{}]/.test(text) && strings.map(contentOf).some((each) => each.start <= start && end <= each.end);
}
