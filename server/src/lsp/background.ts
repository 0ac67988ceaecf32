const SLICE_MILLISECONDS = 1;
/** Long enough for a reply to leave, which takes several turns of the event loop. */
const GIVE_WAY_MILLISECONDS = 8;

/** Runs long work in order, in slices short enough that a keystroke never waits for it. */
export class Background {
  private readonly queue: Iterator<void>[] = [];
  private isScheduled = false;
  private isGivingWay = false;

  constructor(private readonly onError: (error: unknown) => void) {}

  add(work: Iterator<void>): void {
    this.queue.push(work);
    this.schedule();
  }

  /** For work that someone is waiting for. */
  addFirst(work: Iterator<void>): void {
    this.queue.unshift(work);
    this.schedule();
  }

  /** Works now, for as long as the condition holds. */
  runWhile(condition: () => boolean): void {
    for (let work; (work = this.queue[0]) && condition();) {
      try {
        if (work.next().done) this.queue.shift();
      } catch (error) {
        this.queue.shift();
        this.onError(error);
      }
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
