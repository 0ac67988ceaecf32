import { watch, type FSWatcher } from 'node:fs';
import { t } from '@vscode/l10n';
import { dirname, join } from 'pathe';
import { isInside, type SourceFile } from '../text/source';
import { disk } from '../workspace/disk';
import type { Entry, FileSystem } from '../workspace/file-system';

/**
 * The disk, with a watch on each folder from just before it is first read. So no edit falls between reading and
 * watching, and ignored folders cost nothing, neither of which holds for a watcher that walks the tree by itself.
 */
export class WatchedFiles implements FileSystem {
  readonly kindOf = disk.kindOf;
  readonly realPath = disk.realPath;
  private readonly watchers = new Map<string, FSWatcher>();
  /** Listed folders and read files. Other changes in a watched folder, such as one above the workspace, are noise. */
  private readonly seen = new Set<string>();

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly warn: (message: string) => void,
  ) {}

  read(path: string): SourceFile | undefined {
    this.seen.add(path);
    this.watch(dirname(path));
    return disk.read(path);
  }

  list(folder: string): Entry[] {
    this.seen.add(folder);
    this.watch(folder);
    return disk.list(folder);
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
  }

  private watch(folder: string): void {
    if (this.watchers.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, (kind, name) => this.notice(kind, folder, name ?? ''));
      watcher.on('error', () => this.notice('rename', folder, ''));
      this.watchers.set(folder, watcher);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC' || code === 'EMFILE')
        this.warn(t('The system cannot watch any more folders ({0}), so some edits will need a restart.', code));
    }
  }

  private notice(kind: string, folder: string, name: string): void {
    const path = join(folder, name);
    if (!this.seen.has(folder) && !this.seen.has(path)) return;
    // A watch follows the folder that it began on, not a new one of the same name.
    if (kind === 'rename' && this.watchers.has(path)) this.forget(path);
    this.onChange(path);
  }

  private forget(gone: string): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isInside(folder, gone)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}
