import type { Entry, FileSystem } from './file-system';
import { toSourceFile } from './source-file';

const nothing: FileSystem = {
  read: () => undefined,
  list: () => [],
  isLocked: () => false,
  kindOf: () => undefined,
  realPath: (path) => path,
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
    read(path) {
      const text = texts.get(path);
      if (text === undefined) return beneath.read(path);
      // An editor hides the byte order mark and the encoding, and keeps both when it saves.
      const saved = beneath.read(path);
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
    isLocked: (folder) => beneath.isLocked(folder),
    kindOf: (path) =>
      texts.has(path) ? 'file' : (beneath.kindOf(path) ?? (entriesIn(path).length > 0 ? 'folder' : undefined)),
    realPath: (path) => beneath.realPath(path),
  };
}
