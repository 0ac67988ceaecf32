import { t } from '@vscode/l10n';
import { dependenciesOf, type Library } from '../library/library';
import { blockingProblem } from '../library/manifest-problems';
import { doubtAboutVersion } from '../library/pins';
import { sideEffectsOf } from '../library/side-effects';
import type { Skill } from '../library/skill';
import { basename } from '../protocol/paths';
import type { CallRequest } from './call';

type Bindings = Pick<CallRequest, 'stubs' | 'callbacks'>;

/** Every skill whose code a call can reach: the skill itself, and its dependencies and callbacks unless stubbed. */
export function reachableFrom(skill: Skill, library: Library, { stubs = {}, callbacks }: Bindings = {}): Skill[] {
  const bound = [...(callbacks ?? [])].flatMap(([callback, name]) =>
    Object.hasOwn(stubs, callback) ? [] : (library.current(name) ?? []),
  );
  const reached = new Set([skill, ...bound]);
  for (const each of reached) {
    for (const dependency of library.dependenciesOf(each)) {
      if (!Object.hasOwn(stubs, dependency.name)) reached.add(dependency);
    }
  }
  return [...reached];
}

/** The skills with side effects that a call can reach. If there are none, it may run unasked. */
export function writersOf(skill: Skill, library: Library, bindings?: Bindings): Skill[] {
  return reachableFrom(skill, library, bindings).filter((each) => sideEffectsOf(each) === 'writes');
}

export function whyGated(writers: Skill[]): string {
  const names = [...new Set(writers.map(({ name }) => name))].join(', ');
  return t('Not run, because the side effects of {0} were not allowed.', names);
}

/** Whether a call that was allowed side effects may have had any, and so must not be made a second time. */
export function mayWrite(skill: Skill, library: Library, stubs: Bindings['stubs']): boolean {
  return writersOf(skill, library, { stubs, callbacks: skill.config.callbacks }).length > 0;
}

type PlannedCall = Pick<CallRequest, 'skill' | 'library' | 'stubs' | 'callbacks'>;

/** A dependency that cannot be read might have side effects, so it stops the call before anything runs. */
export function whyUncallable(call: PlannedCall): string | undefined {
  return reachableFrom(call.skill, call.library, call)
    .map((skill) => obstacleIn(skill, call))
    .find(Boolean);
}

function obstacleIn(skill: Skill, { skill: called, library, stubs = {} }: PlannedCall): string | undefined {
  const problem = blockingProblem(skill);
  if (problem) return t('{0} of {1} has an error: {2}', basename(problem.location.path), skill.name, problem.message);
  const missing = dependenciesOf(skill).find((each) => !Object.hasOwn(stubs, each.name) && !library.resolve(each));
  if (missing)
    return t(
      '{0} depends on {1}, which is not in this library. Add it, or stub it.',
      skill.name,
      missing.field.text ?? '',
    );
  // The called skill was chosen by its folder, as when each version's examples run.
  return skill === called ? undefined : doubtAboutVersion(skill, library);
}
