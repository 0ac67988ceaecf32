// Paths have forward slashes on every system, and a capital drive letter, so that both sides of the protocol compare
// them as text. A backslash that an author types is a separator everywhere.
import system from 'node:path';

// Nearly every path is in this form already, and looking costs far less than replacing.
function portable(path: string): string {
  const slashed = path.includes('\\') ? path.replaceAll('\\', '/') : path;
  return slashed[1] === ':' ? slashed.replace(/^[a-z]:\//, (drive) => drive.toUpperCase()) : slashed;
}

/** Node ends the root of a network share with a slash, and every other folder without. */
function asFolder(path: string): string {
  const folder = portable(path);
  return folder[1] === '/' ? folder.replace(/^(\/\/[^/]+\/[^/]+)\/$/, '$1') : folder;
}

export const normalize = (path: string): string => asFolder(system.normalize(portable(path)));
export const join = (...parts: string[]): string => asFolder(system.join(...parts.map(portable)));
export const dirname = (path: string): string => asFolder(system.dirname(portable(path)));
export const basename = (path: string, suffix?: string): string => system.basename(portable(path), suffix);
export const extname = (path: string): string => system.extname(portable(path));

/** On any system: a skill that was written on Windows is checked on Linux too. */
export const isAbsolute = (path: string): boolean => system.win32.isAbsolute(path);

export const absolute = (path: string): string => asFolder(system.resolve(portable(path)));

/** Never leads to another server: a mere look at `//host/share` makes Windows send that host the user's credentials. */
export function resolve(folder: string, path: string): string {
  const [start, target] = [absolute(folder), portable(path)];
  const server = /^\/\/[^/]+\//.exec(start)?.[0];
  const local = server && target.startsWith(server) ? target : target.replace(/^\/{2,}/, '/');
  return asFolder(system.resolve(start, local));
}

export function relative(folder: string, path: string): string {
  // The usual case needs none of Node's work.
  if (path.startsWith(`${folder}/`) && !path.includes('/.', folder.length)) return path.slice(folder.length + 1);
  return portable(system.relative(folder, path));
}

/** Faster than `join`, for one name in a normalized folder. Only a root such as `D:/` ends in a slash. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export function isInside(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path === folder || path[folder.length] === '/' || folder.endsWith('/'));
}

/** As `isInside` for each of these folders, however many they are. */
export function isInsideAny(path: string, folders: ReadonlySet<string>): boolean {
  return [path, ...ancestorsOf(path)].some((each) => folders.has(each));
}

/** From the parent up to the root. */
export function* ancestorsOf(path: string): Generator<string> {
  for (let folder = path, parent; (parent = dirname(folder)) !== folder; folder = parent) yield parent;
}
