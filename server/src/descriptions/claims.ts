// What a skill's description claims, and what it turns away.
import { countWords } from '../base/measure';
import { memoize, memoizeByText } from '../base/memoize';
import { blocksOf, findSection } from '../library/markdown';
import type { Skill } from '../library/skill';
import { mayHave, readClausesWith, type ReadClause } from './clauses';
import { trainedModels } from './model/models';
import { opensScopeLimits } from './scope-limits';
import type { Clause } from './sentences';

export interface SplitText {
  /** The text with its exclusions blanked out by spaces, so that offsets still hold. */
  positive: string;
  /** What says when not to pick the skill, or what to pick instead. None runs past the end of its sentence. */
  exclusions: readonly Clause[];
}

/** Taking a claim for an exclusion would count the skill's own job against it. */
const LIKELY = 0.6;
/** A text nearly always opens with its job, and a skill that loses that clause may have no other. */
const LIKELY_AT_START = 0.9;

/** Only the conclusions are kept, since the clauses take several times the memory. */
const readingOf = memoizeByText((text) => {
  const clauses = readClausesWith(trainedModels(), text);
  return {
    split: splitByClauses(text, clauses),
    hasExclusion: mayHave(clauses, 'exclusion'),
    hasTrigger: mayHave(clauses, 'trigger'),
  };
}, 5000);

/** Splits a description, or a section of SKILL.md, into what it claims and what it turns away. */
export function splitExclusions(text: string): SplitText {
  return readingOf(text).split;
}

export function splitByClauses(text: string, clauses: ReadClause[]): SplitText {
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
  return readingOf(text).hasExclusion;
}

/** Whether a text may say in which situations to pick the skill, in any wording. An exclusion does not. */
export function statesTrigger(text: string): boolean {
  return readingOf(text).hasTrigger;
}

const DETAILED_IN_WORDS = 30;

/** A description this long names so many tasks and things that a request finds it without a trigger. */
export function isDetailed(positive: string): boolean {
  return countWords(positive) >= DETAILED_IN_WORDS;
}

/** Text that says which requests a skill takes, and text that says which it turns away. */
export interface Claims {
  takes: string;
  refuses: string;
}

const LEAD_IN = /[:：][*_]*$|^(\*\*|__)[^\n]*\1$/;
const BARE_REFUSAL =
  /^\W*(?:not\b|never\b|avoid|skip|don['’]t|do not|should(?: not|n['’]t)|non-)|^[*_]*(?:不要|不应|不该|请勿|非触发)/i;
const CROSSED_OUT = /^(?:❌|🚫|⛔|✗|✘)/;

export const splitDescriptionOf = memoize((skill: Skill): SplitText => splitExclusions(skill.description));

/** What a model reads before it chooses. */
export const summaryOf = memoize((skill: Skill): Claims =>
  joined([toClaims(splitDescriptionOf(skill)), ...skill.texts('when_to_use').map(claimsIn)]),
);

/** The triggers section of SKILL.md. Only a loader that reads manifests sees it before the choice. */
export const triggersSectionOf = memoize(({ manifest, instructions }: Skill): Claims => {
  const section = manifest && instructions && findSection(instructions, 'triggers');
  if (!section) return joined([]);
  const blocks = blocksOf(instructions).filter(({ start }) => start >= section.heading.end && start < section.end);
  // A heading speaks for its whole section, and a lead-in for the blocks up to the next.
  let refusingLevel = Infinity;
  let isAfterRefusal = false;
  return joined(
    blocks.map(({ kind, level, content }) => {
      if (kind === 'heading' && level <= refusingLevel) refusingLevel = isRefusal(content) ? level : Infinity;
      if (kind === 'heading' || LEAD_IN.test(content)) isAfterRefusal = isRefusal(content);
      const isRefused = refusingLevel < Infinity || isAfterRefusal || CROSSED_OUT.test(content);
      return isRefused ? { takes: '', refuses: content } : claimsIn(content);
    }),
  );
});

function isRefusal(label: string): boolean {
  return CROSSED_OUT.test(label) || BARE_REFUSAL.test(label) || opensScopeLimits(label);
}

function claimsIn(text: string): Claims {
  return toClaims(splitExclusions(text));
}

function toClaims({ positive, exclusions }: SplitText): Claims {
  return { takes: positive, refuses: exclusions.map((clause) => clause.text).join('\n') };
}

function joined(parts: Claims[]): Claims {
  return { takes: parts.map(({ takes }) => takes).join('\n'), refuses: parts.map(({ refuses }) => refuses).join('\n') };
}
