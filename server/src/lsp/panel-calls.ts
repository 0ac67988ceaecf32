import { logFolderOf, readCalls } from '../calls/log';
import { newestFirst } from '../calls/private-files';
import { fromExactJson } from '../matching/json';
import type { CallRecord } from '../protocol/calls';
import type { ServedCall } from '../protocol/panel';
import { basename, isInside, resolve } from '../protocol/paths';
import { isValues, toJson } from '../text/values';
import type { FileSystem } from '../workspace/file-system';

/** `readCalls` for polling: it reads the logs again only when their files have changed. */
export function callReader(): (libraryRoots: string[]) => CallRecord[] {
  let last = { files: '', calls: [] as CallRecord[] };
  return (libraryRoots) => {
    const files = toJson(libraryRoots.map(logFolderOf).flatMap(newestFirst));
    if (files !== last.files) last = { files, calls: readCalls(libraryRoots) };
    return last.calls;
  };
}

/** A served call ran in the workspace. A replay or an example runs in a scratch folder, among copies of its files. */
export function scratchCallOf({ folder, workspace, parameters }: CallRecord, files: FileSystem): ServedCall['call'] {
  const fixtures = new Set<string>();

  function relocate(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(relocate);
    if (isValues(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, relocate(each)]));
    if (typeof value !== 'string') return value;
    const path = resolve(workspace, value);
    if (!isInside(path, workspace) || files.kindOf(path) !== 'file') return value;
    fixtures.add(path);
    return basename(path);
  }

  return { folder, parameters: toJson(relocate(fromExactJson(parameters))), files: [...fixtures] };
}
