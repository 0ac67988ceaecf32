import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import {
  chmod,
  copyFile,
  lstat,
  mkdir,
  readdir,
  readFile,
  readlink,
  rm,
  stat,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { digestOfBytes } from '../base/digest';
import { holdsSecret } from '../base/documents/read';
import { maskKnown } from '../base/secrets';
import { BY_PRODUCTS } from '../execution/scratch-files';
import type { Fixture } from '../library/eval-case';
import { disk } from '../library/files/disk';
import type { ChangedFile } from '../protocol/evals';
import { absolute, basename, dirname, isInside, relative, resolve } from '../protocol/paths';

/** docs/reference/agents.md states the same figures. */
const FILE_LIMITS = { fileBytes: 2_000_000, totalBytes: 20_000_000, byProducts: 20_000 } as const;

/** A digest of each file's content, by its path in the workspace. */
type Snapshot = Map<string, string>;

/** Copies fixtures into a folder. Links are copied as what they lead to, so that no write can reach the original. */
export async function placeFiles(files: Fixture[], folder: string): Promise<void> {
  const root = disk.realPath(absolute(folder));
  for (const file of files) {
    const target = resolve(root, file.to);
    try {
      await makeRoom(target, root);
      if ('text' in file) await writeFile(target, file.text);
      else if (file.copy) await writeFile(target, file.copy.bytes, { mode: file.copy.mode | 0o200 });
      else if (basename(file.from) === 'node_modules') await symlink(absolute(file.from), target, 'junction');
      else await copy(file.from, target, root);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw code ? new Error(t('The fixture {0} cannot be copied ({1}).', file.to, code)) : new Error(message);
    }
  }
}

/** A repository's root is where agents stop looking for skills and instructions. Starting git would take longer. */
export async function createRepository(folder: string): Promise<void> {
  if (existsSync(`${folder}/.git`)) return;
  for (const name of ['objects', 'refs/heads']) await mkdir(`${folder}/.git/${name}`, { recursive: true });
  await writeFile(`${folder}/.git/HEAD`, 'ref: refs/heads/main\n');
}

export async function snapshotOf(folder: string): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  for await (const path of filesIn(folder)) snapshot.set(relative(folder, path), await fingerprintOf(path));
  return snapshot;
}

export async function changesSince(
  before: Snapshot,
  folder: string,
  secrets: string[],
): Promise<Record<string, ChangedFile>> {
  const after = await snapshotOf(folder);
  const changes = new Map<string, ChangedFile>(
    [...before.keys()].filter((name) => !after.has(name)).map((name) => [name, {}]),
  );
  let room: number = FILE_LIMITS.totalBytes;
  for (const [name, digest] of after) {
    if (before.get(name) === digest) continue;
    const stats = await lstat(`${folder}/${name}`);
    const bytes = stats.size;
    if (!stats.isFile()) changes.set(name, { bytes, omitted: 'not-a-file' });
    else if (bytes > Math.min(room, FILE_LIMITS.fileBytes)) changes.set(name, { bytes, omitted: 'too-large' });
    else {
      room -= bytes;
      changes.set(name, { bytes, ...(await contentOf(await readFile(`${folder}/${name}`), secrets)) });
    }
  }
  return Object.fromEntries(changes);
}

/** The folders that no recorded file shows to exist. */
export async function bareFoldersIn(root: string, folder = root): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const paths = entries.length === 0 ? [relative(root, folder)] : [];
  for (const entry of entries) {
    const path = `${folder}/${entry.name}`;
    if (BY_PRODUCTS.has(entry.name)) paths.push(relative(root, path));
    else if (entry.isDirectory()) paths.push(...(await bareFoldersIn(root, path)));
  }
  return paths;
}

/** The names of the files in folders such as node_modules, but not in .git. Undefined if there are too many. */
export async function byProductsIn(root: string): Promise<string[] | undefined> {
  const names: string[] = [];
  for await (const path of filesIn(root, new Set(['.git']))) {
    const name = relative(root, path);
    if (name.split('/').some((part) => BY_PRODUCTS.has(part)) && names.push(name) > FILE_LIMITS.byProducts)
      return undefined;
  }
  return names;
}

/** A link that an earlier fixture made, or an agent, must not lead a write out of the folder. */
async function makeRoom(target: string, root: string): Promise<void> {
  let existing = target === root ? root : dirname(target);
  while (!existsSync(existing)) existing = dirname(existing);
  if (!isInside(target, root) || !isInside(disk.realPath(existing), root))
    throw new Error(
      t('The fixture {0} would lie outside the workspace. Give it another place.', relative(root, target)),
    );
  await mkdir(dirname(target), { recursive: true });
  if ((await lstat(target).catch(() => undefined))?.isDirectory() === false) await rm(target);
}

async function copy(from: string, target: string, root: string): Promise<void> {
  const stats = await stat(from);
  if (stats.isFile()) {
    await copyFile(from, target);
    await chmod(target, stats.mode | 0o200);
  } else if (stats.isDirectory()) {
    await mkdir(target, { recursive: true });
    for (const name of await readdir(from)) {
      await makeRoom(`${target}/${name}`, root);
      await copy(`${from}/${name}`, `${target}/${name}`, root);
    }
  }
}

/** Follows no link. */
async function* filesIn(folder: string, except = BY_PRODUCTS): AsyncGenerator<string> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (except.has(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(`${folder}/${entry.name}`, except);
    else yield `${folder}/${entry.name}`;
  }
}

async function fingerprintOf(path: string): Promise<string> {
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) return readlink(path);
  if (!stats.isFile() || stats.size > FILE_LIMITS.fileBytes) return `${stats.size} ${stats.mtimeMs}`;
  return digestOfBytes(await readFile(path));
}

async function contentOf(bytes: Buffer, secrets: string[]): Promise<ChangedFile> {
  if (isUtf8(bytes)) return { text: bytes.toString() };
  const masked = Buffer.from(maskKnown(bytes.toString('latin1'), secrets), 'latin1');
  // What is compressed cannot be masked.
  const isSecret = secrets.length > 0 && (await holdsSecret(masked, secrets).catch(() => true));
  return isSecret ? { omitted: 'may-hold-secret' } : { base64: masked.toString('base64') };
}
