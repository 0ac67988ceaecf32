import { mayHave, readClauses, type ReadClause } from './clauses';
import type { Clause } from './sentences';

export interface SplitText {
  /** The text with its exclusions blanked out by spaces, so that offsets still hold. */
  positive: string;
  /** What says when not to pick the skill, or what to pick instead. None runs past the end of its sentence. */
  exclusions: Clause[];
}

/** Taking a claim for an exclusion would count the skill's own job against it. */
const LIKELY = 0.6;
/** A text nearly always opens with its job, and a skill that loses that clause may have no other. */
const LIKELY_AT_START = 0.9;

/** Splits a description, or a section of SKILL.md, into what it claims and what it turns away. */
export function splitExclusions(text: string, clauses: ReadClause[] = readClauses(text)): SplitText {
  const exclusions: Clause[] = [];
  let isOpen = false;
  for (const { start, end, joint, chances } of clauses) {
    const continued = isOpen && joint !== 'sentence';
    isOpen = chances.exclusion >= (joint === 'start' ? LIKELY_AT_START : LIKELY);
    if (!isOpen) continue;
    const from = continued ? (exclusions.pop() as Clause).start : start;
    exclusions.push({ start: from, end, text: text.slice(from, end) });
  }
  let positive = '';
  for (const { start, end } of exclusions) positive += text.slice(positive.length, start) + ' '.repeat(end - start);
  return { positive: positive + text.slice(positive.length), exclusions };
}

/** Whether a text may turn some requests away, in any wording. */
export function statesExclusion(text: string): boolean {
  return mayHave(readClauses(text), 'exclusion');
}
