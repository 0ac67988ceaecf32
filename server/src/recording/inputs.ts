// Finds the files that a typed call names, so that it can run among copies of them in a scratch folder.
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import { isValues } from '../base/values';
import { BY_PRODUCTS } from '../execution/scratch-files';
import { disk } from '../library/files/disk';
import { attachmentNames } from '../protocol/trials';
import { ancestorsOf, basename, dirname, extname, isAbsolute, isInside, normalize, resolve } from '../protocol/paths';

/** Of all of one call's inputs. They end up in the author's repository. */
const MOST_FILES = 1000;
const MOST_BYTES = 50_000_000;
const NO_PATH = /^\.?[/\\]*$|^\/dev\/|[\n\0]|:\/\/|\$\{scratch\}|^.{1024}/;
/** `--in=` or `logo=`, and the value. */
const NAMED_VALUE = /^([\w-]+=)?(.*)$/s;

export interface Input {
  from: string;
  /** Relative to the scratch folder. */
  to: string;
  /** A bare word that names a folder may as well be a sub-command, such as `build`. */
  isGuess?: boolean;
}

/** Rewrites the paths in a call's values, and gathers the files behind them. */
export class CallInputs {
  readonly inputs: Input[];
  /** Each path as it was typed, to what the call is given in its place. */
  readonly renamed = new Map<string, string>();

  /** Relative paths keep their names, so no other file may be given one of them. */
  private reserved: string[] = [];

  /** A relative path is looked for in each of `folders`. */
  constructor(
    attached: string[],
    private readonly folders: string[],
  ) {
    const names = attachmentNames(attached);
    this.inputs = attached.map((from, index) => ({ from, to: names[index] as string }));
  }

  relocate<Value>(value: Value): Value {
    const typed: string[] = [];
    mapTyped(value, (text) => (typed.push(text), text));
    this.reserved = typed.filter(isLocal).map((text) => normalize(text).replace(/\/$/, ''));
    return mapTyped(value, (text) => {
      const name = NO_PATH.test(text) ? text : (this.renamed.get(text) ?? this.nameFor(text));
      if (name !== text) this.renamed.set(text, name);
      return name;
    }) as Value;
  }

  private nameFor(typed: string): string {
    const portable = typed.replaceAll('\\', '/');
    if (this.inputs.some(({ to }) => isInside(normalize(typed), to))) return portable;
    const written = typed.replace(/^~(?=[/\\])/, () => homedir());
    const candidates = this.folders.map((folder) => resolve(folder, written));
    const from = candidates.find((path) => disk.kindOf(path));
    if (from) {
      const known = this.inputs.find((input) => input.from === from);
      if (known) return known.to;
      const isFolder = disk.kindOf(from) === 'folder';
      const isGuess = isFolder && isLocal(typed) && !portable.includes('/');
      // An example cannot hold an empty folder, but it runs in one.
      if (isFolder && disk.list(from).length === 0) return isGuess ? typed : '.';
      const to = isLocal(typed) ? normalize(typed).replace(/\/$/, '') : this.freeName(basename(from));
      this.inputs.push({ from, to, isGuess });
      return isLocal(typed) ? portable : to;
    }
    // What does not exist yet is an output, if it lies in a folder of this machine. `/api/users` does not.
    const isOutput = isLocal(typed)
      ? /[/\\]./.test(normalize(written)) && extname(written) && candidates.some((path) => disk.kindOf(dirname(path)))
      : [...ancestorsOf(candidates[0] ?? '')].slice(0, -1).some((folder) => disk.kindOf(folder));
    return isOutput ? this.freeName(basename(written)) : typed;
  }

  private freeName(name: string): string {
    const taken = [...this.inputs.map(({ to }) => to), ...this.renamed.values(), ...this.reserved];
    let free = name;
    for (let number = 2; taken.some((each) => isInside(each, free)); number++) free = `${number}/${name}`;
    return free;
  }
}

const isLocal = (typed: string): boolean => !isAbsolute(typed) && !/^(~\/|\.\.(\/|$))/.test(normalize(typed));

/** Changes each text that may be a path: a value, what follows its name, or an item of a list of absolute paths. */
function mapTyped(value: unknown, change: (typed: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapTyped(item, change));
  if (isValues(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapTyped(each, change)]));
  if (typeof value !== 'string') return value;
  const [, name = '', typed = ''] = NAMED_VALUE.exec(value) ?? [];
  const items = typed.split(',');
  return name + (items.every(isAbsolute) ? items : [typed]).map(change).join(',');
}

/**
 * Copies the inputs into a folder, so that what is saved later is what the call read. Like a saved example, the copies
 * have no link, permission or empty folder. Throws past the limits.
 */
export async function snapshot(inputs: Input[], folder: string): Promise<Input[]> {
  const copies: Input[] = [];
  const size = { files: 0, bytes: 0 };
  async function copy(input: Input, from: string, to: string, around: string[] = []): Promise<void> {
    const stats = await stat(from).catch(() => undefined);
    if (++size.files > MOST_FILES || (size.bytes += stats?.size ?? 0) > MOST_BYTES) throw tooLarge(input);
    if (stats?.isFile()) {
      await mkdir(dirname(to), { recursive: true });
      return writeFile(to, await readFile(from));
    }
    const real = disk.realPath(from);
    if (around.includes(real)) return;
    for (const { name } of disk.list(from))
      if (!BY_PRODUCTS.has(name)) await copy(input, `${from}/${name}`, `${to}/${name}`, [...around, real]);
  }

  for (const [index, input] of inputs.entries()) {
    const [to, before] = [`${folder}/${index}/${basename(input.to)}`, { ...size }];
    if (!disk.kindOf(input.from)) throw new Error(t('{0} does not exist.', input.from));
    try {
      await copy(input, input.from, to);
      if (!disk.kindOf(to)) throw new Error(t('{0} holds no file that can be copied.', input.from));
      copies.push({ ...input, from: to });
    } catch (error) {
      if (!input.isGuess) throw error;
      Object.assign(size, before);
    }
  }
  return copies;
}

/** A copy of an input in which the named files are empty. The names are relative to the scratch folder. */
export async function withEmptied(input: Input, names: string[], folder: string): Promise<Input> {
  const [copy] = (await snapshot([{ ...input, isGuess: false }], folder)) as [Input];
  for (const path of names.map((name) => copy.from + name.slice(input.to.length)))
    if (disk.kindOf(path)) await writeFile(path, '');
  return copy;
}

function tooLarge({ from }: Input): Error {
  return new Error(
    t(
      'With {0}, the inputs are over {1} files or {2} MB. Name less, or for an output a name that does not exist yet.',
      from,
      MOST_FILES,
      MOST_BYTES / 1e6,
    ),
  );
}
