import { groupedBy } from './groups';
import type { Location } from './source';

export interface TextEdit extends Location {
  text: string;
}

export interface FileCopy {
  from: string;
  to: string;
  /** The digest of the file at `to`, as it was read. Without it, no file is replaced. */
  replaces?: string;
}

/** One undoable change to the workspace, applied in the order of these fields. */
export interface Changes {
  /** Never replaces a file that exists. */
  creates?: { path: string; text: string }[];
  copies?: FileCopy[];
  edits?: TextEdit[];
  renames?: { from: string; to: string }[];
}

export function replace({ path, start, end }: Location, text: string): TextEdit {
  return { path, start, end, text };
}

export function insert(path: string, offset: number, text: string): TextEdit {
  return { path, start: offset, end: offset, text };
}

/** Keeps the first of the edits that start at one place. */
export function withoutRepeats(edits: readonly TextEdit[]): TextEdit[] {
  return groupedBy(edits, ({ start, path }) => `${start} ${path}`).map(([first]) => first);
}

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** An edit that is ready to apply, or a sentence that tells the author why there is none. */
export type Proposal = { changes: Changes } | Refusal;

export interface Refusal {
  refusal: string;
}
