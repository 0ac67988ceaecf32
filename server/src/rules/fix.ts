import type { TextEdit } from '../text/changes';
import type { Finding } from './rule';

/** The edits of all safe fixes that can be applied together. One that clashes waits for the next round. */
export function safeEdits(findings: readonly Finding[]): TextEdit[] {
  const chosen = new Map<string, TextEdit[]>();
  const clashes = ({ path, start, end }: TextEdit): boolean =>
    chosen.get(path)?.some((other) => start <= other.end && other.start <= end) ?? false;
  for (const { fixes = [] } of findings) {
    const edits = fixes.find((fix) => fix.safe)?.edits ?? [];
    if (edits.some(clashes)) continue;
    for (const edit of edits) if (!chosen.get(edit.path)?.push(edit)) chosen.set(edit.path, [edit]);
  }
  return [...chosen.values()].flat();
}
