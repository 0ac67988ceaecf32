// How the command line changes users' files. In an editor, changes become a workspace edit.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
  writeSync,
  type Stats,
} from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { t } from '@vscode/l10n';
import { applyEdits, type TextEdit } from '../../base/changes';
import { getOrCreate } from '../../base/memoize';
import { absolute, ancestorsOf, basename, childOf, dirname, isInside, relative } from '../../protocol/paths';
import { disk } from './disk';
import type { FileSystem } from './file-system';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface WriteFailure {
  path: string;
  reason: string;
  /** The file has changed since it was read, so edits that are made afresh may succeed. */
  isStale: boolean;
}

/** Applies edits to the texts that they were computed from. A file that cannot take them stays as it is. */
export function writeEdits(edits: readonly TextEdit[], original: Pick<FileSystem, 'read'>): Promise<WriteFailure[]> {
  const byPath = new Map<string, TextEdit[]>();
  for (const edit of edits) getOrCreate(byPath, edit.path, () => []).push(edit);
  return uninterrupted(() =>
    [...byPath].flatMap(([path, own]) => {
      try {
        const source = original.read(path);
        if (!source || source.fault) throw new FileChanged();
        const mark = source.hasByteOrderMark ? '\ufeff' : '';
        replaceFile(path, Buffer.from(mark + source.text), Buffer.from(mark + applyEdits(source.text, own)));
        return [];
      } catch (error) {
        return [failureOf(path, error)];
      }
    }),
  );
}

/** Makes the new folders in `parent` that hold these files: all of them whole, or none. */
export function createFolders(
  parent: string,
  files: readonly { path: string; text: string }[],
): Promise<WriteFailure | undefined> {
  return uninterrupted(() => {
    let firstMade: string | undefined;
    try {
      firstMade = mkdirSync(parent, { recursive: true });
      stageAndMove(parent, new Map(files.map(({ path, text }) => [relative(parent, path), text])));
      return undefined;
    } catch (error) {
      if (firstMade) removeIfEmpty(parent, absolute(firstMade.replace(/^\\\\\?\\/, '')));
      return failureOf(parent, error);
    }
  });
}

function stageAndMove(parent: string, texts: Map<string, string>): void {
  const stage = mkdtempSync(childOf(parent, '.skillwright-'));
  const moved: string[] = [];
  try {
    // Neither git nor a search for skills looks inside, even if this process is killed.
    writeFileSync(`${stage}/.gitignore`, '*\n');
    for (const [path, text] of texts) {
      mkdirSync(dirname(`${stage}/${path}`), { recursive: true });
      writeFileSync(`${stage}/${path}`, text);
    }
    for (const name of new Set([...texts.keys()].map((path) => path.replace(/\/.*/s, '')))) {
      retryWhileBusy(() => renameSync(`${stage}/${name}`, childOf(parent, name)));
      moved.push(name);
    }
  } catch (error) {
    for (const name of moved) retryWhileBusy(() => renameSync(childOf(parent, name), `${stage}/${name}`));
    throw error;
  } finally {
    rmSync(stage, { recursive: true, force: true, maxRetries: 3 });
  }
}

function removeIfEmpty(innermost: string, outermost: string): void {
  try {
    for (const folder of [innermost, ...ancestorsOf(innermost)]) if (isInside(folder, outermost)) rmdirSync(folder);
  } catch {
    // Something else has been put there meanwhile.
  }
}

function failureOf(path: string, error: unknown): WriteFailure {
  if (error instanceof FileChanged) return { path, reason: t('it has changed since it was read'), isStale: true };
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  // Node's own message would name a temporary file.
  return { path, reason: getSystemErrorMap().get(errno)?.join(': ') ?? message, isStale: false };
}

/** Holds back Ctrl+C and its like until the work is done. */
export async function uninterrupted<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const unhandled = INTERRUPTS.filter((signal) => process.listenerCount(signal) === 0);
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (received = signal);
  for (const signal of unhandled) process.on(signal, hold);
  try {
    return await work();
  } finally {
    // Signals are delivered when the event loop polls, which it is sure to do between two turns.
    await setImmediate();
    await setImmediate();
    for (const signal of unhandled) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}

// Replaces a file's content as git does. The new content goes into a lock file beside it, which only one process can
// create, and which is then renamed over the file.

/** A lock is held for one write. One that is older was left by a process that was killed. */
const ABANDONED_AFTER_MS = 10_000;
const PAUSE_MS = 20;
const TRIES_WHILE_BUSY = process.platform === 'win32' ? 25 : 1;
const REFUSALS = ['EACCES', 'EPERM', 'EBUSY', 'EROFS'];

class FileChanged extends Error {}

/** Throws, and leaves the file as it is, unless it holds `before` and can take the whole of `after`. */
function replaceFile(path: string, before: Buffer, after: Buffer): void {
  const file = disk.realPath(path);
  const stats = statWritable(file);
  const ifUnchanged = (write: () => void): void => {
    const content = readFileSync(file);
    if (content.equals(before)) write();
    // Another run may have made the same edit, or this one through a link.
    else if (!content.equals(after)) throw new FileChanged();
  };

  const lock = childOf(dirname(file), `.${basename(file)}.skillwright-lock`);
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
    // A rename would part hard links, or is refused: by the folder, for the owner, or as a program has the file open.
    if (!isReplaced) ifUnchanged(() => overwrite(file, before, after));
  } finally {
    if (isLocked) retryWhileBusy(() => rmSync(lock, { force: true }));
  }
}

/** A rename asks only the folder for permission, so the file is asked here. */
function statWritable(file: string): Stats {
  const stats = retryWhileBusy(() => closing(openSync(file, 'r+'), (descriptor) => fstatSync(descriptor)));
  // The superuser may open anything.
  if ((stats.mode & 0o222) === 0) throw new Error(t('it is read-only'));
  return stats;
}

function acquire(lock: string): number {
  for (;;) {
    try {
      return retryWhileBusy(() => openSync(lock, 'wx', 0o600));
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
function retryWhileBusy<Result>(act: () => Result): Result {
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
