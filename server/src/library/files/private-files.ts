import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { digestOfBytes } from '../../base/digest';
import { basename, dirname, resolve } from '../../protocol/paths';
import { disk, unlessFailing } from './disk';

export const PRIVATE_FILE = { mode: 0o600 };
const MOST_RESULTS = { files: 500, bytes: 200_000_000 };

export function inOwnHome(path: string): string {
  return resolve(process.env.SKILLWRIGHT_HOME || `${homedir()}/.skillwright`, path);
}

/** Where one library's calls, results and transcripts are kept: outside it, so that neither git nor a confined skill meets them. */
export function privateFolderOf(libraryRoot: string, kind: 'calls' | 'results' | 'evals'): string {
  const root = disk.realPath(libraryRoot);
  const digest = digestOfBytes(Buffer.from(root)).slice(0, 12);
  return inOwnHome(`${kind}/${basename(root)}-${digest}`);
}

export function createPrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Keeps it out of git, since a home folder may itself be a repository.
  writeFileSync(`${folder}/.gitignore`, '*\n', PRIVATE_FILE);
}

/** Whole or not at all, since the process may be ended at any moment. */
export function writeRecord(path: string, format: number, record: object): void {
  createPrivateFolder(dirname(path));
  const partial = `${path}.${process.pid}.json`;
  writeFileSync(partial, JSON.stringify({ format, ...record }), PRIVATE_FILE);
  renameSync(partial, path);
}

/** Undefined for a file that is missing, damaged or of another format. */
export function readRecord<Stored>(path: string, wanted: number): Stored | undefined {
  return unlessFailing(() => {
    const { format, ...record } = JSON.parse(readFileSync(path, 'utf8')) as { format: unknown };
    return format === wanted ? (record as Stored) : undefined;
  });
}

/** The files of a folder, most recently written first. Another server may be deleting them meanwhile. */
export function newestFirst(folder: string): { path: string; bytes: number }[] {
  return disk
    .list(folder)
    .filter(({ name }) => /\.jsonl?$/.test(name))
    .flatMap(({ name }) => {
      const stats = statSync(`${folder}/${name}`, { throwIfNoEntry: false });
      return stats ? [{ path: `${folder}/${name}`, bytes: stats.size, time: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.time - a.time);
}

/** Deletes the oldest files that do not fit. */
export function prune(folder: string, most: { files: number; bytes: number }): void {
  let total = 0;
  for (const [index, { path, bytes }] of newestFirst(folder).entries()) {
    total += bytes;
    if (index >= most.files || total > most.bytes) rmSync(path, { force: true });
  }
}

/** Saves a result that was too large for a model, and returns its path. It stays until newer ones push it out. */
export function keepWholeResult(libraryRoot: string, callId: string, json: string): string {
  const folder = privateFolderOf(libraryRoot, 'results');
  createPrivateFolder(folder);
  prune(folder, MOST_RESULTS);
  const path = `${folder}/${callId}.json`;
  writeFileSync(path, json, PRIVATE_FILE);
  return path;
}
