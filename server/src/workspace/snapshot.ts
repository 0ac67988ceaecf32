import { memoizeByText } from '../text/memoize';
import type { FileSystem } from './file-system';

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
