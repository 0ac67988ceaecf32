import type { SourceFile } from '../text/source';

export interface Entry {
  name: string;
  /** What a link points at decides this. */
  isFolder: boolean;
  isLink: boolean;
}

/** All that analysis may ask of the outside world. No method throws. */
export interface FileSystem {
  /** Undefined if there is no such file. */
  read(path: string): SourceFile | undefined;
  /** Sorted by name; empty if there is no such folder. */
  list(folder: string): Entry[];
  /** Whether permissions hide what a folder holds. */
  isLocked(folder: string): boolean;
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** With links resolved; the path itself if it does not exist. */
  realPath(path: string): string;
}
