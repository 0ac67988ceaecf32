import { t } from '@vscode/l10n';
import { countTokens, sizeOf, type Size } from '../../base/measure';
import type { Span } from '../../base/source';
import { firstLineOfBody, type Instructions } from '../../library/instructions';
import { hasCallableManifest } from '../../library/manifest';
import { blocksOf, SECTION_HEADINGS, sectionsOf, type Section } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import { isInsideAnotherSkill, isLikelyFor } from '../hosts/targets';
import type { Rule } from '../rule';
import type { Files } from '../samples';
import { moveSectionFix, moveTextFix } from './move-section';

const SECTIONS_NAMED = 3;
/** Of a page this many times the limit, compaction drops more than it keeps. */
const FAR_OVER = 2;
/** As in a table. A tokenizer takes such a run at once. */
const PADDING = /([ =─-])\1{3,}/g;

/** What a cut leaves of a page, as shares of the nearest limit. It stops short of that, so that the page can grow. */
const KEPT = { least: 0.25, most: 0.75 };

const UNITS: Record<keyof Size, (amount: number) => string> = {
  words: (amount) => t('{0} words', amount),
  lines: (amount) => t('{0} lines', amount),
  tokens: (amount) => t('about {0} tokens', amount),
};

const withVarieties = (varieties: string): Files => ({
  'skillwright.yaml': 'limits:\n  lines: 12\n',
  'skills/prune-roses/SKILL.md': `---
name: prune-roses
description: Plans the pruning of a rose bush. Use when a gardener asks where to cut. Not for hedges.
---

# Prune roses

## Varieties

${varieties}`,
});

const VARIETIES = `- Hybrid tea: cut to four buds.
- Floribunda: cut to six buds.
- Climber: shorten the side shoots.
- Rambler: remove the oldest canes.
`;

export const oversizedSkillMd: Rule = {
  name: 'oversized-skill-md',
  severity: 'warning',
  summary: 'SKILL.md is over 2,000 words, 500 lines or 5,000 tokens.',
  reason: `The whole of SKILL.md enters the context each time the skill is picked, and a model recalls less of a long
one. Keep the steps there, and move detail to \`references/\`, which is read only when it is needed. The quick fix moves
one section, or the later part of a page with no sections, and keeps its links working.

Claude Code keeps only 5,000 tokens of a skill when it compacts a conversation, so a page of more than twice that
is a warning, unless the skill is only for other hosts. The rest is advice, unless you set that limit yourself or the skill has a manifest with parameters or code.

Tokens are estimated, and Chinese is counted at its average word length. Change the limits under \`limits\` in
\`skillwright.yaml\`.`,
  bad: withVarieties(VARIETIES),
  good: {
    ...withVarieties('See [Varieties](references/varieties.md).\n'),
    'skills/prune-roses/references/varieties.md': VARIETIES,
  },
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const { instructions, config } = skill;
    if (!instructions || instructions.source.fault) return;
    const { text } = instructions.source;
    const whole = sizeOf(text);
    const exceeded = (['words', 'lines', 'tokens'] as const).filter((each) => whole[each] > config.limits[each]);
    const hard = exceeded.find((each) => isHardLimit(skill, each, text));
    const unit = hard ?? exceeded[0];
    if (!unit) return;
    const describe = UNITS[unit];

    const parts = partsOf(instructions);
    const largest = parts
      .map((section) => ({ section, size: sizeOf(text.slice(section.start, section.end))[unit] }))
      .sort((a, b) => b.size - a.size)
      .slice(0, SECTIONS_NAMED);
    const size = describe(whole[unit]);
    const limit = config.limits[unit];
    const related = largest.map(({ section, size }) => ({
      message: `"${section.title}" (${describe(size)})`,
      location: section.heading,
    }));
    const named = related.map(({ message }) => message).join(', ');
    const excess = excessOf(instructions, parts[0]?.start ?? text.length, config.limits);
    yield {
      message:
        named && !excess
          ? t(
              'SKILL.md has {0}; the limit is {1}. Move detail to references/. Largest sections: {2}.',
              size,
              limit,
              named,
            )
          : t('SKILL.md has {0}; the limit is {1}. Move detail to references/.', size, limit),
      location: sectionsOf(instructions)[0]?.heading ?? firstLineOfBody(instructions),
      isAboutTheWhole: true,
      severity: hard ? 'warning' : 'info',
      related,
      fixes: [
        ...(excess ? [moveTextFix(skill, instructions, excess)] : []),
        ...largest
          .filter(({ section, size }) => isWorthMoving(section, size, limit))
          .map(({ section }) => moveSectionFix(skill, instructions, section)),
      ],
    };
  },
};

