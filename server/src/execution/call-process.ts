import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { t } from '@vscode/l10n';
import { RUN_LIMITS } from '../base/limits';
import type { Skill } from '../library/skill';
import { basename } from '../protocol/paths';
import { CallRefused, type CallScope } from './call';
import { Connection, createFifos, openFifo, type Capture, type Message, type Streams } from './connection';
import { HARNESS_FOLDER, throughProxy, type Launch } from './launch';
import type { Answer } from './messages';
import type { Plan } from './plan';
import { endGroup, IS_POSIX, Reaper } from './reaper';
import { confine } from './sandbox/confine';
import type { HostFilter } from './sandbox/host-filter';
import { hostListsOf } from './sandbox/permissions';

/** Node gives a child sockets rather than pipes, and on Linux `echo failed > /dev/stderr` is then an error. */
const NEEDS_FIFOS = process.platform === 'linux';

export interface Exit {
  /** The exit code, or minus the number of the signal that ended it. */
  status: number;
  /** The caller's abort signal ended it. */
  wasStopped: boolean;
  stdout: Capture;
  stderr: Capture;
  /** The hosts that it tried to reach, and that its security file does not list. */
  refusedHosts: string[];
}

export interface RunListener {
  signal: AbortSignal;
  onMessage(message: Message, reply: (answer: Answer) => void): void;
}

/**
 * A process that makes one call and ends. Every process of a skill is started here, and so confined. The Python harness
 * may instead make the call in a fork, and can then take another call.
 */
export class CallProcess {
  /** Whether it was started before its call was known. */
  isReused = false;
  private status?: number;
  private onExit?: (status: number) => void;
  private stopping?: Promise<void>;

  private constructor(
    private readonly child: ChildProcess,
    private readonly connection: Connection,
    private readonly launch: Launch,
    /** Its standard input and pipes are files whose names start with this. */
    private readonly files: string,
    private readonly filter: HostFilter | undefined,
    private readonly release: (endsTree: boolean) => Promise<void>,
  ) {
    child.once('exit', (code, signal) => {
      this.status = code ?? -constants.signals[signal as NodeJS.Signals];
      this.onExit?.(this.status);
    });
  }

  /** Throws CallRefused if the program cannot be started. Without a scope, it is not confined. */
  static async start(reaper: Reaper, launch: Launch, scope?: CallScope, input = ''): Promise<CallProcess> {
    const mark = reaper.newMark();
    const files = reaper.newFolder();
    const hostLists = hostListsOf(scope?.skills ?? []);
    const filter =
      hostLists.length > 0
        ? await (await import('./sandbox/host-filter')).startHostFilter(hostLists, files)
        : undefined;
    const marked = {
      ...launch,
      cleanUp: undefined,
      env: { ...(filter ? throughProxy(launch.env) : launch.env), ...mark },
    };
    const readable = [HARNESS_FOLDER, ...(launch.nodeModules ? [launch.nodeModules] : [])];
    const { program, args, env, cleanUp } = scope ? confine(marked, scope, readable, filter?.address) : marked;
    const fifos = NEEDS_FIFOS ? [`${files}/stdout`, `${files}/stderr`] : [];
    const opened: number[] = [];
    const open = (path: string, flags: string): number => opened[opened.push(openSync(path, flags)) - 1] as number;
    let readers: Streams | undefined;
    try {
      if (NEEDS_FIFOS) await createFifos(fifos);
      reaper.assertOpen();
      if (NEEDS_FIFOS) readers = fifos.map((path) => openFifo(path, 'read')) as unknown as Streams;
      if (launch.readsInput) writeFileSync(`${files}/stdin`, input);
      const stdio: StdioOptions = [
        launch.readsInput ? open(`${files}/stdin`, 'r') : 'ignore',
        ...(NEEDS_FIFOS ? fifos.map((path) => open(path, 'w')) : (['pipe', 'pipe'] as const)),
        ...(launch.language === 'other' ? [] : (['pipe', 'pipe'] as const)),
      ];
      const { cwd, windowsVerbatimArguments } = launch;
      const child = spawn(program, args, {
        cwd,
        env,
        stdio,
        detached: IS_POSIX,
        windowsHide: true,
        windowsVerbatimArguments,
      });
      await once(child, 'spawn');
      child.once('exit', () => cleanUp?.()).once('exit', () => filter?.close());
      const streams = child.stdio.slice(1).map((stream, index) => readers?.[index] ?? stream) as Streams;
      return new CallProcess(
        child,
        new Connection(streams, stdoutLimitOf(launch)),
        launch,
        files,
        filter,
        async (endsTree) => {
          if (endsTree) await reaper.endTree(child, mark);
          else endGroup(child);
          await reaper.remove(files);
        },
      );
    } catch (error) {
      for (const reader of readers ?? []) reader?.destroy();
      cleanUp?.();
      filter?.close();
      throw new CallRefused(whyNotStarted(error as NodeJS.ErrnoException, basename(launch.program)));
    } finally {
      opened.forEach(closeSync);
    }
  }

