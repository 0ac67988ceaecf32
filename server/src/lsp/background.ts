const SLICE_MILLISECONDS = 4;

/** Runs long work in order, in slices short enough that a keystroke never waits for it. */
export class Background {
  private readonly queue: Iterator<void>[] = [];
  private isScheduled = false;

  constructor(private readonly onError: (error: unknown) => void) {}

  add(work: Iterator<void>): void {
    this.queue.push(work);
    this.schedule();
  }

  /** Works now, for at most about this long. */
  runFor(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    for (let work; (work = this.queue[0]) && performance.now() < deadline; ) {
      try {
        if (work.next().done) this.queue.shift();
      } catch (error) {
        this.queue.shift();
        this.onError(error);
      }
    }
  }

  private schedule(): void {
    if (this.isScheduled || this.queue.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.runFor(SLICE_MILLISECONDS);
      this.isScheduled = false;
      this.schedule();
    });
  }
}
