// Finds the files that a typed call names, so that it can run among copies of them in a scratch folder.
import { cp, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import { isValues } from '../base/values';
import { disk } from '../library/files/disk';
import { attachmentNames } from '../protocol/trials';
import { ancestorsOf, basename, dirname, extname, isAbsolute, isInside, normalize, resolve } from '../protocol/paths';

/** Of all of one call's inputs. They end up in the author's repository. */
const MOST_FILES = 1000;
const MOST_BYTES = 50_000_000;
const BY_PRODUCTS = ['.git', '.venv', '__pycache__', 'node_modules'];
const NO_PATH = /^$|^\.$|^\/+$|^\/dev\/|[\n\0]|:\/\/|\$\{scratch\}|^.{1024}/;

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

  /** A relative path is looked for in each of `folders`. */
  constructor(
    attached: string[],
    private readonly folders: string[],
  ) {
    const names = attachmentNames(attached);
    this.inputs = attached.map((from, index) => ({ from, to: names[index] as string }));
  }

  relocate<Value>(value: Value): Value {
    if (Array.isArray(value)) return value.map((item: unknown) => this.relocate(item)) as Value;
    if (isValues(value))
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, this.relocate(each)])) as Value;
    if (typeof value !== 'string') return value;
    const [, option = '', typed = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(value) ?? [];
    const name = NO_PATH.test(typed) ? typed : (this.renamed.get(typed) ?? this.nameFor(typed));
    if (name !== typed) this.renamed.set(typed, name);
    return (option + name) as Value;
  }

  private nameFor(typed: string): string {
    if (this.inputs.some(({ to }) => isInside(normalize(typed), to))) return typed;
    const written = typed.replace(/^~(?=[/\\])/, () => homedir());
    const candidates = this.folders.map((folder) => resolve(folder, written));
    const isLocal = !isAbsolute(written) && !normalize(written).startsWith('..');
    const from = candidates.find((path) => disk.kindOf(path));
    if (from) {
      const known = this.inputs.find((input) => input.from === from);
      if (known) return known.to;
      const to = isLocal ? normalize(written).replace(/\/$/, '') : this.freeName(basename(from));
      if (disk.kindOf(from) === 'folder' && disk.list(from).length === 0) return '.';
      this.inputs.push({ from, to, isGuess: disk.kindOf(from) === 'folder' && !/[/\\]/.test(typed) });
      return isLocal ? typed : to;
    }
    // What does not exist yet is an output, if it lies in a folder of this machine. `/api/users` does not.
    const isOutput = isLocal
      ? /[/\\]./.test(normalize(written)) && extname(written) && candidates.some((path) => disk.kindOf(dirname(path)))
      : [...ancestorsOf(candidates[0] ?? '')].slice(0, -1).some((folder) => disk.kindOf(folder));
    return isOutput ? this.freeName(basename(written)) : typed;
  }

  private freeName(name: string): string {
    const taken = [...this.inputs.map(({ to }) => to), ...this.renamed.values()];
    return attachmentNames([...taken, name]).at(-1) as string;
  }
}

/** Copies the inputs into a folder, so that what is saved later is what the call read. Throws past the limits. */
export async function snapshot(inputs: Input[], folder: string): Promise<Input[]> {
  const copies: Input[] = [];
  const size = { files: 0, bytes: 0 };
  for (const [index, input] of inputs.entries()) {
    const [copy, before] = [`${folder}/${index}/${basename(input.to)}`, { ...size }];
    const filter = async (path: string): Promise<boolean> => {
      const stats = BY_PRODUCTS.includes(basename(path)) ? undefined : await stat(path).catch(() => undefined);
      if (++size.files > MOST_FILES || (size.bytes += stats?.size ?? 0) > MOST_BYTES) throw tooLarge(input);
      return Boolean(stats?.isFile() || stats?.isDirectory());
    };
    if (!disk.kindOf(input.from)) throw new Error(t('{0} does not exist.', input.from));
    try {
      await cp(input.from, copy, { recursive: true, dereference: true, filter });
      copies.push({ ...input, from: copy });
    } catch (error) {
      if (!input.isGuess) throw error;
      Object.assign(size, before);
    }
  }
  return copies;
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
