import { execFile, spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { t } from '@vscode/l10n';
import { normalize } from '../protocol/paths';
import { HARNESS_FOLDER } from './launch';

export const IS_POSIX = process.platform !== 'win32';
export const SYSTEM_TOOLS = { PATH: `/usr/bin:/bin:${process.env.PATH}` };

/** Owns what a runner leaves on the machine. On POSIX, harness/keeper.sh removes it even if this process is killed. */
export class Keeper {
  private readonly root = normalize(realpathSync.native(mkdtempSync(`${tmpdir()}/skillwright-`)));
  private readonly variable = `SKILLWRIGHT_RUN_${randomUUID().slice(0, 8)}`;
  private readonly waiting: (() => void)[] = [];
  private readonly script?: ChildProcessByStdio<Writable, Readable, null>;
  private readonly closed?: Promise<unknown>;
  private names = 0;
  private isDisposed = false;

  constructor() {
    if (!IS_POSIX) return;
    const script = spawn('/bin/sh', [`${HARNESS_FOLDER}/keeper.sh`, `${this.variable}=`, this.root], {
      cwd: '/',
      env: SYSTEM_TOOLS,
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
    });
    script.stdin.on('error', () => undefined);
    createInterface({ input: script.stdout }).on('line', () => this.waiting.shift()?.());
    this.closed = new Promise((resolve) => script.on('close', resolve));
    script.on('close', () => this.waiting.splice(0).forEach((resolve) => resolve()));
    this.script = script;
  }

  /** A path of its own, for a file that must not outlive the runner. */
  newPath(): string {
    this.assertOpen();
    // The system may have tidied its temporary files since a server started.
    mkdirSync(this.root, { recursive: true, mode: 0o700 });
    // Padded, so that no path is the start of another.
    return `${this.root}/${String(++this.names).padStart(8, '0')}`;
  }

  newFolder(): string {
    const folder = this.newPath();
    mkdirSync(folder);
    return folder;
  }

  /** What cannot be removed now is tried again at the end. */
  async remove(path: string): Promise<void> {
    try {
      // Most calls write nothing, and this takes a tenth of the time.
      rmdirSync(path);
    } catch {
      await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
    }
  }

  /** A variable for a process's environment, by which its descendants can be found. */
  newMark(): Record<string, string> {
    return { [this.variable]: `${++this.names}.` };
  }

  /** Ends a process and its descendants, including those that left its group. */
  async endTree(pid: number, mark: Record<string, string>): Promise<void> {
    if (!IS_POSIX) {
      const taskkill = `${process.env.SystemRoot}/System32/taskkill.exe`;
      return new Promise((resolve) =>
        execFile(taskkill, ['/PID', String(pid), '/T', '/F'], { windowsHide: true }, () => resolve()),
      );
    }
    endGroup(pid);
    if (!this.script?.stdin.writable) return;
    this.script.stdin.write(`${this.variable}=${mark[this.variable]}\n`);
    await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  /** Whatever is made after the last sweep would be left behind. */
  assertOpen(): void {
    if (this.isDisposed) throw new Error(t('The run was cancelled.'));
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    this.script?.stdin.end();
    await this.closed;
    await this.remove(this.root);
  }
}

export function endGroup(pid: number): void {
  try {
    if (IS_POSIX) process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing of the group is left.
  }
}
