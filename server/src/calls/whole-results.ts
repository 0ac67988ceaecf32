import { writeFileSync } from 'node:fs';
import { createPrivateFolder, PRIVATE_FILE, privateFolderOf, prune } from './private-files';

const MOST_KEPT = { files: 500, bytes: 200_000_000 };

/** Saves a result that was too large for a model, and returns its path. It stays until newer ones push it out. */
export function keepWholeResult(libraryRoot: string, callId: string, json: string): string {
  const folder = privateFolderOf(libraryRoot, 'results');
  createPrivateFolder(folder);
  prune(folder, MOST_KEPT);
  const path = `${folder}/${callId}.json`;
  writeFileSync(path, json, PRIVATE_FILE);
  return path;
}
