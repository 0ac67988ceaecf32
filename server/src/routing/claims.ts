import { splitExclusions } from '../language/exclusions';
import { blocksOf, type Block } from '../skill/markdown';
import { findSection } from '../skill/sections';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';

/** Text that says which requests a skill takes, and text that says which it turns away. */
export interface Claims {
  takes: string;
  refuses: string;
}

const LABEL = /[:：][*_]*$|^(\*\*|__)[^\n]*\1$/;
const NEGATION = /\b(?:not|never|avoid|skip|anti|negative|out of scope)\b|n['’]t|[不勿非]|反例|排除|❌|🚫/i;
const CROSSED_OUT = /^(?:❌|🚫|⛔|✗|✘)/;

/** What a model reads before it chooses. */
export const summaryOf = memoize((skill: Skill): Claims =>
  joined([skill.description, ...skill.texts('when_to_use')].map(claimsIn)),
);

/** The triggers section of SKILL.md. Only a loader that reads manifests sees it before the choice. */
export const triggersSectionOf = memoize(({ manifest, instructions }: Skill): Claims => {
  const section = manifest && instructions && findSection(instructions, 'triggers');
  if (!section) return joined([]);
  const blocks = blocksOf(instructions).filter(({ start }) => start >= section.heading.end && start < section.end);
  let isUnderRefusal = false;
  return joined(
    blocks.map((block) => {
      if (isLabel(block)) isUnderRefusal = NEGATION.test(block.content);
      const isRefused = isUnderRefusal || CROSSED_OUT.test(block.content);
      return isRefused ? { takes: '', refuses: block.content } : claimsIn(block.content);
    }),
  );
});

/** A heading or a lead-in, which speaks for the blocks after it. */
function isLabel({ kind, content }: Block): boolean {
  return kind === 'heading' || (kind === 'text' && LABEL.test(content));
}

function claimsIn(text: string): Claims {
  const { positive, exclusions } = splitExclusions(text);
  return { takes: positive, refuses: exclusions.map((clause) => clause.text).join('\n') };
}

function joined(parts: Claims[]): Claims {
  return { takes: parts.map(({ takes }) => takes).join('\n'), refuses: parts.map(({ refuses }) => refuses).join('\n') };
}
