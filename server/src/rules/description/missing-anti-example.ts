import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { handsOverToNeighbour, hasRefusingKey, limitsItsScope } from '../../descriptions/anti-examples';
import { statesExclusion } from '../../descriptions/claims';
import { rivalsOf } from '../../descriptions/rivals';
import { examplesOf } from '../../library/examples';
import { hasCallableManifest, hasForeignManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { describedAs, descriptionOf, descriptionsOf, hasMistypedKey, isMeantToBePicked } from './described';
import { addExclusionFix } from './fixes';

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
clause to fill in, which names the closest skill if there is one.`,
  bad: describedAs(PURPOSE),
  good: describedAs(`${PURPOSE} Do not use for hedges; use trim-hedge instead.`),
  *checkAmongNeighbours(skill, library) {
    const descriptions = descriptionsOf(skill);
    if (descriptions.length === 0 || !isMeantToBePicked(skill) || hasAntiExample(skill)) return;
    if (library.skills.length > 1 && handsOverToNeighbour(skill, library)) return;
    // Last, since a model reads the lines.
    if (limitsScopeInBody(skill)) return;
    const rival = rivalsOf(skill, library)[0]?.skill;
    const isCalled = hasCallableManifest(skill) && !hasForeignManifest(skill);
    for (const description of descriptions) {
      const [{ location }, fix] = [description.field, addExclusionFix(skill, rival, description)];
      yield {
        ...(rival ? besideRival(rival, location) : withoutRival(location)),
        fixes: fix && [fix],
        severity: isCalled && description === descriptionOf(skill) ? 'warning' : 'info',
      };
    }
  },
};

function besideRival(rival: Skill, location: Location): Problem {
  return {
    message: t(
      'Nothing says when not to use this skill, and an agent could confuse it with {0}. Add "Do not use for…; use {0} instead."',
      rival.name,
    ),
    location,
    related: [{ message: t('The closest skill is {0}.', rival.name), location: rival.location }],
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

const hasAntiExample = memoize((skill: Skill): boolean => {
  const { manifest, instructions } = skill;
  return (
    [...descriptionsOf(skill).map(({ text }) => text), ...skill.texts('when_to_use')].some(statesExclusion) ||
    [manifest?.root, instructions?.frontMatter?.root].some((root) => hasRefusingKey(root)) ||
    hasMistypedKey(skill, ['when_not_to_use']) ||
    examplesOf(skill).some(({ shouldTrigger }) => !shouldTrigger)
  );
});

const limitsScopeInBody = memoize(
  ({ instructions }: Skill) => instructions !== undefined && limitsItsScope(instructions),
);
