import { t } from '@vscode/l10n';
import { excerpt } from '../values';
import { Unreadable, type Part } from './content';
import { formatOf, readContent } from './read';

const MOST = { sections: 8, lines: 40, columns: 8, characters: 120 };

/** A short text that shows what a file holds; undefined for a picture, or bytes of an unknown kind. */
export async function previewOf(name: string, bytes: Buffer): Promise<string | undefined> {
  if (['PNG', 'JPEG', 'GIF', 'bytes'].includes(formatOf(bytes))) return undefined;
  try {
    const parts = [...(await readContent(bytes)).parts];
    const readable = parts.filter(([, part]) => 'passages' in part && !part.isAside);
    const names = parts.map(([entry]) => entry);
    if (readable.length === 0) return firstOf(names, MOST.lines).join('\n') || undefined;
    const linesEach = Math.floor(MOST.lines / Math.min(readable.length, MOST.sections));
    const sections = readable.map(([title, part]) => {
      const lines = firstOf(linesOf(part), linesEach).map((line) => excerpt(line, MOST.characters));
      return (title ? [`[${title}]`, ...lines] : lines).join('\n');
    });
    return firstOf(sections, MOST.sections).join('\n\n');
  } catch (error) {
    if (error instanceof Unreadable) return t('{0} cannot be read: {1}.', name, error.message);
    throw error;
  }
}

function linesOf(part: Part): string[] {
  const passages = 'passages' in part ? part.passages.filter(({ text }) => text.trim()) : [];
  if (part.kind !== 'cells') return passages.map(({ text }) => text);
  const rows: string[][] = [];
  for (const { place, text } of passages) (rows[Number(/\d+$/.exec(place))] ??= []).push(text);
  return Object.values(rows).map((cells) => firstOf(cells, MOST.columns).join(' | '));
}

function firstOf(items: string[], count: number): string[] {
  return items.length > count ? [...items.slice(0, count), '…'] : items;
}
