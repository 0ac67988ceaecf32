// Compares two files by their content.
import { t } from '@vscode/l10n';
import { diffArrays } from 'diff';
import { digestOfBytes } from '../../base/digest';
import { Allowance, Unreadable, type Content, type Part, type Passage } from '../../base/documents/content';
import { formatOf, readContent } from '../../base/documents/read';
import { maskKnown } from '../../base/secrets';
import { preview } from '../../base/values';
import type { Difference } from '../../protocol/results';
import { difference, whereTheyPart } from '../match';

/** Beyond this many inserted and removed lines, lines are compared place by place. */
const MOST_EDITS = 1000;
const MOST_PICTURES = 3;
export const LONGEST_SIDE = 500;

export interface NamedBytes {
  name: string;
  bytes: Buffer;
}

interface FileComparison {
  differences: Difference[];
  /** What was not compared, in words. Empty for files that are the same byte for byte. */
  ignored: string[];
  /** The file that is damaged or over a limit, so that the one difference says nothing of content. */
  unreadable?: 'expected' | 'actual';
}

export interface FileOptions {
  /** What each difference's path starts with; the actual file's name if absent. */
  path?: string;
  /** The share of a picture's pixels that may differ by more than smoothing. With 0, none may differ at all. */
  within?: number;
  /** Masked before a text is cut short, since half of one could not be recognised. */
  secrets?: string[];
}

export async function fileDifferences(
  expected: NamedBytes,
  actual: NamedBytes,
  { path = actual.name, within, secrets = [] }: FileOptions = {},
): Promise<FileComparison> {
  const comparer = new Comparer(within, secrets);
  try {
    await comparer.compareFiles(expected.bytes, actual.bytes, path);
    return { differences: comparer.differences, ignored: [...comparer.ignored] };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const unreadable = comparer.reading;
    const message = t('{0} cannot be read: {1}.', { expected, actual }[unreadable].name, error.message);
    return { differences: [{ path, message }], ignored: [], unreadable };
  }
}

class Comparer {
  readonly differences: Difference[] = [];
  readonly ignored = new Set<string>();
  reading: 'expected' | 'actual' = 'actual';
  private readonly allowances = { expected: new Allowance(), actual: new Allowance() };

  constructor(
    private readonly within: number | undefined,
    private readonly secrets: string[],
  ) {}

  async compareFiles(expected: Buffer, actual: Buffer, path: string): Promise<void> {
    if (expected.equals(actual)) return;
    const [is, was] = [await this.read('actual', actual), await this.read('expected', expected)];
    const [oldKind, newKind] = [kindOf(expected), kindOf(actual)];
    if (oldKind !== newKind)
      return this.add(inside(path, t('format')), oldKind, newKind, t('{0}, now {1}.', oldKind, newKind));
    if (is.ignored) this.ignored.add(is.ignored);
    for (const name of new Set([...was.parts.keys(), ...is.parts.keys()])) {
      const [before, after] = [was.parts.get(name), is.parts.get(name)];
      if (before && after && before.kind === after.kind) await this.compareParts(before, after, path, name);
      else if (after) this.add(inside(path, name), before?.kind, name, t('It is new.'));
      else this.add(inside(path, name), name, undefined, t('It is gone.'));
    }
  }

  private read(side: 'expected' | 'actual', bytes: Buffer): Promise<Content> {
    this.reading = side;
    return readContent(bytes, this.allowances[side]);
  }

