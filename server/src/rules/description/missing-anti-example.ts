import { t } from '@vscode/l10n';
import { lazy, memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { splitExclusions } from '../../descriptions/exclusions';
import { rivalsOf } from '../../descriptions/rivals';
import { scopeLimitsIn } from '../../descriptions/scope-limits';
import { examplesOf } from '../../library/examples';
import type { Instructions } from '../../library/instructions';
import { blockAt } from '../../library/markdown';
import { isModelInvocable } from '../../library/overview';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { describedAs, descriptionOf, hasMistypedKey, secondDescriptionOf } from './described';
import { addExclusionFix } from './exclusion-fix';

const PURPOSE = 'Plans the pruning of a rose bush. Use when a gardener asks where to cut.';

export const missingAntiExample: Rule = {
  name: 'missing-anti-example',
  severity: 'info',
  summary: 'Nothing says when the skill should not be used.',
  reason: `A near miss shares its words with the requests that a skill is for, so an agent takes the skill unless it is
told not to. Name the near miss, and the skill to use for it. The rule looks in the description, \`when_to_use\`,
\`when_not_to_use\` and SKILL.md, and for an example with \`trigger: false\`. A rule about how to do the job, such as "do
not edit the database", does not count.

It is a warning for a skill with a manifest or a close rival in its library, and advice otherwise. The quick fix adds a
clause that names the rival.`,
  bad: describedAs(PURPOSE),
  good: describedAs(`${PURPOSE} Do not use for hedges; use trim-hedge instead.`),
  *checkAmongNeighbours(skill, library) {
    const description = descriptionOf(skill);
    if (!description || !isModelInvocable(skill)) return;
    if (description.exclusions.length > 0 || hasAntiExampleElsewhere(skill)) return;
    const { location } = description.field;
    const rival = rivalsOf(skill, library)[0]?.skill;
    yield rival ? besideRival(skill, rival, location) : withoutRival(skill, location);
  },
};

function besideRival(skill: Skill, rival: Skill, location: Location): Problem {
  const fix = addExclusionFix(skill, rival);
  return {
    message: t(
      'Nothing says when not to use this skill, and an agent could confuse it with {0}. Add "Do not use for…; use {0} instead."',
      rival.name,
    ),
    location,
    severity: 'warning',
    related: [{ message: t('The closest skill is {0}.', rival.name), location: rival.location }],
    fixes: fix && [fix],
  };
}

function withoutRival({ manifest }: Skill, location: Location): Problem {
  return {
    message: t(
      'Nothing says when not to use this skill. Add "Do not use for…" with the nearest request that it should leave alone.',
    ),
    location,
    severity: manifest ? 'warning' : 'info',
  };
}

const hasAntiExampleElsewhere = memoize((skill: Skill): boolean => {
  const { instructions } = skill;
  return (
    [secondDescriptionOf(skill), ...skill.texts('when_to_use')].some(
      (text) => splitExclusions(text).exclusions.length > 0,
    ) ||
    skill.texts('when_not_to_use').some((text) => text.trim() !== '') ||
    hasMistypedKey(skill, ['when_not_to_use']) ||
    (instructions !== undefined && limitsItsScope(instructions)) ||
    examplesOf(skill).some(({ shouldTrigger }) => !shouldTrigger)
  );
});

function limitsItsScope(instructions: Instructions): boolean {
  const { body, bodyStart } = instructions;
  const firstFenceOrComment = lazy(() => body.search(/```|~~~|<!--/));
  for (const { start, end } of scopeLimitsIn(body)) {
    if (firstFenceOrComment() === -1 || end < firstFenceOrComment()) return true;
    const block = blockAt(instructions, bodyStart + start);
    if (block?.kind !== 'code' && !block?.content.startsWith('<!--')) return true;
  }
  return false;
}
