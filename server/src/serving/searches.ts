import type { CallRecord } from '../protocol/calls';

const MOST_REMEMBERED = 50;

export type Search = Pick<CallRecord, 'question' | 'candidates'>;

/** Recent `find_skills` requests, so that the log can say which question led to a call. */
export class Searches {
  private open: Search[] = [];

  add(search: Search): void {
    this.open = [...this.open.slice(1 - MOST_REMEMBERED), search];
  }

  /** The search for that question; else the latest that offered the skill; else the latest, which then missed it. */
  leadingTo(name: string, question: string | undefined): Search | undefined {
    return (
      this.open.findLast((search) => search.question === question) ??
      this.open.findLast(({ candidates }) => candidates.some(({ skill }) => skill === name)) ??
      this.open.at(-1)
    );
  }

  /** Once a question has had its call, it must not be logged with a later, unrelated one. */
  forget(search: Search | undefined): void {
    this.open = this.open.filter((each) => each !== search);
  }
}
