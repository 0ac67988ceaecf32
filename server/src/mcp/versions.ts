import type { Library } from '../library/library';
import { doubtAboutVersion } from '../library/pins';
import { candidatesOf, isCandidate } from '../routing/candidates';
import { CallRefused } from '../runner/request';
import type { Skill } from '../skill/skill';
import { nearMiss } from '../text/near-miss';
import { preview } from '../text/values';

/** The version in use. A disabled skill is as unknown as one that does not exist. */
export function skillNamed(name: string, library: Library): Skill {
  const skill = library.current(name);
  if (!skill || !isCandidate(skill)) {
    const meant = nearMiss(
      name,
      candidatesOf(library).map((each) => each.name),
    );
    throw new CallRefused(
      `There is no skill ${preview(name)}. ${meant ? `Did you mean ${meant}?` : 'Use find_skills.'}`,
    );
  }
  const doubt = doubtAboutVersion(skill, library);
  if (doubt) throw new CallRefused(`${doubt} Tell the user.`);
  return skill;
}

/** Gives a version on trial its share of the calls, evenly spaced. */
export class Rollout {
  private readonly credits = new Map<string, number>();

  choose(pinned: Skill, library: Library): Skill {
    const trial = pinned.config.versions.get(pinned.name)?.candidate;
    const candidate = library.named(pinned.name).find((each) => each.version === trial?.version && isCandidate(each));
    if (!trial || !candidate) return pinned;
    // A random start keeps the share true for servers that each take only a few calls.
    const credit = (this.credits.get(pinned.name) ?? Math.floor(Math.random() * 100)) + trial.percent;
    this.credits.set(pinned.name, credit % 100);
    return credit >= 100 ? candidate : pinned;
  }
}