/** No host counts words or lines, so those bind only an author who chose them, or our conventions. */
function isHardLimit(skill: Skill, unit: keyof Size, text: string): boolean {
  const { limits, file } = skill.config;
  if (unit === 'tokens' && countTokens(text.replace(PADDING, '$1')) > limits.tokens * FAR_OVER && isCompacted(skill))
    return true;
  return file?.root?.get('limits')?.get(unit) !== undefined || hasCallableManifest(skill);
}

function isCompacted(skill: Skill): boolean {
  return !isInsideAnotherSkill(skill) && isLikelyFor('claude-code', skill);
}

/** The outermost sections under the page's title. */
function partsOf(instructions: Instructions): Section[] {
  const sections = sectionsOf(instructions);
  const [first, second] = sections;
  const hasTitle =
    first && second
      ? first.level < second.level && (first.level === 1 || first.end === sections.at(-1)?.end)
      : first?.level === 1;
  let covered = 0;
  return sections.slice(hasTitle ? 1 : 0).filter(({ start, end }) => {
    if (start < covered) return false;
    covered = end;
    return true;
  });
}

/**
 * What to move where the text before the first section is itself too long. The cut falls before a paragraph if it can,
 * else before an item of a list, else before any line of prose; never within code or a table.
 */
function excessOf(instructions: Instructions, end: number, limits: Size): Span | undefined {
  const { text } = instructions.source;
  const shareUpTo = (offset: number): number => {
    const { words, lines, tokens } = sizeOf(text.slice(0, offset));
    return Math.max(words / limits.words, lines / limits.lines, tokens / limits.tokens);
  };
  if (shareUpTo(end) <= 1) return undefined;
  const prose = blocksOf(instructions).filter(
    ({ kind, start, content }) =>
      kind === 'text' && start < end && /[^\s>]/.test(text.charAt(start)) && !content.includes('|'),
  );
  const blocks = prose.map(({ start }) => start);
  const paragraphs = blocks.filter((start) => !/^(?:[-*+]|\d+[.)])\s/.test(text.slice(start, start + 12)));
  const lines = prose.flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(/(?<![^\n])\S/g), ({ index }) => start + index),
  );
  const opening = firstLineOfBody(instructions).start;
  const cuts = [paragraphs, blocks, lines].flatMap((starts) => {
    const cut = lastThatFits(starts, (start) => shareUpTo(start) <= KEPT.most);
    return cut !== undefined && cut > opening ? cut : [];
  });
  const start = cuts.find((cut) => shareUpTo(cut) >= KEPT.least) ?? cuts.at(-1);
  return start === undefined ? undefined : { start, end };
}

/** By halving, since each test measures the page up to that place. */
function lastThatFits(offsets: number[], fits: (offset: number) => boolean): number | undefined {
  const middle = Math.floor(offsets.length / 2);
  const offset = offsets[middle];
  if (offset === undefined) return undefined;
  return fits(offset)
    ? (lastThatFits(offsets.slice(middle + 1), fits) ?? offset)
    : lastThatFits(offsets.slice(0, middle), fits);
}

/** Triggers are needed at once, and a small section is hardly longer than the link that would replace it. */
function isWorthMoving({ title }: Section, size: number, limit: number): boolean {
  return size >= limit / 25 && !SECTION_HEADINGS.triggers.test(title);
}
