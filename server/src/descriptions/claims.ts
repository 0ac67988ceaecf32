import { memoize } from '../base/memoize';
import { blocksOf, findSection } from '../library/markdown';
import type { Skill } from '../library/skill';
import { splitExclusions, type SplitText } from './exclusions';
import { opensScopeLimits } from './scope-limits';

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
