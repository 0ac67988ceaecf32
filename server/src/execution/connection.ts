import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { RUN_LIMITS } from '../base/limits';
import { fromSkillJson, isValues, toJson, tryJson } from '../base/values';
import type { Answer, FromHarness, HarnessRequest } from './messages';
import { SYSTEM_TOOLS } from './reaper';

/** How long output may keep coming after a process has gone. Beyond it, a descendant is holding a pipe open. */
const DRAIN_MS = 200;

export type Message = FromHarness | { type: 'too-large' };

/** Descriptors 1 to 4 of a process. Only a harness has the last two. */
export type Streams = [stdout: Readable, stderr: Readable, toHarness?: Writable | null, fromHarness?: Readable | null];

/** The runner's ends of one process's pipes. */
export class Connection {
  readonly stdout: Capture;
  readonly stderr = new Capture(RUN_LIMITS.logBytes);
  onMessage: (message: Message) => void = () => undefined;
  private readonly closed: Promise<unknown>;

  constructor(
    private readonly streams: Streams,
    stdoutLimit: number,
  ) {
    const [stdout, stderr, , fromHarness] = streams;
    this.stdout = new Capture(stdoutLimit);
    stdout.on('data', (chunk: Buffer) => this.stdout.add(chunk));
    stderr.on('data', (chunk: Buffer) => this.stderr.add(chunk));
    if (fromHarness) readMessages(fromHarness, (message) => this.onMessage(message));
    // A process that dies resets its pipes; its exit says what happened.
    for (const stream of streams) stream?.on('error', () => undefined);
    this.closed = Promise.all(
      [stdout, stderr, fromHarness].map((stream) => stream && new Promise((resolve) => stream.on('close', resolve))),
    );
  }

  send(message: HarnessRequest | Answer): void {
    // Node's readline may end a line at the separators that JSON leaves as they are.
    const line = toJson(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
    this.streams[2]?.write(`${line}\n`);
  }

  /** Whether every writer closes its end in time. */
  async drains(): Promise<boolean> {
    // Timers fire before input is read, so a busy runner needs one more turn to see what has arrived.
    return Boolean(await Promise.race([this.closed, setTimeout(DRAIN_MS, false, { ref: false }).then(setImmediate)]));
  }

  close(): void {
    for (const stream of this.streams) stream?.destroy();
  }
}

/** The start and the end of a stream, however long it goes on. */
export class Capture {
  isCut = false;
  private head = Buffer.alloc(0);
  private readonly tail: Buffer[] = [];
  private tailLength = 0;

  constructor(private readonly tailLimit: number) {}

  add(chunk: Buffer): void {
    const room = RUN_LIMITS.logBytes - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    if (chunk.length <= room) return;
    this.tail.push(chunk.subarray(room));
    this.tailLength += chunk.length - room;
    if (this.tailLength <= this.tailLimit * 2) return;
    this.tail.push(Buffer.concat(this.tail.splice(0)).subarray(-this.tailLimit));
    [this.tailLength, this.isCut] = [this.tailLimit, true];
  }

  text(): string {
    const decoded = (parts: Buffer[]): string =>
      new TextDecoder().decode(Buffer.concat(parts)).replaceAll('\r\n', '\n');
    if (!this.isCut) return decoded([this.head, ...this.tail]);
    // Half of a secret could not be recognised, so the words at the cut go too.
    return `${decoded([this.head]).replace(/\S{0,200}$/, '')}\n…\n${decoded(this.tail).replace(/^\S{0,200}/, '')}`;
  }
}

/** The skill shares the harness's process, so a line may be anything. One over the limit is never held in memory. */
function readMessages(stream: Readable, onMessage: (message: Message) => void): void {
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
      const line = length > RUN_LIMITS.resultBytes ? '{"type":"too-large"}' : Buffer.concat(parts).toString();
      const message = tryJson(line, fromSkillJson)?.value;
      if (isValues(message)) onMessage(message as Message);
      [parts, length, start] = [[], 0, end + 1];
    }
    add(chunk.subarray(start));
  });
}

export async function createFifos(paths: string[]): Promise<void> {
  await promisify(execFile)('mkfifo', paths, { env: SYSTEM_TOOLS });
}

/** Never waits for the other end. Linux only: on macOS a reader misses large writes and the end of a FIFO. */
export function openFifo(path: string, direction: 'read' | 'write'): Socket {
  const readable = direction === 'read';
  const fd = openSync(path, (readable ? constants.O_RDONLY : constants.O_RDWR) | constants.O_NONBLOCK);
  return new Socket({ fd, readable, writable: !readable });
}
