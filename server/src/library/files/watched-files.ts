import { watch, type FSWatcher } from 'node:fs';
import { t } from '@vscode/l10n';
import type { SourceFile } from '../../base/source';
import { dirname, isInside, join, resolve } from '../../protocol/paths';
import { disk, linkTarget } from './disk';
import type { Entry, FileSystem } from './file-system';

/**
 * The disk, with a watch on each path from just before it is first read. So no edit falls between reading and watching,
 * ignored folders cost nothing, and an edit is reported at once. Watchers such as chokidar walk the tree by themselves and
 * hold events back, so a call could run on a manifest from before it gained `side_effects`.
 */
export class WatchedFiles implements FileSystem {
  readonly isLocked = disk.isLocked;
  readonly kindOf = disk.kindOf;
  readonly realPath = disk.realPath;
  readonly hasRunBit = disk.hasRunBit;
  /** A folder that could not be watched has an empty entry, until it is created or replaced. */
  private readonly watchers = new Map<string, FSWatcher | undefined>();
  /** Every entry of these matters. In other watched folders, such as one above the workspace, only tracked ones do. */
  private readonly listed = new Set<string>();
  private readonly tracked = new Set<string>();
  private readonly linkTargets = new Map<string, string>();
  private isClosed = false;

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly warn: (message: string) => void,
  ) {}

  read(path: string): SourceFile | undefined {
    this.track(path);
    return disk.read(path);
  }

  list(folder: string): Entry[] {
    this.listed.add(folder);
    this.watch(folder);
    const entries = disk.list(folder);
    for (const { name, isLink } of entries) if (isLink) this.track(join(folder, name));
    return entries;
  }

  /** Watches a path, the folders above it and, if it is a link, where it leads. */
  track(path: string): void {
    if (this.tracked.has(path)) return;
    this.tracked.add(path);
    this.watch(dirname(path));
    const target = linkTarget(path);
    if (target === undefined) return;
    const absolute = resolve(disk.realPath(dirname(path)), target);
    this.linkTargets.set(path, absolute);
    this.track(absolute);
  }

  close(): void {
    this.isClosed = true;
    for (const watcher of this.watchers.values()) watcher?.close();
  }

  private watch(folder: string): void {
    if (this.isClosed || this.watchers.has(folder)) return;
    this.watchers.set(folder, undefined);
    this.track(folder);
    try {
      const watcher = watch(folder, (kind, name) => this.notice(kind, join(folder, name ?? '')));
      watcher.on('error', () => this.notice('rename', folder));
      this.watchers.set(folder, watcher);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC' || code === 'EMFILE')
        this.warn(t('The system cannot watch any more folders ({0}), so some edits will need a restart.', code));
    }
  }

  private notice(kind: string, path: string): void {
    if (!this.tracked.has(path) && !this.listed.has(dirname(path))) return;
    // Windows says that a folder has changed whenever something in it has.
    if (kind === 'change' && this.watchers.has(path)) return;
    const changed = new Set([path]);
    for (const each of changed) {
      for (const [link, target] of this.linkTargets) if (isInside(target, each)) changed.add(link);
    }
    const wasTracked = [...changed].filter((each) => this.tracked.has(each));
    for (const each of wasTracked) this.forget(each);
    for (const each of wasTracked) this.track(each);
    for (const each of changed) this.onChange(each);
  }

  /** A watch follows the folder that it began on, not a new one of the same name. */
  private forget(gone: string): void {
    const paths = this.watchers.has(gone) ? [...this.tracked].filter((path) => isInside(path, gone)) : [gone];
    for (const path of paths) {
      this.watchers.get(path)?.close();
      for (const known of [this.watchers, this.listed, this.tracked, this.linkTargets]) known.delete(path);
    }
  }
}
