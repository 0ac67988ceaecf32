import { execFile, spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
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
const TASKKILL_TIMEOUT_MS = 10_000;

/** Owns what a runner leaves on the machine. On POSIX, harness/reaper.sh removes it even if this process is killed. */
export class Reaper {
  private readonly variable = `SKILLWRIGHT_RUN_${randomUUID().slice(0, 8)}`;
  private readonly waiting: (() => void)[] = [];
  private root?: string;
  private script?: ChildProcessByStdio<Writable, Readable, null>;
  private closed?: Promise<unknown>;
  private names = 0;
  private isDisposed = false;

  /** A folder that does not outlive the runner. */
  newFolder(): string {
    this.assertOpen();
    // Padded, so that no path is the start of another.
    const folder = `${(this.root ??= this.start())}/${String(++this.names).padStart(8, '0')}`;
    // The system may have tidied its temporary files since a server started.
    mkdirSync(this.root, { recursive: true, mode: 0o700 });
    mkdirSync(folder);
    return folder;
  }

  /** What cannot be removed now is tried again at the end. */
  async remove(folder: string): Promise<void> {
    try {
      // Most calls write nothing, and this takes a tenth of the time.
      rmdirSync(folder);
    } catch {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
    }
  }

  /** A variable for a process's environment, by which its descendants can be found. */
  newMark(): Record<string, string> {
    return { [this.variable]: `${++this.names}.` };
  }

  /** Ends a process and its descendants, including those that left its group. */
  async endTree(child: ChildProcess, mark: Record<string, string>): Promise<void> {
    // Once a process has exited, Windows may give its id to another.
    if (!IS_POSIX && child.exitCode === null && child.signalCode === null) await taskkill(child.pid as number);
    endGroup(child);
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
    if (this.root) await this.remove(this.root);
  }

  private start(): string {
    const root = normalize(realpathSync.native(mkdtempSync(`${tmpdir()}/skillwright-`)));
    if (!IS_POSIX) return root;
    const script = spawn('/bin/sh', [`${HARNESS_FOLDER}/reaper.sh`, `${this.variable}=`, root], {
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
    return root;
  }
}

/** Windows has no groups, so there it ends the process alone. */
export function endGroup(leader: Pick<ChildProcess, 'pid'> & Partial<Pick<ChildProcess, 'kill'>>): void {
  try {
    if (IS_POSIX) process.kill(-(leader.pid as number), 'SIGKILL');
    else leader.kill?.();
  } catch {
    // Nothing of the group is left.
  }
}

/** It may fail, as where a policy forbids it. */
function taskkill(pid: number): Promise<unknown> {
  const options = { windowsHide: true, timeout: TASKKILL_TIMEOUT_MS };
  const program = `${process.env.SystemRoot}/System32/taskkill.exe`;
  return new Promise((resolve) => execFile(program, ['/PID', String(pid), '/T', '/F'], options, resolve));
}
