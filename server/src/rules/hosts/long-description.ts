import { t } from '@vscode/l10n';
import { LONGEST_DESCRIPTION } from '../../library/hosts';
import type { Rule } from '../rule';
import { skillPage, TIDES } from '../samples';
import { FAULTS, grade } from './reactions';
import { hostField } from './targets';

const CLAUDE_CODE_LIMIT = 1536;

export const longDescription: Rule = {
  name: 'long-description',
  severity: 'warning',
  summary: 'The description is longer than a target host allows.',
  reason: `Past 1,024 characters some hosts refuse the skill and others cut the end, where the "do not use" clause tends to
be. Claude Code cuts \`description\` and \`when_to_use\` together at 1,536. Characters are counted, not bytes.`,
  bad: skillPage({ description: `${TIDES} Covers${' every harbour, quay, slipway and marina,'.repeat(24)} and more.` }),
  good: skillPage(),
  checkSkill(skill) {
    const field = hostField(skill, 'description');
    const text = field?.text?.trim();
    if (!field || !text) return [];
    const whenToUse = hostField(skill, 'when_to_use')?.scalars() ?? [];
    const listed = [text, ...whenToUse.map((each) => each.text)].join(' - ');
    if (listed.length <= LONGEST_DESCRIPTION) return [];

    const { location } = field;
    const length = Array.from(text).length;
    // Claude Code, Copilot CLI and VS Code count UTF-16 units, so an emoji is two.
    const [fault, counted] =
      length > LONGEST_DESCRIPTION ? [FAULTS.longDescription, length] : [FAULTS.longDescriptionInUtf16, text.length];
    const message = t(
      'The description has {0} characters, and the limit is {1}. Move detail into the body.',
      counted,
      LONGEST_DESCRIPTION,
    );
    const refused = counted > LONGEST_DESCRIPTION ? grade(skill, fault, { message, location }) : [];
    if (refused.length > 0 || listed.length <= CLAUDE_CODE_LIMIT) return refused;
    return grade(skill, FAULTS.longListing, {
      message: t(
        'The description, with any when_to_use, has {0} characters and is cut at {1}. Move detail into the body.',
        listed.length,
        CLAUDE_CODE_LIMIT,
      ),
      location,
    });
  },
};
