import type { Changes } from '../text/changes';

/** An edit that is ready to apply, or a sentence that tells the author why there is none. */
export type Proposal = { changes: Changes } | Refusal;

export interface Refusal {
  refusal: string;
}
