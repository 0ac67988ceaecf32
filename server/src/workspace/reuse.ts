import { memoizeByText } from '../text/memoize';
import type { SourceFile } from '../text/source';
import type { FileSystem } from './file-system';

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

/** Lists each folder once. For one pass over files that nothing changes meanwhile. */
export function reusingListings(files: FileSystem): FileSystem {
  return { ...files, list: memoizeByText((folder) => files.list(folder), Infinity) };
}
