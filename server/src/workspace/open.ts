import { absolute, basename, dirname } from '../protocol/paths';
import { disk } from './disk';
import type { FileSystem } from './file-system';
import { isLayoutFile } from './layout';
import { Workspace } from './workspace';

/** Reads everything at once. */
export function openWorkspace(paths: readonly string[], files: FileSystem = disk): Workspace {
  const workspace = new Workspace(rootsFor(paths, files), files);
  Array.from(workspace.scan());
  return workspace;
}

/** A path to a file, or to a skill's examples, stands for that skill. */
export function rootsFor(paths: readonly string[], files: FileSystem): string[] {
  return [...new Set(paths.map((path) => rootFor(absolute(path), files)))];
}

function rootFor(path: string, files: FileSystem): string {
  const isFile = files.kindOf(path) === 'file';
  if (!isFile && basename(path) !== 'examples') return path;
  if (isLayoutFile(path)) return dirname(path);
  return new Workspace([], files).skillAround(path)?.folder ?? path;
}
