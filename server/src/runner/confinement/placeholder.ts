import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { ancestorsOf, isInside } from '../../protocol/paths';
import { disk } from '../../workspace/disk';

/** Each call that relies on a placeholder keeps a folder in it, so that no other call or process can remove it. */
const HOLD = /^\.skillwright-hold-(\d+)-/;

/**
 * A mount can protect only what exists, so a folder stands in for a missing path until the result is called. All of it
 * is empty folders, which git does not show, and whose removal can lose nothing.
 */
export function holdIfMissing(path: string): (() => void) | undefined {
  const isPlaceholder = disk.list(path).some(({ name }) => HOLD.test(name));
  if (disk.kindOf(path) && !isPlaceholder) return undefined;
  try {
    const outermost = mkdirSync(path, { recursive: true }) ?? path;
    const hold = mkdtempSync(`${path}/.skillwright-hold-${process.pid}-`);
    const made = [hold, ...ancestorsOf(hold)].filter((folder) => isInside(folder, outermost));
    return () => [...abandonedHolds(path), ...made].forEach(removeIfEmpty);
  } catch (error) {
    // What we may not create, the skill may not either.
    if (['EACCES', 'EROFS', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

function abandonedHolds(path: string): string[] {
  return disk.list(path).flatMap(({ name }) => {
    const owner = HOLD.exec(name)?.[1];
    return owner && !isRunning(Number(owner)) ? `${path}/${name}` : [];
  });
}

function isRunning(pid: number): boolean {
  return disk.kindOf(`/proc/${pid}`) !== undefined;
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Another call still holds it, or someone has put a file there.
  }
}