  private async compareParts<Same extends Part>(was: Same, is: Same, file: string, name: string): Promise<void> {
    const path = inside(file, name);
    if ('passages' in was && 'passages' in is) {
      const pairs = (was.kind === 'cells' ? pairedByPlace : pairedInOrder)(was.passages, is.passages);
      for (const [before, after] of pairs) this.comparePassages(before, after, file);
    } else if (was.kind === 'markup' && is.kind === 'markup') {
      if (was.text !== is.text) this.addChange(path, was.text, is.text);
    } else if (was.kind === 'picture' && is.kind === 'picture') {
      const { pictureChange, picturesOf } = await import('./pixels');
      const change = pictureChange(was.picture, is.picture, { within: this.within, isLossy: is.isLossy });
      if (change === 'slight') this.ignored.add(t('pixels within the tolerance'));
      if (typeof change === 'string') return;
      const isShown = this.differences.filter(({ pictures }) => pictures).length < MOST_PICTURES;
      const pictures = isShown ? picturesOf(was.picture, is.picture, change.marks) : undefined;
      const [before, after] = [was.picture, is.picture].map(({ pixels }) => shortDigestOf(pixels));
      this.differences.push({ ...difference(path, before, after, change.message), pictures });
    } else if (was.kind === 'file' && is.kind === 'file') {
      await this.compareFiles(was.bytes, is.bytes, path);
    } else if ('bytes' in was && 'bytes' in is && !was.bytes.equals(is.bytes)) {
      const message = t('Its bytes differ: {0} of them, now {1}.', was.bytes.length, is.bytes.length);
      this.add(path, shortDigestOf(was.bytes), shortDigestOf(is.bytes), message);
    }
  }

  private comparePassages(was: Passage | undefined, is: Passage | undefined, file: string): void {
    const path = inside(file, (is ?? was)?.place ?? '');
    if (was && is && was.text !== is.text) return this.addChange(path, was.text, is.text);
    if (was && is && was.form === is.form) return;
    const text = maskKnown((is ?? was)?.text ?? '', this.secrets).slice(0, LONGEST_SIDE);
    if (!was) this.add(path, undefined, text, t('New: {0}.', shown(text)));
    else if (!is) this.add(path, text, undefined, t('Gone; it was {0}.', shown(text)));
    else this.addChange(path, was.form ?? '', is.form ?? '', t('{0} has another style, type or link.', shown(text)));
  }

  private addChange(path: string, was: string, is: string, message?: string): void {
    const masked = maskKnown<[string, string]>([was, is], this.secrets);
    const [before, after] = whereTheyPart(...masked);
    const sides = masked.every(({ length }) => length <= LONGEST_SIDE) ? masked : [before, after];
    const [expected, actual] = sides.map((side) => side.slice(0, LONGEST_SIDE));
    this.add(path, expected, actual, message ?? t('{0}, now {1}.', shown(before), shown(after)));
  }

  private add(path: string, expected: unknown, actual: unknown, message: string): void {
    this.differences.push(difference(maskKnown(path, this.secrets), expected, actual, message));
  }
}

type Pair = [was: Passage | undefined, is: Passage | undefined];

function pairedByPlace(was: Passage[], is: Passage[]): Pair[] {
  const pairs = new Map(was.map((cell): [string, Pair] => [cell.place, [cell, undefined]]));
  for (const cell of is) pairs.set(cell.place, [pairs.get(cell.place)?.[0], cell]);
  return [...pairs.values()];
}

/** An inserted line is one difference, and does not put all that follow it out of step. */
function pairedInOrder(was: Passage[], is: Passage[]): Pair[] {
  const sideBySide = (old: Passage[], added: Passage[]): Pair[] =>
    Array.from({ length: Math.max(old.length, added.length) }, (_, index) => [old[index], added[index]]);
  const runs = diffArrays(was, is, { comparator: (a, b) => a.text === b.text, maxEditLength: MOST_EDITS });
  if (!runs) return sideBySide(was, is);
  let [oldAt, newAt] = [0, 0];
  return runs.flatMap(({ count, added, removed }, index) => {
    const next = runs[index + 1];
    if (added && runs[index - 1]?.removed) return [];
    const newCount = removed ? (next?.added ? next.count : 0) : count;
    return sideBySide(was.slice(oldAt, (oldAt += added ? 0 : count)), is.slice(newAt, (newAt += newCount)));
  });
}

function kindOf(bytes: Buffer): string {
  if (bytes.length === 0) return t('an empty file');
  const format = formatOf(bytes);
  if (format === 'text') return t('text');
  return format === 'bytes' ? t('binary data') : t('a {0} file', format);
}

const shown = (text: string): string => (/^-?[\d.]{1,30}$/.test(text) ? text : preview(text));
const inside = (path: string, place: string): string => (place ? `${path} ${place}` : path);
const shortDigestOf = (bytes: Uint8Array): string => `sha256:${digestOfBytes(bytes).slice(0, 12)}`;
