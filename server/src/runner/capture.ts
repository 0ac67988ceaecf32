import { t } from '@vscode/l10n';
import { RUN_LIMITS } from './limits';

/** The start and the end of a stream, however long it goes on. */
export class Capture {
  private head = Buffer.alloc(0);
  private readonly tail: Buffer[] = [];
  private tailLength = 0;
  private dropped = 0;
  private recent = Buffer.alloc(0);
  private markSeen = false;

  constructor(
    private readonly tailLimit: number,
    /** What a worker writes when the call's output is complete. */
    private readonly endMark: string,
  ) {}

  get isComplete(): boolean {
    return this.markSeen;
  }

  get isCut(): boolean {
    return this.dropped > 0;
  }

  add(chunk: Buffer): void {
    if (this.markSeen) return;
    const window = Buffer.concat([this.recent, chunk]);
    this.markSeen = window.includes(this.endMark);
    this.recent = window.subarray(-this.endMark.length);

    const room = RUN_LIMITS.logBytes - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    if (chunk.length <= room) return;
    this.tail.push(chunk.subarray(room));
    this.tailLength += chunk.length - room;
    if (this.tailLength <= this.tailLimit * 2) return;
    const kept = Buffer.concat(this.tail.splice(0)).subarray(-this.tailLimit);
    this.dropped += this.tailLength - kept.length;
    this.tailLength = kept.length;
    this.tail.push(kept);
  }

  text(): string {
    const gap = Buffer.from(this.isCut ? '\n…\n' : '');
    const [text = ''] = new TextDecoder().decode(Buffer.concat([this.head, gap, ...this.tail])).split(this.endMark, 1);
    return text.replaceAll('\r\n', '\n');
  }
}

/** A log short enough to show. */
export function shortLog(text: string): string {
  const { logBytes } = RUN_LIMITS;
  if (text.length <= logBytes * 2) return text;
  const short = [text.slice(0, logBytes), t('[The middle of a long log is left out.]'), text.slice(-logBytes)];
  // A slice would keep the whole text in memory.
  return Buffer.from(short.join('\n')).toString();
}