  get isAlive(): boolean {
    return this.status === undefined && !this.stopping;
  }

  /**
   * Resolves when the process that made the call has ended; the signal ends it. Gives undefined where a reused process
   * exited without beginning the call, as it does when packages or the skill's imports have changed since it started.
   */
  async run(
    { call, input }: Partial<Plan>,
    mayFork: boolean,
    { signal, onMessage }: RunListener,
  ): Promise<Exit | undefined> {
    let { connection } = this;
    let fork: number | undefined;
    let hasBegun = !this.launch.hasHarness;
    const stop = (): void => void this.stop();
    const hear = (message: Message): void => onMessage(message, (answer) => connection.send(answer));
    const status = await new Promise<number>((resolve) => {
      this.onExit = resolve;
      this.connection.onMessage = (message) => {
        if (!hasBegun && message.type === 'forked') {
          fork = message.pid;
          connection = this.connectToFork();
          connection.onMessage = hear;
        } else if (fork && message.type === 'exited') resolve(message.status);
        else hear(message);
        hasBegun = true;
      };
      signal.addEventListener('abort', stop);
      if (this.status !== undefined) resolve(this.status);
      else if (signal.aborted) stop();
      else if (call && this.launch.hasHarness) {
        if (input !== undefined && this.isReused) writeFileSync(`${this.files}/stdin`, input);
        connection.send({ ...call, isReused: this.isReused, pipes: mayFork ? `${this.files}/fork` : undefined });
      }
    });
    signal.removeEventListener('abort', stop);
    const wasStopped = signal.aborted;

    const hasDrained = await connection.drains();
    if (fork && hasDrained && this.isAlive) endGroup({ pid: fork });
    else await this.stop(Boolean(fork) || !hasDrained);
    connection.close();
    const isOutOfDate = !hasBegun && this.isReused && !wasStopped;
    const { stdout, stderr } = connection;
    return isOutOfDate
      ? undefined
      : { status, wasStopped, stdout, stderr, refusedHosts: [...(this.filter?.refused ?? [])] };
  }

  /** Ends the process and its group. With `endsTree`, which is slower, also the descendants that have left the group. */
  stop(endsTree = true): Promise<void> {
    return (this.stopping ??= this.release(endsTree).then(async () => {
      if (this.status === undefined) await once(this.child, 'exit');
      await this.connection.drains();
      this.connection.close();
    }));
  }

  private connectToFork(): Connection {
    const streams = [1, 2, 3, 4].map((fd) => openFifo(`${this.files}/fork.${fd}`, fd === 3 ? 'write' : 'read'));
    return new Connection(streams as unknown as Streams, stdoutLimitOf(this.launch));
  }
}

export type Program = Pick<Launch, 'language' | 'program' | 'args' | 'env' | 'nodeModules'>;

/**
 * Runs a program that is no call of the skill, such as its tests, in the skill's folder and in its sandbox. Leaves no
 * process and no temporary file. Throws if it cannot be started.
 */
export async function runFor(skill: Skill, program: Program, listener: RunListener): Promise<Exit> {
  const reaper = new Reaper();
  try {
    const folder = reaper.newFolder();
    const env = { ...program.env, PWD: skill.folder, TMPDIR: folder, TEMP: folder, TMP: folder };
    const launch = { ...program, env, cwd: skill.folder, hasHarness: false, isScript: false, readsInput: false };
    const started = await CallProcess.start(reaper, launch, { skills: [skill], folder, isScratch: true });
    return (await started.run({}, false, listener)) as Exit;
  } finally {
    await reaper.dispose();
  }
}

/** A script's output is its result, and a function's only a log. */
function stdoutLimitOf({ isScript }: Launch): number {
  return isScript ? RUN_LIMITS.resultBytes : RUN_LIMITS.logBytes;
}

function whyNotStarted({ code, message }: NodeJS.ErrnoException, program: string): string {
  if (code === 'EACCES')
    return t('{0} is not executable. Run chmod +x on it, or give it an extension such as .sh or .py.', program);
  if (code === 'ENOENT' && IS_POSIX)
    return t(
      '{0} could not be started. Check that its #! line names an installed program, and does not end in CRLF.',
      program,
    );
  if (code === 'E2BIG' || code === 'ENAMETOOLONG')
    return t('The arguments are too long for a command line. Use "call: stdin", or pass a file.');
  return t('{0} could not be started: {1}', program, message);
}
