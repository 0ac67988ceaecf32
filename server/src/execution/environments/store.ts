// A virtual environment cannot be moved, so each build has a folder of its own, and a record names the one that is whole.
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { disk } from '../../library/files/disk';
import { createPrivateFolder, inOwnHome, readRecord, writeRecord } from '../../library/files/private-files';
import { basename, normalize } from '../../protocol/paths';
import { pythonIn } from '../interpreters';

const FORMAT = 1;
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

export function environmentsFolder(): string {
  return inOwnHome('environments');
}

/** Undefined also where the interpreter that it was made from has since been removed. */
export function builtFolderOf(key: string): string | undefined {
  const record = readRecord<{ build: string }>(`${environmentsFolder()}/${key}/built.json`, FORMAT);
  const folder = record && `${environmentsFolder()}/${key}/${record.build}`;
  return folder && (pythonIn(folder) || existsSync(`${folder}/node_modules`)) ? folder : undefined;
}

/** Gives `fill` a new folder, which counts only once it has succeeded. Of two builds at once, the first to end is kept. */
export async function storeBuild(key: string, fill: (folder: string) => Promise<void>): Promise<void> {
  if (builtFolderOf(key)) return;
  const parent = `${environmentsFolder()}/${key}`;
  createPrivateFolder(parent);
  // A process that was killed could not remove its own.
  for (const { name, isFolder } of disk.list(parent)) {
    const changed = statSync(`${parent}/${name}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (isFolder && Date.now() - changed > ABANDONED_AFTER_MS) remove(`${parent}/${name}`);
  }
  const folder = normalize(mkdtempSync(`${parent}/`));
  try {
    await fill(folder);
    if (builtFolderOf(key)) remove(folder);
    else writeRecord(`${parent}/built.json`, FORMAT, { build: basename(folder) });
  } catch (error) {
    remove(folder);
    throw error;
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
