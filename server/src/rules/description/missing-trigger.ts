import { t } from '@vscode/l10n';
import { isDetailed, splitExclusions, statesTrigger, type SplitText } from '../../descriptions/claims';
import { hasCallableManifest, hasForeignManifest } from '../../library/manifest';
import { findSection, sectionText } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import { isInsideAnotherSkill } from '../hosts/targets';
import type { Rule } from '../rule';
import {
  describedAs,
  descriptionOf,
  descriptionsOf,
  hasMistypedKey,
  isMeantToBePicked,
  vaguenessIn,
} from './described';
import { addTriggerFix } from './fixes';

const TRIGGER_FIELDS = ['when_to_use', 'when-to-use', 'trigger_keywords', 'keywords', 'triggers'];

export const missingTrigger: Rule = {
  name: 'missing-trigger',
  severity: 'info',
  summary: 'The description says what the skill does, but not when to use it.',
  reason: `An agent picks a skill before it reads SKILL.md, so the situations that call for the skill belong in the
description, in the words that users really say. Any wording counts, and so do \`when_to_use\` and trigger keywords. In a
skill with a manifest, the triggers section of SKILL.md counts too. "Do not use when…" is not a trigger. Hosts never see a
manifest, so a trigger in its description does not excuse the description in SKILL.md.

A skill with \`disable-model-invocation: true\` needs none, because a person picks it, and nor does one whose
description opens with "Deprecated:" or the like.

It is advice, since an agent often finds a skill by a concrete description alone, and many skills are loaded by name. It
is a warning for a skill whose manifest has parameters or code, unless that is [another loader's](manifest-schema.md), the
description has 30 words or more or says what it is not for, or the skill lies inside one that loads it.`,
  bad: describedAs('Plans the pruning of a rose bush from its variety and age.'),
  good: describedAs('Plans the pruning of a rose bush. Use when a gardener asks where or how hard to cut.'),
  *checkSkill(skill) {
    if (!isMeantToBePicked(skill)) return;
    const descriptions = descriptionsOf(skill);
    // The last is the one that hosts read. A loader that reads manifests reads SKILL.md too.
    const lacking = descriptions.slice(descriptions.findLastIndex(({ text }) => statesTrigger(text)) + 1);
    if (lacking.length === 0 || hasTriggerElsewhere(skill)) return;
    for (const description of lacking) {
      // A vague description must be written anew, and that finding already asks for a trigger.
      if (vaguenessIn(description) && skill.config.rules.get('vague-description') !== 'off') continue;
      const fix = addTriggerFix(skill, description);
      yield {
        message: t(
          'The description says what the skill does, but not when to pick it. Add a sentence such as "Use when the user asks to…", in the words that users really say.',
        ),
        location: description.field.location,
        severity: description === descriptionOf(skill) && needsOne(skill, description) ? 'warning' : 'info',
        fixes: fix && [fix],
      };
    }
  },
};

function needsOne(skill: Skill, { positive, exclusions }: SplitText): boolean {
  if (!hasCallableManifest(skill) || hasForeignManifest(skill) || isInsideAnotherSkill(skill)) return false;
  return exclusions.length === 0 && !isDetailed(positive);
}

export function hasTriggerElsewhere(skill: Skill): boolean {
  if (TRIGGER_FIELDS.some((key) => wordsIn(skill.field(key)?.value).some(claimsSomething))) return true;
  if (hasMistypedKey(skill, ['when_to_use', 'trigger_keywords'])) return true;
  const { manifest, instructions } = skill;
  if (!manifest || !instructions) return false;
  const section = findSection(instructions, 'triggers');
  return section !== undefined && claimsSomething(sectionText(instructions, section));
}

/** Public manifests also nest their triggers, as in `triggers: {keywords: […]}`. */
function wordsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(wordsIn) : [];
}

function claimsSomething(text: string): boolean {
  return /[^\s#*>.。-]/.test(splitExclusions(text).positive);
}
