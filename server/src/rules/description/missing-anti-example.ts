import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { confinesItself, handsOverToNeighbour, hasRefusingKey, limitsItsScope } from '../../descriptions/anti-examples';
import { splitExclusions } from '../../descriptions/exclusions';
import { rivalsOf } from '../../descriptions/rivals';
import { examplesOf } from '../../library/examples';
import { hasCallableManifest, hasForeignManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { describedAs, descriptionOf, hasMistypedKey, isMeantToBePicked, secondDescriptionOf } from './described';
import { addExclusionFix } from './exclusion-fix';

const PURPOSE = 'Plans the pruning of a rose bush. Use when a gardener asks where to cut.';

export const missingAntiExample: Rule = {
  name: 'missing-anti-example',
  severity: 'info',
  summary: 'Nothing says when the skill should not be used.',
  reason: `A near miss shares its words with the requests that a skill is for, so an agent takes the skill unless it is
told not to. Name the near miss, and the skill to use for it. The rule looks in the description, \`when_to_use\`,
\`when_not_to_use\` and SKILL.md, and for an example with \`trigger: false\`. A line that sends a case to a neighbour counts:
"For hedges, see \`trim-hedge\`". A rule about how to do the job, such as "do not edit the database", does not.

It is a warning for a skill whose manifest has parameters or code, unless that is another loader's, and advice otherwise.
[overlapping-skills](overlapping-skills.md) warns where two skills really claim the same requests. The quick fix adds a
clause that names the closest skill.`,
  bad: describedAs(PURPOSE),
  good: describedAs(`${PURPOSE} Do not use for hedges; use trim-hedge instead.`),
  *checkAmongNeighbours(skill, library) {
    const description = descriptionOf(skill);
    if (!description || !isMeantToBePicked(skill)) return;
    if (description.exclusions.length > 0 || hasAntiExampleElsewhere(skill)) return;
    if (library.skills.length > 1 && handsOverToNeighbour(skill, library)) return;
    const { location } = description.field;
    const rival = rivalsOf(skill, library)[0]?.skill;
    yield {
      ...(rival ? besideRival(skill, rival, location) : withoutRival(location)),
      severity: hasCallableManifest(skill) && !hasForeignManifest(skill) ? 'warning' : 'info',
    };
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
    related: [{ message: t('The closest skill is {0}.', rival.name), location: rival.location }],
    fixes: fix && [fix],
  };
}

function withoutRival(location: Location): Problem {
  return {
    message: t(
      'Nothing says when not to use this skill. Add "Do not use for…" with the nearest request that it should leave alone.',
    ),
    location,
  };
}

const hasAntiExampleElsewhere = memoize((skill: Skill): boolean => {
  const { manifest, instructions } = skill;
  return (
    [secondDescriptionOf(skill), ...skill.texts('when_to_use')].some(
      (text) => splitExclusions(text).exclusions.length > 0,
    ) ||
    confinesItself(skill.description) ||
    [manifest?.root, instructions?.frontMatter?.root].some((root) => hasRefusingKey(root)) ||
    hasMistypedKey(skill, ['when_not_to_use']) ||
    (instructions !== undefined && limitsItsScope(instructions)) ||
    examplesOf(skill).some(({ shouldTrigger }) => !shouldTrigger)
  );
});
