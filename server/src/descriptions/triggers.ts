import { countWords } from '../base/measure';
import { mayHave, readClauses } from './clauses';

const DETAILED_IN_WORDS = 30;

/** A description this long names so many tasks and things that a request finds it without a trigger. */
export function isDetailed(positive: string): boolean {
  return countWords(positive) >= DETAILED_IN_WORDS;
}

/** Whether a text may say in which situations to pick the skill, in any wording. An exclusion does not. */
export function statesTrigger(text: string): boolean {
  return mayHave(readClauses(text), 'trigger');
}
