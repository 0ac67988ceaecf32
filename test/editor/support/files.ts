import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'pathe';

export type Files = Record<string, string>;

/** A new folder, which is removed at the end of the run. */
export function scratchFolder(name: string) {
  return mkdtempSync(join(process.env.SKILLWRIGHT_TEST_SCRATCH!, `${name}-`));
}

export function writeFiles(folder: string, files: Files) {
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
