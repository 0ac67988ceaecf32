import { countTokens } from '../base/measure';
import { isValues, toJson } from '../base/values';

type Entry = [key: string, value: unknown];

/** Less than this says nothing about a value. */
const FEWEST_TOKENS = 4;

export const tokensOf = (value: unknown): number => countTokens(toJson(value));

/** A value with no list longer than `rows`, whose JSON takes at most `tokens`. Rows are kept whole where they can be. */
export function shorten(value: unknown, rows: number, tokens: number): unknown {
  return fit(firstRows(value, rows), tokens);
}

function firstRows(value: unknown, rows: number): unknown {
  if (Array.isArray(value)) return value.slice(0, rows).map((item) => firstRows(item, rows));
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, firstRows(each, rows)]));
}

function fit(value: unknown, tokens: number): unknown {
  if (tokensOf(value) <= tokens) return value;
  if (typeof value === 'string') return fitText(value, tokens);
  if (isValues(value)) return Object.fromEntries(fitEntries(Object.entries(value), tokens - 1));
  if (!Array.isArray(value)) return null;
  const whole = leading(value, tokens - 1, (item) => tokensOf(item) + 1);
  return whole.length > 0 || tokens < FEWEST_TOKENS ? whole : [fit(value[0], tokens - 1)];
}

function fitText(text: string, tokens: number): string {
  for (let length = Math.min(text.length, tokens * 4); ; length = Math.floor(length * 0.9)) {
    const start = `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
    if (length <= 0 || tokensOf(start) <= tokens) return start;
  }
}

/** Small fields stay whole, so that a total survives the long list before it; large ones share what is left. */
function fitEntries(entries: Entry[], tokens: number): Entry[] {
  const keyTokens = (key: string): number => tokensOf(key) + 1;
  const sized = entries.map(([key, value]) => ({ key, value, size: tokensOf(value) }));
  const usefulSize = Math.max(FEWEST_TOKENS, tokens / 20);
  const kept = leading(sized, tokens, ({ key, size }) => keyTokens(key) + Math.min(size, usefulSize));
  let room = kept.reduce((left, { key }) => left - keyTokens(key), tokens);
  for (const [index, entry] of kept.toSorted((a, b) => a.size - b.size).entries()) {
    entry.value = fit(entry.value, Math.floor(room / (kept.length - index)));
    room -= tokensOf(entry.value);
  }
  return kept.map(({ key, value }) => [key, value]);
}

function leading<Item>(items: readonly Item[], room: number, sizeOf: (item: Item) => number): Item[] {
  const end = items.findIndex((item) => (room -= sizeOf(item)) < 0);
  return items.slice(0, end === -1 ? undefined : end);
}
