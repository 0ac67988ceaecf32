import { readFileSync, statSync } from 'node:fs';
import { ancestorsOf, childOf, relative, resolve } from '../../protocol/paths';

/** Undefined where it cannot be told. Windows has no such bit, so there it is the one that git will give to others. */
export function hasRunBit(path: string): boolean | undefined {
  try {
    const mode = process.platform === 'win32' ? modeInGit(path) : statSync(path).mode;
    return mode === undefined ? undefined : (mode & 0o100) !== 0;
  } catch {
    return undefined;
  }
}

/** Reads git's index itself, because git would run whatever programs the repository's settings name. */
export function modeInGit(path: string): number | undefined {
  for (const root of ancestorsOf(path)) {
    const marker = childOf(root, '.git');
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (!stats) continue;
    const folder = stats.isFile() ? resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim()) : marker;
    const index = readFileSync(`${folder}/index`);
    // An entry ends with its name's length in two bytes, the name and a zero. Its mode lies 36 bytes before that.
    const name = Buffer.from(relative(root, path));
    const at = index.indexOf(Buffer.from([name.length >> 8, name.length, ...name, 0]));
    return at === -1 ? undefined : index.readUInt32BE(at - 36);
  }
  return undefined;
}
