import { memoize } from '../base/memoize';
import { scriptFilesOf } from '../editing/skill-files';
import { reachableFrom, whyUncallable } from '../execution/gate';
import type { Library } from '../library/library';
import { sideEffectsOf } from '../library/side-effects';
import type { Skill } from '../library/skill';

const BY_RISK = ['none', 'unmarked', 'writes'];

const callbacksNamedBy = memoize((skill: Skill): string[] => {
  const paths = skill.registration ? [skill.registration.entry.path] : scriptFilesOf(skill);
  const code = paths.map((path) => skill.files.read(path)?.text ?? '');
  return [...skill.config.callbacks.keys()].filter((callback) => code.some((text) => text.includes(callback)));
});

/**
 * The callbacks to bind for a call. They are configured for a whole library, so one that writes would make every skill
 * ask for confirmation, an unmarked one would end all retries, and a broken one would stop every call. Such a one is
 * bound only where the code names it.
 */
export function callbacksFor(skill: Skill, library: Library): Map<string, string> {
  const bound = new Map<string, string>();
  const riskWith = (callbacks: Map<string, string>): number =>
    Math.max(...reachableFrom(skill, library, { callbacks }).map((each) => BY_RISK.indexOf(sideEffectsOf(each))));
  const isHarmless = (callbacks: Map<string, string>): boolean =>
    riskWith(callbacks) <= riskWith(bound) && !whyUncallable({ skill, library, callbacks });
  const isWanted = ([callback, name]: [string, string]): boolean =>
    !bound.has(callback) &&
    (isHarmless(new Map([[callback, name]])) ||
      reachableFrom(skill, library, { callbacks: bound }).some((each) => callbacksNamedBy(each).includes(callback)));
  // A bound skill may name further callbacks.
  for (let next; (next = [...skill.config.callbacks].find(isWanted));) bound.set(...next);
  return bound;
}
