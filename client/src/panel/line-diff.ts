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
      return lines.map((line, index): DiffLine => {
        const sign = line[0] as DiffLine['sign'];
        const number = sign === ' ' ? (next['-']++, next['+']++) : next[sign]++;
        return { sign, number, parts: partsOf(line.slice(1), partnerOf(lines, index)?.slice(1)) };
      });
    })
    .slice(0, MOST_LINES);
}

/** In a block of removed lines and then added ones, the first goes with the first, and so on. */
function partnerOf(lines: string[], index: number): string | undefined {
  const signAt = (at: number): string | undefined => lines[at]?.[0];
  let firstAdded = index;
  while (signAt(firstAdded) === '-') firstAdded++;
  while (signAt(firstAdded - 1) === '+' && signAt(index) === '+') firstAdded--;
  let removed = 0;
  while (signAt(firstAdded - removed - 1) === '-') removed++;
  if (signAt(index) === '-') return signAt(index + removed) === '+' ? lines[index + removed] : undefined;
  return signAt(index) === '+' && index - firstAdded < removed ? lines[index - removed] : undefined;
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
