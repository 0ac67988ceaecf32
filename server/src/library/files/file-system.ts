import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../../base/limits';
import { getOrCreate, memoize, memoizeByText } from '../../base/memoize';
import type { SourceFile } from '../../base/source';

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
  /** Undefined where it cannot be told. */
  hasRunBit(path: string): boolean | undefined;
}

/** Enough of an oversized file to tell what kind of file it is. */
export const HEAD_LENGTH = 8192;

export function toSourceFile(path: string, content: string, bytes = Buffer.byteLength(content)): SourceFile {
  const hasByteOrderMark = content.startsWith('\ufeff');
  const text = hasByteOrderMark ? content.slice(1) : content;
  if (bytes <= INPUT_LIMITS.fileBytes) return { path, text, hasByteOrderMark };
  const fault = t('This file is over {0} MB, the most that Skillwright reads. Split it.', INPUT_LIMITS.fileBytes / 1e6);
  return { path, text: text.slice(0, HEAD_LENGTH), hasByteOrderMark, fault };
}

const nothing: FileSystem = {
  read: () => undefined,
  list: () => [],
  isLocked: () => false,
  kindOf: () => undefined,
  realPath: (path) => path,
  hasRunBit: () => undefined,
};

/** Texts held in memory, such as unsaved buffers, over another file system. It follows changes to `texts`. */
export function inMemory(texts: ReadonlyMap<string, string>, beneath: FileSystem = nothing): FileSystem {
  const entriesIn = (folder: string): Entry[] => {
    const prefix = folder.endsWith('/') ? folder : `${folder}/`;
    return [...texts.keys()]
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length).split('/'))
      .map(([name = '', ...deeper]) => ({ name, isFolder: deeper.length > 0, isLink: false }));
  };
  return {
    ...beneath,
    read(path) {
      const [text, saved] = [texts.get(path), beneath.read(path)];
      if (text === undefined) return saved;
      // An editor hides the byte order mark and the encoding, and keeps both when it saves.
      if (saved?.fault && saved.text === '') return saved;
      const source = toSourceFile(path, text);
      return saved?.hasByteOrderMark ? { ...source, hasByteOrderMark: true } : source;
    },
    list(folder) {
      const held = entriesIn(folder);
      if (held.length === 0) return beneath.list(folder);
      const byName = new Map([...held, ...beneath.list(folder)].map((entry) => [entry.name, entry]));
      return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    },
    kindOf: (path) =>
      texts.has(path) ? 'file' : (beneath.kindOf(path) ?? (entriesIn(path).length > 0 ? 'folder' : undefined)),
  };
}

/** Gives the same object for a file that has not changed, so that whatever was memoized on it is not parsed again. */
export function reusingSources(files: FileSystem): FileSystem {
  const known = new Map<string, WeakRef<SourceFile>>();
  return {
    ...files,
    read(path) {
      const source = files.read(path);
      const previous = known.get(path)?.deref();
      if (source && previous && isSame(source, previous)) return previous;
      if (source) known.set(path, new WeakRef(source));
      else known.delete(path);
      return source;
    },
  };
}

function isSame(a: SourceFile, b: SourceFile): boolean {
  return a.text === b.text && a.ascii === b.ascii && a.fault === b.fault && a.hasByteOrderMark === b.hasByteOrderMark;
}

/** By folder. */
export type Listings = Map<string, Entry[]>;

const lowerCaseNames = memoize((entries: Entry[]) => new Set(entries.map(({ name }) => name.toLowerCase())));

/** Every skill below one of these asks for it. */
const SHARED_FILE = /\/(?:README\.md|\.gitignore)$/;
const MOST_SHARED_FILES = 50;

/** Lists each folder once, and answers from its listing that a name is absent. Only for files that do not change. */
export function reusingListings(files: FileSystem, listings: Listings = new Map()): FileSystem {
  const isAbsent = (path: string): boolean => {
    const slash = path.lastIndexOf('/');
    const [folder, name] = [path.slice(0, slash), path.slice(slash + 1)];
    // The disk decides for an unusual name: it may match one in another Unicode form, or with a closing dot.
    if (slash < 1 || !/^\.?\w[\w.-]*\w$/.test(name)) return false;
    const entries = listings.get(folder);
    // A locked folder lists as empty.
    return entries?.length ? !lowerCaseNames(entries).has(name.toLowerCase()) : isAbsent(folder);
  };
  const readShared = memoizeByText((path) => files.read(path), MOST_SHARED_FILES);
  return {
    ...files,
    list: (folder) => getOrCreate(listings, folder, () => (isAbsent(folder) ? [] : files.list(folder))),
    isLocked: (folder) => !isAbsent(folder) && files.isLocked(folder),
    kindOf: memoizeByText((path) => (isAbsent(path) ? undefined : files.kindOf(path))),
    realPath: memoizeByText((path) => files.realPath(path)),
    read: (path) => (isAbsent(path) ? undefined : SHARED_FILE.test(path) ? readShared(path) : files.read(path)),
  };
}

/** Reads each file once, so that all edits of a file refer to one text, which can be asked for again to write them. */
export function snapshotOf(files: FileSystem): FileSystem {
  const readOnce = memoizeByText((path) => files.read(path), Infinity);
  return {
    ...files,
    read(path) {
      const source = readOnce(path);
      // A copy, or whatever is parsed from it would stay in memory too.
      return source && { ...source };
    },
  };
}
