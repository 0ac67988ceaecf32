import { t } from '@vscode/l10n';
import { insert } from '../../base/changes';
import { hasCjk } from '../../base/measure';
import { lineEndingOf } from '../../base/source';
import { firstLineOfBody, type Instructions } from '../../library/instructions';
import { hasCallableManifest } from '../../library/manifest';
import { findSection, SECTION_HEADINGS, sectionsOf, type SectionKind } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

/** Headings go into the author's page, so they follow its language, not the editor's. */
const HEADINGS: Record<SectionKind, { en: string; zh: string }> = {
  triggers: { en: 'Triggers', zh: '触发条件' },
  behaviour: { en: 'Behaviour', zh: '技能行为' },
  output: { en: 'Output format', zh: '输出格式' },
  cautions: { en: 'Cautions', zh: '注意事项' },
};

const CAUTIONARY = /boundar|troubleshoot|error|fail|mistake|caveat|guardrail|\b(?:not|never|don't)\b|错误|不要|不适/i;

const library = (more: string): Files => ({
  ...skillManifest('parameters:\n  port_name: { type: string, description: The port }'),
  'skills/find_tides/SKILL.md': `# Find tides
## Triggers
"When is high water at Dover?"
## Behaviour
Look the port up in the table.
${more}`,
});

export const missingSection: Rule = {
  name: 'missing-section',
  severity: 'info',
  summary: 'The SKILL.md beside a manifest lacks one of the four sections.',
  reason: `Once a skill is chosen, the model needs to know which questions it answers, what it does, what comes back and what
to beware of. Any usual heading counts, in English or Chinese: "When to use", "Steps", "Returns", "Notes".
The field \`when_to_use\` stands in for the first, and a heading of your own for the second. A skill with neither
parameters nor code is left alone.`,
  bad: library(''),
  good: library('## Output format\nTimes and heights.\n## Cautions\nTimes are in UTC.\n'),
  *checkSkill(skill) {
    const { instructions } = skill;
    if (!hasCallableManifest(skill) || !instructions || instructions.source.fault) return;
    const { source, body } = instructions;
    const language = hasCjk(body.slice(0, 200)) ? 'zh' : 'en';
    const missing = (Object.keys(HEADINGS) as SectionKind[])
      .filter((kind) => !findSection(instructions, kind) && !hasStandIn(skill, instructions, kind))
      .map((kind) => HEADINGS[kind][language]);
    if (missing.length === 0) return;
    const newLine = lineEndingOf(source.text);
    const headings = missing.map((heading) => `${newLine}## ${heading}${newLine}`).join('');
    const edits = [insert(source.path, source.text.length, source.text.endsWith('\n') ? headings : newLine + headings)];
    yield {
      message: t(
        'SKILL.md has no section for: {0}. The model reads these once it has chosen the skill.',
        missing.join(', '),
      ),
      location: firstLineOfBody(instructions),
      fixes: [{ title: t('Add the headings'), safe: false, edits }],
    };
  },
};

function hasStandIn(skill: Skill, instructions: Instructions, kind: SectionKind): boolean {
  if (kind === 'triggers') return skill.field('when_to_use') !== undefined;
  const titles = sectionsOf(instructions)
    .filter(({ level }) => level === 2)
    .map(({ title }) => title);
  if (kind === 'cautions') return titles.some((title) => CAUTIONARY.test(title));
  // Authors head their steps with the steps' own names.
  const usual = [CAUTIONARY, ...Object.values(SECTION_HEADINGS)];
  return kind === 'behaviour' && titles.some((title) => !usual.some((pattern) => pattern.test(title)));
}
