import { memoize } from '../../base/memoize';
import type { Location } from '../../base/source';
import type { Host } from '../../library/hosts';
import type { Library } from '../../library/library';
import { isModelInvocable, overviewEntry, overviewTokens } from '../../library/overview';
import type { Skill } from '../../library/skill';
import { implicitInvocationOf } from '../hosts/codex-settings';
import { LISTING_BUDGETS } from '../hosts/reactions';
import { isOnlyPage, namedHosts, targetHosts } from '../hosts/targets';
import { skillPage, TIDES, type Files } from '../samples';

interface OverviewSize {
  /** What a model is shown, the costliest first. */
  skills: Skill[];
  tokens: number;
  isOverBudget: boolean;
  /** The target hosts whose own listing overflows. */
  overflows: { host: Host; isNamed: boolean; characters: number; budget: number }[];
}

export const overviewSizeOf = memoize((library: Library): OverviewSize => {
  const skills = library
    .active()
    .filter((skill) => isModelInvocable(skill) && !isOnlyPage(skill))
    .sort((a, b) => overviewEntry(b).tokens - overviewEntry(a).tokens);
  const tokens = overviewTokens(skills);
  const { limits, file } = (library.skills[0] as Skill).config;
  // An author who has set a budget and named no host is not held to every host's.
  const hasOwnBudget = file?.root?.get('limits')?.get('overview_tokens') !== undefined;
  const overflows = LISTING_BUDGETS.flatMap(({ host, characters: budget, skills: most = Infinity }) => {
    const shown = skills.filter((skill) => host !== 'codex' || implicitInvocationOf(skill)?.value !== false);
    for (const hostsOf of hasOwnBudget ? [namedHosts] : [namedHosts, targetHosts]) {
      const listed = shown.filter(({ name }) => library.named(name).some((copy) => hostsOf(copy).includes(host)));
      const characters = listed.reduce((sum, skill) => sum + overviewEntry(skill).text.length, 0);
      if (characters > budget || listed.length > most)
        return [{ host, isNamed: hostsOf === namedHosts, characters, budget }];
    }
    return [];
  });
  return { skills, tokens, isOverBudget: tokens > limits.overview_tokens, overflows };
});

export function descriptionLocation(skill: Skill): Location {
  return skill.field('description')?.location ?? skill.location;
}

/** For the pages of the two rules about the overview. */
export function libraryOnSmallBudget(isWordy: boolean): Files {
  const more =
    ' It covers every harbour, quay, slipway and marina on the coast, and gives heights in metres or feet for any day of the year.';
  return {
    'skillwright.yaml': 'limits:\n  overview_tokens: 85\n',
    ...skillPage({ description: isWordy ? TIDES + more : TIDES }),
  };
}
