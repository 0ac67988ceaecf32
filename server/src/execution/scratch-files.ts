// What goes into a call's scratch folder, and what is read back from it.
import { isUtf8 } from 'node:buffer';
import { cp, lstat, mkdir, readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { digestOfBytes } from '../base/digest';
import { Unreadable } from '../base/documents/content';
import { holdsSecret, isText } from '../base/documents/read';
import { DOCUMENT_LIMITS, RUN_LIMITS } from '../base/limits';
import { maskKnown } from '../base/secrets';
import { isInWorkspace } from '../library/example-problems';
import { nameInScratch, SCRATCH, withScratch } from '../library/scratch';
import { dirname, isInside, normalize, relative, resolve } from '../protocol/paths';
import type { CallReport, KeptFile } from '../protocol/results';
import { CallRefused, type CallRequest, type WrittenFiles } from './call';

/** What git, package managers and interpreters leave behind. */
export const BY_PRODUCTS = new Set(['.git', 'node_modules', '.venv', '__pycache__', '.pytest_cache']);

const CLOCK_TICK_MS = 16;

/** What tells whether a file has been written since, by its path in the scratch folder. */
export type Stamps = Map<string, string>;

type AllFiles = NonNullable<WrittenFiles['all']>;

/** Links are copied as the files they point at, so that nothing a skill writes can reach the original. */
export async function copyFixtures(request: CallRequest, folder: string): Promise<Stamps | undefined> {
  const { skill, fixtures = [], keepIn, readsAllFiles } = request;
  for (const { from, to } of fixtures) {
    const target = resolve(folder, to);
    if (!isInside(target, folder) || fixtures.some((other) => other.to === to && other.from !== from))
      throw new CallRefused(t('The fixture {0} has no place of its own in the scratch folder. Rename it.', to));
    const real = skill.files.realPath(from);
    const filter = (source: string): boolean => {
      const path = normalize(source);
      if (isInside(skill.files.realPath(path), real) || isInWorkspace(skill, path)) return true;
      throw new CallRefused(t('The fixture {0} lies outside the workspace. Copy it into examples/.', path));
    };
    await cp(from, target, { recursive: true, dereference: true, filter }).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof CallRefused) throw error;
      throw new CallRefused(t('The fixture {0} cannot be copied ({1}).', to, String(error.code)));
    });
  }
  if (!keepIn && !readsAllFiles) return undefined;
  const stamps = await stampsIn(folder);
  // The clock of files ticks coarsely, and a write within the same tick would leave a stamp as it is.
  if (stamps.size > 0) await setTimeout(CLOCK_TICK_MS);
  return stamps;
}

/** With `before`, every file that has been written since is read too. */
export async function readOutputs(request: CallRequest, folder: string, before?: Stamps): Promise<WrittenFiles> {
  const bytes = new Map<string, Buffer>();
  const others: string[] = [];
  for (const name of request.outputs ?? []) {
    const written = resolve(folder, withScratch(name, folder));
    const path = await realpath(written).then(normalize, () => undefined);
    const stats = path && isInside(path, folder) ? await stat(path) : undefined;
    if (stats?.isFile() && stats.size > RUN_LIMITS.resultBytes) {
      const fault = t('The output {0} is over {1} MB, too large to compare.', name, RUN_LIMITS.resultBytes / 1e6);
      return { texts: {}, others, bytes: new Map(), fault };
    }
    if (path && stats?.isFile()) bytes.set(name, await readFile(path));
    else if (await lstat(written).catch(() => undefined)) others.push(name);
  }
  const texts = Object.fromEntries([...bytes].map(([name, content]) => [name, textOf(content)]));
  for (const [name, content] of bytes) bytes.set(name, withScratchPlaceholder(content, folder));
  if (!before) return { texts, others, bytes };
  const after = await stampsIn(folder);
  const written = [...after].flatMap(([name, stamp]) => (before.get(name) === stamp ? [] : name));
  const deleted = [...before.keys()].filter((name) => !after.has(name));
  return { texts, others, bytes, all: await readAll(folder, written, bytes), deleted };
}

