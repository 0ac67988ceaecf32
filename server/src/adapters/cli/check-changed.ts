import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { disk } from '../../library/files/disk';
import { absolute, isInside, join, relative } from '../../protocol/paths';
import { KnownFindings, movedBy } from '../../rules/baseline';
import { changedFiles, checkOut, repositoryOf } from '../../testing/git';
import type { DetachedFinding } from './check-batches';
import { checkPaths } from './check-paths';

/**
 * The findings of the skills that differ from a git ref, and those that a change has caused elsewhere: a new overlap, a
 * link to a deleted skill, a list that now lacks one. Only a check of the ref itself can tell these.
 */
export async function causedSince(
  ref: string,
  paths: readonly string[],
  found: readonly DetachedFinding[],
): Promise<DetachedFinding[]> {
  const roots = paths.map(absolute);
  const old = new Set<DetachedFinding>();
  for (const repository of new Set(roots.map(repositoryOf))) {
    const changed = await changedFiles(repository, ref);
    const untouched = found.filter(
      ({ owner }) =>
        isInside(owner, repository) && !changed.some((path) => isInside(path, owner) || isInside(owner, path)),
    );
    if (untouched.length === 0) continue;
    const known = await findingsAt(
      repository,
      ref,
      roots.filter((root) => isInside(root, repository)),
    );
    for (const each of untouched) if (each.fingerprint && known.take(each.fingerprint)) old.add(each);
  }
  return found.filter((each) => !old.has(each));
}

async function findingsAt(repository: string, ref: string, roots: string[]): Promise<KnownFindings> {
  const folder = disk.realPath(mkdtempSync(join(tmpdir(), 'skillwright-')));
  try {
    const top = await checkOut(repository, ref, folder);
    const paths = roots.map((root) => join(top, relative(repository, root)));
    const { found } = await checkPaths(paths, disk, { baseline: false, needsFingerprints: true });
    const today = (path: string): string => join(repository, relative(top, path));
    return new KnownFindings(found.flatMap(({ fingerprint }) => (fingerprint ? movedBy(today, fingerprint) : [])));
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
