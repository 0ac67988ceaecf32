import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { fromExactJson, tryJson } from '../matching/json';
import { isValues, toJson } from '../text/values';
import { Capture } from './capture';
import { confine, type Scope } from './confinement/confine';
import { endGroup, IS_POSIX, type Keeper } from './keeper';
import { HARNESS_FOLDER, type Launch } from './launch';
import { RUN_LIMITS } from './limits';
import type { Answer, FromHarness, HarnessRequest } from './messages';
import { inputFile, outputPipes } from './pipes';
import { isFunctionCall } from './request';
import { spellingOfJson, type Spelling } from './spelling';

/** How long output may keep coming after a process has gone. Beyond it, a descendant is holding the pipe open. */
const DRAIN_MS = 200;

export type Message = (FromHarness | { type: 'too-large' }) & { spelling?: Spelling };

export interface Ending {
  /** The exit code, or minus the number of the signal that ended it. */
  status: number;
  stdout: Capture;
  stderr: Capture;
}

interface CurrentCall extends Partial<Ending> {
  stdout: Capture;
  stderr: Capture;
  onMessage(message: Message): void;
  finish(ending: Ending): void;
}

/** A process that runs a skill's code. Every one of them is started here, and so confined. */
export class SkillProcess {
  private current?: CurrentCall;
  private keep: unknown;
  private hasExited = false;
  private stopping?: Promise<void>;
  private readonly gone: Promise<void>;

  private constructor(
    private readonly child: ChildProcess,
    private readonly outputs: Readable[],
    private readonly isWorker: boolean,
    private readonly endTree: () => Promise<void>,
  ) {
    const [stdout, stderr, messages] = outputs;
    stdout?.on('data', (chunk: Buffer) => this.capture('stdout', chunk));
    stderr?.on('data', (chunk: Buffer) => this.capture('stderr', chunk));
    if (messages) readLines(messages, (line) => this.receiveOrStop(line));
    // A process that dies resets its pipes; its exit says what happened.
    for (const stream of [...outputs, child.stdio[3]]) stream?.on('error', () => undefined);
    this.gone = this.watch();
  }

  /** Rejects with the system's error if the program cannot be started. */
  static async start(keeper: Keeper, launch: Launch, scope: Scope, input?: string): Promise<SkillProcess> {
    const mark = keeper.newMark();
    const { program, args, env } = confine({ ...launch, env: { ...launch.env, ...mark } }, scope, [HARNESS_FOLDER]);
    const pipes = IS_POSIX ? await outputPipes(keeper) : [];
    const stdio: StdioOptions = [
      input === undefined ? 'ignore' : inputFile(keeper, input),
      pipes[0]?.writer ?? 'pipe',
      pipes[1]?.writer ?? 'pipe',
      ...(launch.language === 'other' ? [] : (['pipe', 'pipe'] as const)),
    ];
    try {
      keeper.assertOpen();
      const child = spawn(program, args, {
        cwd: launch.cwd ?? scope.folder,
        env,
        stdio,
        detached: IS_POSIX,
        windowsHide: true,
      });
      await once(child, 'spawn');
      const outputs = [pipes[0]?.reader ?? child.stdout, pipes[1]?.reader ?? child.stderr, child.stdio[4] ?? []].flat();
      return new SkillProcess(child, outputs as Readable[], launch.isWorker, () =>
        keeper.endTree(child.pid as number, mark),
      );
    } catch (error) {
      for (const { reader } of pipes) reader.destroy();
      throw error;
    } finally {
      for (const each of stdio) if (typeof each === 'number') closeSync(each);
    }
  }

  get isAlive(): boolean {
    return !this.hasExited && !this.stopping;
  }

