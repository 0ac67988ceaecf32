import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeSync,
  type Stats,
} from 'node:fs';
import { t } from '@vscode/l10n';
import { basename, childOf, dirname } from '../../protocol/paths';
import { disk } from './disk';

// Replaces a file's content as git does. The new content goes into a lock file beside it, which only one process can
// create, and which is then renamed over the file.

/** A lock is held for one write. One that is older was left by a process that was killed. */
const ABANDONED_AFTER_MS = 10_000;
const PAUSE_MS = 20;
const TRIES_WHILE_BUSY = process.platform === 'win32' ? 25 : 1;
const REFUSALS = ['EACCES', 'EPERM', 'EBUSY', 'EROFS'];

export class FileChanged extends Error {}

/** Throws, and leaves the file as it is, unless it holds `before` and can take the whole of `after`. */
export function replaceFile(path: string, before: Buffer, after: Buffer): void {
  const file = disk.realPath(path);
  const stats = statWritable(file);
  const ifUnchanged = (write: () => void): void => {
    const content = readFileSync(file);
    if (content.equals(before)) write();
    // Another run may have made the same edit, or this one through a link.
    else if (!content.equals(after)) throw new FileChanged();
  };

  const lock = lockOf(file);
  let isLocked = false;
  try {
    const isReplaced = unlessRefused(() => {
      const descriptor = acquire(lock);
      isLocked = true;
      closing(descriptor, () => fill(descriptor, after, stats));
      if (stats.nlink > 1) return false;
      // After a very slow write, the lock may be another process's.
      isLocked = readFileSync(lock).equals(after);
      if (!isLocked) throw new FileChanged();
      retryWhileBusy(() =>
        ifUnchanged(() => {
          renameSync(lock, file);
          isLocked = false;
        }),
      );
      return true;
    });
    // A rename would break hard links, or is refused: by the folder, for the owner, or as a program has the file open.
    if (!isReplaced) ifUnchanged(() => overwrite(file, before, after));
  } finally {
    if (isLocked) retryWhileBusy(() => rmSync(lock, { force: true }));
  }
}

/** Throws, and leaves no file, if there is one already or it cannot take the whole of `content`. */
export function createFile(path: string, content: Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  const lock = lockOf(path);
  const descriptor = acquire(lock, 0o666);
  try {
    closing(descriptor, () => {
      writeFrom(descriptor, content, 0);
      fsyncSync(descriptor);
    });
    if (lstatSync(path, { throwIfNoEntry: false })) throw new FileChanged();
    retryWhileBusy(() => renameSync(lock, path));
  } catch (error) {
    retryWhileBusy(() => rmSync(lock, { force: true }));
    throw error;
  }
}

const lockOf = (file: string): string => childOf(dirname(file), `.${basename(file)}.skillwright-lock`);

/** A rename asks only the folder for permission, so the file is asked here. */
function statWritable(file: string): Stats {
  const stats = retryWhileBusy(() => closing(openSync(file, 'r+'), (descriptor) => fstatSync(descriptor)));
  // The superuser may open anything.
  if ((stats.mode & 0o222) === 0) throw new Error(t('it is read-only'));
  return stats;
}

function acquire(lock: string, mode = 0o600): number {
  for (;;) {
    try {
      return retryWhileBusy(() => openSync(lock, 'wx', mode));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    const held = lstatSync(lock, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > ABANDONED_AFTER_MS) rmSync(lock, { force: true });
    else pause();
  }
}

function fill(descriptor: number, content: Buffer, { uid, gid, mode }: Stats): void {
  writeFrom(descriptor, content, 0);
  const own = fstatSync(descriptor);
  if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid);
  if (own.mode !== mode) fchmodSync(descriptor, mode & 0o7777);
  fsyncSync(descriptor);
}

/** The file grows first, so that a full disk is met before any of the old content is gone. */
function overwrite(file: string, before: Buffer, after: Buffer): void {
  closing(openSync(file, 'r+'), (descriptor) => {
    try {
      writeFrom(descriptor, after, before.length);
      writeFrom(descriptor, after.subarray(0, before.length), 0);
      ftruncateSync(descriptor, after.length);
      fsyncSync(descriptor);
    } catch (error) {
      ftruncateSync(descriptor, before.length);
      writeFrom(descriptor, before, 0);
      throw error;
    }
  });
}

function writeFrom(descriptor: number, content: Buffer, start: number): void {
  for (let at = start; at < content.length;) at += writeSync(descriptor, content, at, content.length - at, at);
}

/** On Windows, a virus scanner or an indexer holds a file for a moment after each change. */
export function retryWhileBusy<Result>(act: () => Result): Result {
  for (let tries = 1; ; tries++) {
    try {
      return act();
    } catch (error) {
      if (tries === TRIES_WHILE_BUSY || !REFUSALS.includes(codeOf(error))) throw error;
      pause();
    }
  }
}

function unlessRefused(act: () => boolean): boolean {
  try {
    return act();
  } catch (error) {
    if (REFUSALS.includes(codeOf(error))) return false;
    throw error;
  }
}

function closing<Result>(descriptor: number, use: (descriptor: number) => Result): Result {
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';
const pause = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
