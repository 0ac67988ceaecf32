import type { CallRecord } from '../protocol/calls';

const MOST_REMEMBERED = 50;
/** An agent acts on a search at once. After this, the conversation has moved on. */
const RELEVANT_MS = 5 * 60_000;

export type Search = Pick<CallRecord, 'question' | 'candidates'>;

/** Recent `find_skills` requests, so that the log can say which question led to a call. */
export class Searches {
  private open: (Search & { at: number })[] = [];

  add(search: Search): void {
    this.open = [...this.open.slice(1 - MOST_REMEMBERED), { ...search, at: Date.now() }];
  }

  /** The search for that question; else the latest that offered the skill. A wrong question is worse than none. */
  leadingTo(name: string, question: string | undefined): Search | undefined {
    const recent = this.open.filter(({ at }) => Date.now() - at < RELEVANT_MS);
    return (
      recent.findLast((search) => search.question === question) ??
      recent.findLast(({ candidates }) => candidates.some(({ skill, score }) => skill === name && score > 0))
    );
  }

  /** Once a question has had its call, it must not be logged with a later, unrelated one. */
  forget(search: Search | undefined): void {
    this.open = this.open.filter((each) => each !== search);
  }
}
