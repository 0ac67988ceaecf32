import { watch, type FSWatcher, type WatchEventType } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { isInside, join } from '../../../server/src/protocol/paths';
import { isByProduct } from './by-products';

/** The system's supply of watches is shared with the editor, and a build can make folders without end. */
const MOST_FOLDERS = 5000;

/**
 * Watches the folders that appear while the editor is open. On Linux its own watcher enters a new folder, but never
 * those that are already inside it, as after `cp -r`, `mkdir -p` or a branch switch (parcel-bundler/watcher#97).
 */
export class NewFolders {
  private readonly watchers = new Map<string, FSWatcher>();
  private isDisposed = false;

  constructor(private readonly onChange: (path: string, kind: WatchEventType) => void) {}

  /** Takes any path that has changed. A folder is reported once it is watched, so that no change falls in between. */
  async follow(path: string): Promise<void> {
    if (this.watchers.has(path)) this.forget(path);
    const stats = await lstat(path).catch(() => undefined);
    if (stats?.isDirectory() && (await this.enter(path))) this.onChange(path, 'rename');
  }

  dispose(): void {
    this.isDisposed = true;
    for (const watcher of this.watchers.values()) watcher.close();
  }

  private async enter(folder: string): Promise<boolean> {
    if (this.isDisposed || this.watchers.size >= MOST_FOLDERS || isByProduct(folder)) return false;
    try {
      this.watch(folder);
      const entries = await readdir(folder, { withFileTypes: true });
      for (const entry of entries) if (entry.isDirectory()) await this.enter(`${folder}/${entry.name}`);
      return true;
    } catch {
      // It is gone again, or the system has no watch to spare.
      return false;
    }
  }

  private watch(folder: string): void {
    const watcher = watch(folder, (kind, name) => {
      const path = join(folder, name ?? '');
      this.onChange(path, kind);
      if (kind === 'rename') void this.follow(path);
    }).on('error', () => this.forget(folder));
    this.watchers.get(folder)?.close();
    this.watchers.set(folder, watcher);
  }

  /** A watch stays with the folder that it began on, not with a new one of the same name. */
  private forget(gone: string): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isInside(folder, gone)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}
