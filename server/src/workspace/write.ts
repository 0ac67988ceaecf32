import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from '../protocol/paths';
import { applyEdits, type Changes } from '../text/changes';
import { disk } from './disk';

/** Applies changes on disk, for the command line. In an editor they become a workspace edit. */
export function writeChanges({ creates = [], edits = [], renames = [] }: Changes): void {
  for (const { path, text } of creates) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
  }
  // All are read before any is written, since two paths may be links to one file.
  const edited = [...new Set(edits.map((edit) => edit.path))].map((path) => {
    const source = disk.read(path);
    if (!source || source.fault) throw new Error(`${path}: ${source?.fault ?? 'ENOENT'}`);
    const own = edits.filter((edit) => edit.path === path);
    return { path, text: (source.hasByteOrderMark ? '\ufeff' : '') + applyEdits(source.text, own) };
  });
  for (const { path, text } of edited) writeFileSync(path, text);
  for (const { from, to } of renames) renameSync(from, to);
}
