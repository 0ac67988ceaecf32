// How the command line changes users' files. In an editor, changes become a workspace edit.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { t } from '@vscode/l10n';
import { applyEdits, type Changes, type FileCopy, type TextEdit } from '../../base/changes';
import { digestOfBytes } from '../../base/digest';
import { groupedBy } from '../../base/groups';
import { absolute, ancestorsOf, childOf, dirname, isInside, relative } from '../../protocol/paths';
import type { FileSystem } from './file-system';
import { createFile, FileChanged, replaceFile, retryWhileBusy } from './replace-file';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface WriteFailure {
  path: string;
  reason: string;
  /** The file has changed since it was read, so edits that are made afresh may succeed. */
  isStale: boolean;
}

/** Applies edits to the texts that they were computed from. A file that cannot take them stays as it is. */
export function writeEdits(edits: readonly TextEdit[], original: Pick<FileSystem, 'read'>): Promise<WriteFailure[]> {
  const files = groupedBy(edits, ({ path }) => path).map((own) => ({ path: own[0].path, own }));
  return writeEach(files, ({ path, own }) => {
    const source = original.read(path);
    if (!source || source.fault) throw new FileChanged();
    const mark = source.hasByteOrderMark ? '\ufeff' : '';
    replaceFile(path, Buffer.from(mark + source.text), Buffer.from(mark + applyEdits(source.text, own)));
  });
}

/** Creates the new files, and then applies the edits. */
export async function writeChanges(
  { creates = [], edits = [] }: Pick<Changes, 'creates' | 'edits'>,
  original: Pick<FileSystem, 'read'>,
): Promise<WriteFailure[]> {
  const uncreated = await writeEach(creates, ({ path, text }) => createFile(path, Buffer.from(text)));
  return uncreated.length > 0 ? uncreated : writeEdits(edits, original);
}

/** Each file is copied whole or not at all. A failure's path is the copy's `to`. */
export function copyFiles(copies: readonly FileCopy[]): Promise<WriteFailure[]> {
  const files = copies.map((copy) => ({ ...copy, path: copy.to }));
  return writeEach(files, ({ from, to, replaces }) => {
    const after = readFileSync(from);
    const before = existsSync(to) ? readFileSync(to) : undefined;
    if (before?.equals(after)) return;
    if ((before && digestOfBytes(before)) !== replaces) throw new FileChanged();
    if (before) replaceFile(to, before, after);
    else createFile(to, after);
  });
}

/** A file that fails does not stop the others. */
function writeEach<File extends { path: string }>(files: File[], write: (file: File) => void): Promise<WriteFailure[]> {
  return uninterrupted(() =>
    files.flatMap((file) => {
      try {
        write(file);
        return [];
      } catch (error) {
        return [failureOf(file.path, error)];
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
    // Signals are delivered when the event loop polls, which it always does between two turns.
    await setImmediate();
    await setImmediate();
    for (const signal of unhandled) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
