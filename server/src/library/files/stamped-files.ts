import { statSync } from 'node:fs';
import type { SourceFile } from '../../base/source';
import { childOf } from '../../protocol/paths';
import { unlessFailing } from './disk';
import type { Entry, FileSystem } from './file-system';

/** Remembers how each path stood just before it was read, so that a change can be found without a file event. */
export class StampedFiles implements FileSystem {
  readonly isLocked: FileSystem['isLocked'];
  readonly kindOf: FileSystem['kindOf'];
  readonly realPath: FileSystem['realPath'];
  readonly hasRunBit: FileSystem['hasRunBit'];
  private readonly reads = new Map<string, string>();
  private readonly found = new Set<string>();
  private readonly listings = new Map<string, { stamp: string; names: Set<string> }>();

  constructor(private readonly files: FileSystem) {
    ({ isLocked: this.isLocked, kindOf: this.kindOf, realPath: this.realPath, hasRunBit: this.hasRunBit } = files);
  }

  // The first stamp stays until its change is reported, since what was built on that reading may still be in use.
  read(path: string): SourceFile | undefined {
    if (!this.reads.has(path)) this.reads.set(path, stampOf(path, 'file'));
    const source = this.files.read(path);
    if (source) this.found.add(path);
    return source;
  }

  list(folder: string): Entry[] {
    if (this.listings.has(folder)) return this.files.list(folder);
    const stamp = stampOf(folder, 'folder');
    const entries = this.files.list(folder);
    this.listings.set(folder, { stamp, names: new Set(entries.map(({ name }) => name)) });
    return entries;
  }

  /** The files that were edited, and the entries that came or went. Each change is reported once. */
  changesAmong(isRelevant: (path: string) => boolean): string[] {
    const changes: string[] = [];
    for (const [path, before] of this.reads) {
      const stamp = isRelevant(path) ? stampOf(path, 'file') : before;
      if (stamp === before) continue;
      this.reads.set(path, stamp);
      changes.push(path);
    }
    for (const [folder, before] of this.listings) {
      if (!isRelevant(folder) || stampOf(folder, 'folder') === before.stamp) continue;
      this.listings.delete(folder);
      const names = new Set(this.list(folder).map(({ name }) => name));
      for (const name of [...names, ...before.names])
        if (names.has(name) !== before.names.has(name)) changes.push(childOf(folder, name));
    }
    return changes;
  }

  /** Whether there was no such file at any reading, and there is none now. */
  isStillMissing(path: string): boolean {
    return !this.found.has(path) && this.reads.has(path) && stampOf(path, 'file') === '';
  }
}

/** Empty where there is nothing of that kind. The change time also moves when a tool restores the modification time. */
function stampOf(path: string, kind: 'file' | 'folder'): string {
  const stats = unlessFailing(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  if (stats?.isDirectory() !== (kind === 'folder')) return '';
  return [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
}