  /** Resolves when a worker has finished the call, or when the process is gone. The signal ends the process. */
  async run(request: HarnessRequest, signal: AbortSignal, onMessage: CurrentCall['onMessage']): Promise<Ending> {
    const stdout = new Capture(isFunctionCall(request) ? RUN_LIMITS.logBytes : RUN_LIMITS.resultBytes, request.endMark);
    const stderr = new Capture(RUN_LIMITS.logBytes, request.endMark);
    const stop = (): void => void this.stop();
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    else if (this.isWorker) this.send({ ...request, keep: this.keep });
    this.keep = undefined;
    const ending = await new Promise<Ending>((finish) => (this.current = { stdout, stderr, onMessage, finish }));
    signal.removeEventListener('abort', stop);
    return ending;
  }

  send(message: HarnessRequest | Answer): void {
    // Node's readline may end a line at the separators that JSON leaves as they are.
    const line = toJson(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
    (this.child.stdio[3] as Writable).write(`${line}\n`);
  }

  /** Ends the whole process tree. */
  async stop(): Promise<void> {
    if (!this.hasExited) await this.endOnce();
    await this.gone;
  }

  private endOnce(): Promise<void> {
    return (this.stopping ??= this.endTree());
  }

  private async watch(): Promise<void> {
    const closed = Promise.all(this.outputs.map((stream) => new Promise((resolve) => stream.on('close', resolve))));
    // Timers fire before input is read, so a busy runner needs one more turn to see what has arrived.
    const drains = (): Promise<unknown> =>
      Promise.race([closed, setTimeout(DRAIN_MS, false, { ref: false }).then(setImmediate)]);
    const [code, signal] = (await once(this.child, 'exit')) as [number | null, NodeJS.Signals];
    this.hasExited = true;
    // Windows may already have given the id to another process.
    if (IS_POSIX && (this.isWorker || !(await drains()))) await this.endOnce();
    if (!this.stopping) endGroup(this.child.pid as number);
    await Promise.all([drains(), this.stopping]);
    for (const stream of [...this.outputs, this.child.stdio[3]]) stream?.destroy();
    this.finish(code ?? -constants.signals[signal]);
  }

  private capture(name: 'stdout' | 'stderr', chunk: Buffer): void {
    this.current?.[name].add(chunk);
    this.finishIfComplete();
  }

  /** The skill shares the harness's process, so a message may be anything. It must not bring down the runner. */
  private receiveOrStop(line: string | undefined): void {
    try {
      this.receive(line);
    } catch (error) {
      this.current?.onMessage({ type: 'crash', message: String(error) });
      void this.stop();
    }
  }

  private receive(line: string | undefined): void {
    const value = line === undefined ? { type: 'too-large' } : tryJson(line, fromExactJson)?.value;
    if (!this.current || !isValues(value)) return;
    const message = { ...value, spelling: spellingOfJson(line ?? '') } as Message;
    if (message.type === 'imported') this.keep = message.keep;
    else if (message.type === 'done') this.current.status = message.status;
    else this.current.onMessage(message);
    this.finishIfComplete();
  }

  private finishIfComplete(): void {
    const { status, stdout, stderr } = this.current ?? {};
    if (status !== undefined && stdout?.isComplete && stderr?.isComplete) this.finish(status);
  }

  private finish(status: number): void {
    this.current?.finish({ status, stdout: this.current.stdout, stderr: this.current.stderr });
    this.current = undefined;
  }
}

/** A line that is over the limit is given as `undefined`, and never held in memory. */
function readLines(stream: Readable, onLine: (line: string | undefined) => void): void {
  let parts: Buffer[] = [];
  let length = 0;
  const add = (part: Buffer): void => {
    length += part.length;
    if (length <= RUN_LIMITS.resultBytes) parts.push(part);
  };
  stream.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
      add(chunk.subarray(start, end));
      onLine(length > RUN_LIMITS.resultBytes ? undefined : Buffer.concat(parts).toString());
      [parts, length, start] = [[], 0, end + 1];
    }
    add(chunk.subarray(start));
  });
}
