import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../../base/limits';
import { unreadableSource, type SourceFile } from '../../base/source';
import { ancestorsOf, childOf, normalize, relative, resolve } from '../../protocol/paths';
import { HEAD_LENGTH, toSourceFile, type Entry, type FileSystem } from './file-system';

export const disk: FileSystem = { read, list, isLocked, kindOf, realPath, hasRunBit };

function read(path: string): SourceFile | undefined {
  const stats = stat(path);
  // Reading a pipe or a device would block for ever.
  if (!stats?.isFile()) return undefined;
  if (stats.size === 0) return toSourceFile(path, '');
  try {
    if (stats.size > INPUT_LIMITS.fileBytes)
      return toSourceFile(path, readHead(path, HEAD_LENGTH).toString(), stats.size);
    const text = readFileSync(path, 'utf8');
    // Decoding leaves a mark where bytes are not UTF-8, but a file may hold that mark too.
    const isDecoded = !text.includes('\ufffd') || isUtf8(readFileSync(path));
    // English in UTF-16 is valid UTF-8, with a zero in every other byte.
    if (isDecoded && !text.slice(0, 2).includes('\0')) return toSourceFile(path, text, stats.size);
    const fault = t(
      'This file is not UTF-8 text, first in line {0}: it may be UTF-16, as PowerShell writes, GBK, Windows-1252 or binary. Save it as UTF-8.',
      text.slice(0, text.search(/[\0\ufffd]/)).split('\n').length,
    );
    return { ...unreadableSource(path, fault), ascii: text.replace(/[^\t-~]/g, '') };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return unreadableSource(path, t('This file cannot be read ({0}). Check its permissions.', String(code)));
  }
}

/** The first `length` bytes. */
function readHead(path: string, length: number): Buffer {
  const head = Buffer.alloc(length);
  const descriptor = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

function list(folder: string): Entry[] {
  return (unlessFailing(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .map((entry) => {
      const isLink = entry.isSymbolicLink();
      const isFolder = isLink ? kindOf(`${folder}/${entry.name}`) === 'folder' : entry.isDirectory();
      return { name: entry.name, isFolder, isLink };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function isLocked(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES';
  }
}

function kindOf(path: string): 'file' | 'folder' | undefined {
  const stats = stat(path);
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

function stat(path: string): Stats | undefined {
  return unlessFailing(() => statSync(path, { throwIfNoEntry: false }));
}

function realPath(path: string): string {
  return unlessFailing(() => normalize(realpathSync.native(path))) ?? path;
}

export function linkTarget(path: string): string | undefined {
  return unlessFailing(() =>
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined,
  );
}

/** Windows has no such bit, so there it is the one that git will give to others. */
function hasRunBit(path: string): boolean | undefined {
  const mode = process.platform === 'win32' ? unlessFailing(() => modeInGit(path)) : stat(path)?.mode;
  return mode === undefined ? undefined : (mode & 0o100) !== 0;
}

/** Reads git's index itself, because git would run whatever programs the repository's settings name. */
export function modeInGit(path: string): number | undefined {
  for (const root of ancestorsOf(path)) {
    const marker = childOf(root, '.git');
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (!stats) continue;
    const folder = stats.isFile() ? resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim()) : marker;
    const index = readFileSync(`${folder}/index`);
    // An entry ends with its name's length in two bytes, the name and a zero. Its mode lies 36 bytes before that.
    const name = Buffer.from(relative(root, path));
    const at = index.indexOf(Buffer.from([name.length >> 8, name.length, ...name, 0]));
    return at === -1 ? undefined : index.readUInt32BE(at - 36);
  }
  return undefined;
}

export function unlessFailing<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
