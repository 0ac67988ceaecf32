import { structuredPatch } from 'diff';
import type { Difference } from '../../../server/src/protocol/results';
import type { DiffLine } from './api';

const SHORT_TEXT = 60;
const CONTEXT_LINES = 2;
const CONTEXT_CHARACTERS = 40;
const MOST_LINES = 200;
/** Past this the texts have little in common, and the search would be slow. */
const MOST_EDITS = 1000;

/** The lines in which two long texts differ, among their neighbours. Undefined for any other difference. */
export function lineDiffOf({ expected, actual }: Difference): DiffLine[] | undefined {
  if (!expected?.startsWith('"') || !actual?.startsWith('"')) return undefined;
  const [before, after] = [JSON.parse(expected), JSON.parse(actual)] as [string, string];
  if ([before, after].every((text) => text.length <= SHORT_TEXT && !text.includes('\n'))) return undefined;
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const hunks = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', options)?.hunks;
  return hunks
    ?.flatMap(({ oldStart, newStart, lines }) => {
      const next = { '-': oldStart, '+': newStart };
      const partners = partnersIn(lines);
      return lines.map((line, index): DiffLine => {
        const sign = line[0] as DiffLine['sign'];
        const number = sign === ' ' ? (next['-']++, next['+']++) : next[sign]++;
        return { sign, number, parts: partsOf(line.slice(1), partners[index]?.slice(1)) };
      });
    })
    .slice(0, MOST_LINES);
}

/** In a block of removed lines and then added ones, the first goes with the first, and so on. */
function partnersIn(lines: string[]): (string | undefined)[] {
  const partners: (string | undefined)[] = [];
  const signs = lines.map(([sign]) => sign).join('');
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let at = index; at < index + Math.min(removed.length, added.length); at++) {
      partners[at] = lines[at + removed.length];
      partners[at + removed.length] = lines[at];
    }
  }
  return partners;
}

function partsOf(line: string, partner: string | undefined): DiffLine['parts'] {
  if (partner === undefined) return ['', '', line];
  const [own, other] = [[...line], [...partner]];
  const shortest = Math.min(own.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && own[start] === other[start]) start++;
  while (end < shortest - start && own.at(-end - 1) === other.at(-end - 1)) end++;
  const [head, tail] = [own.slice(0, start), own.slice(own.length - end)];
  return [
    (start > CONTEXT_CHARACTERS ? '…' : '') + head.slice(-CONTEXT_CHARACTERS).join(''),
    own.slice(start, own.length - end).join(''),
    tail.slice(0, CONTEXT_CHARACTERS).join('') + (end > CONTEXT_CHARACTERS ? '…' : ''),
  ];
}