async function readAll(folder: string, written: string[], outputs: Map<string, Buffer>): Promise<AllFiles> {
  const all: AllFiles = new Map([...outputs].map(([name, bytes]) => [nameInScratch(name), bytes]));
  const { keptFiles, keptBytes } = DOCUMENT_LIMITS;
  let room: number = keptBytes;
  for (const name of written) {
    if (all.has(name)) continue;
    const { size } = await lstat(`${folder}/${name}`);
    if (size > RUN_LIMITS.resultBytes) all.set(name, { reason: t('It is over {0} MB.', RUN_LIMITS.resultBytes / 1e6) });
    else if (all.size >= keptFiles || size > room)
      all.set(name, { reason: t('The call wrote over {0} files or {1} MB.', keptFiles, keptBytes / 1e6) });
    else {
      room -= size;
      const bytes = await readFile(`${folder}/${name}`).catch(() => undefined);
      all.set(name, bytes ? withScratchPlaceholder(bytes, folder) : { reason: t('It cannot be read.') });
    }
  }
  return all;
}

/** Of regular files only: no link is followed. */
async function stampsIn(root: string, folder = root, stamps: Stamps = new Map()): Promise<Stamps> {
  for (const name of (await readdir(folder).catch(() => [])).sort()) {
    const path = `${folder}/${name}`;
    const stats = BY_PRODUCTS.has(name) ? undefined : await lstat(path).catch(() => undefined);
    if (stats?.isDirectory()) await stampsIn(root, path, stamps);
    else if (stats?.isFile())
      stamps.set(relative(root, path), `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`);
  }
  return stamps;
}

/** A file that holds a secret is not kept. Nor is one that cannot be searched for secrets. */
export async function keepFiles(
  all: AllFiles,
  folder: string,
  secrets: string[],
): Promise<Pick<CallReport, 'files' | 'unkeptFiles'>> {
  const files: KeptFile[] = [];
  const unkeptFiles: CallReport['unkeptFiles'] = [];
  for (const [name, bytes] of all) {
    const reason = 'reason' in bytes ? bytes.reason : await whyNotKept(name, bytes, secrets);
    if (reason) unkeptFiles.push({ name: maskKnown(name, secrets), reason });
    if (reason || 'reason' in bytes) continue;
    const path = resolve(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
    files.push({ name, path, bytes: bytes.length, isText: isText(bytes) });
  }
  return { files, unkeptFiles };
}

async function whyNotKept(name: string, bytes: Buffer, secrets: string[]): Promise<string | undefined> {
  // A backslash is a letter in a name here, and a separator to `resolve`.
  if (name.split(/[/\\]/).includes('..')) return t('It cannot be read.');
  try {
    const isSecret = maskKnown(name, secrets) !== name || (await holdsSecret(bytes, secrets));
    return isSecret ? t('It holds a secret.') : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return t('{0} cannot be read: {1}.', name, error.message);
    throw error;
  }
}

/** Text names the scratch folder as an example does, so that it is the same in the next run. */
function withScratchPlaceholder(bytes: Buffer, folder: string): Buffer {
  if (!isText(bytes)) return bytes;
  const native = folder.replaceAll('/', '\\');
  const forms = [folder, native, JSON.stringify(native).slice(1, -1)];
  return Buffer.from(forms.reduce((text, each) => text.replaceAll(each, () => SCRATCH), bytes.toString()));
}

/** Every byte that is not UTF-8 reads as the same character, so a digest keeps two such files from matching. */
function textOf(bytes: Buffer): string {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (isUtf8(bytes)) return text;
  return text.replace('\ufffd', `[not UTF-8: ${digestOfBytes(bytes).slice(0, 12)}]$&`);
}
