// What a file holds, in a form in which two files with the same content are equal.
import { t } from '@vscode/l10n';
import { DOCUMENT_LIMITS } from '../limits';
import { getOrCreate } from '../memoize';

/** A cell, a paragraph or a line. */
export interface Passage {
  /** Such as `Sheet1!B2`. */
  place: string;
  text: string;
  /** All else about it, such as its style. */
  form?: string;
}

export interface Picture {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row. */
  pixels: Uint8Array;
}

export type Part =
  /** Cells are compared by address and lines in sequence. `isAside` marks text outside the body, such as a header. */
  | { kind: 'cells' | 'lines'; passages: Passage[]; isAside?: boolean }
  | { kind: 'markup'; text: string }
  | { kind: 'picture'; picture: Picture; isLossy?: boolean }
  /** A file within the file, not yet read. */
  | { kind: 'file'; bytes: Buffer }
  | { kind: 'bytes'; bytes: Buffer };

export interface Content {
  /** By name. The only part of a simple file has the empty name. */
  parts: Map<string, Part>;
  /** What `parts` leaves out, in words. */
  ignored?: string;
  /** All that was compressed in the file, whether or not it is among the parts. */
  unpacked?: Buffer[];
}

/** The file is damaged, or over a limit. The message says which. */
export class Unreadable extends Error {}

/** How much more may be unpacked from one file, with all the files inside it. */
export class Allowance {
  bytes: number = DOCUMENT_LIMITS.unpackedBytes;
  private entries: number = DOCUMENT_LIMITS.entries;

  take(bytes: number): void {
    this.bytes -= bytes;
    if (this.bytes < 0) throw new Unreadable(t('it unpacks to over {0} MB', DOCUMENT_LIMITS.unpackedBytes / 1e6));
  }

  takeEntry(bytes: number): void {
    if (--this.entries < 0) throw new Unreadable(t('it has over {0} entries', DOCUMENT_LIMITS.entries));
    this.take(bytes);
  }

  /** Takes what one of zlib's functions unpacks, and stops it at the limit. */
  unpack(inflate: (options: { maxOutputLength: number }) => Buffer): Buffer {
    try {
      const bytes = inflate({ maxOutputLength: this.bytes + 1 });
      this.take(bytes.length);
      return bytes;
    } catch (error) {
      if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') this.take(Infinity);
      throw error;
    }
  }
}

/** Numbers ids in the order of their first use, so that random ones are equal and what they link stays linked. */
export function numbering(): (id: string) => number {
  const numbers = new Map<string, number>();
  return (id) => getOrCreate(numbers, id, () => numbers.size + 1);
}
