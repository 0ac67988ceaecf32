const SLICE_MILLISECONDS = 1;
/** Long enough for a reply to leave, which takes several turns of the event loop. */
const GIVE_WAY_MILLISECONDS = 8;

/** Runs long work in order, in slices short enough that a keystroke never waits for it. */
export class Background {
  private readonly queue: Iterator<void>[] = [];
  private isScheduled = false;
  private isGivingWay = false;

  constructor(readonly onError: (error: unknown) => void) {}

  add(work: Iterator<void>): void {
    this.queue.push(work);
    this.schedule();
  }

  /** For work that someone is waiting for: it goes before the rest. */
  finish<Result>(work: Generator<void, Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      function* resolving(): Generator<void> {
        try {
          resolve(yield* work);
        } catch (error) {
          reject(error);
        }
      }
      this.queue.unshift(resolving());
      this.schedule();
    });
  }

  /** Works now, for as long as the condition holds. */
  runWhile(condition: () => boolean): void {
    for (let work; (work = this.queue[0]) && condition();) {
      try {
        if (!work.next().done) continue;
      } catch (error) {
        this.onError(error);
      }
      // The work itself may have put other work first.
      this.queue.splice(this.queue.indexOf(work), 1);
    }
  }

  /** Pauses once, for something urgent. */
  giveWay(): void {
    this.isGivingWay = this.isScheduled;
  }

  private schedule(): void {
    if (this.isScheduled || this.queue.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => (this.isGivingWay ? setTimeout(() => this.slice(), GIVE_WAY_MILLISECONDS) : this.slice()));
  }

  private slice(): void {
    this.isGivingWay = false;
    const deadline = performance.now() + SLICE_MILLISECONDS;
    this.runWhile(() => performance.now() < deadline);
    this.isScheduled = false;
    this.schedule();
  }
}
