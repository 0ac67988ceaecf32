import { t } from '@vscode/l10n';
import type { Library } from '../library/library';
import { sideEffectsOf } from '../skill/side-effects';
import type { Skill } from '../skill/skill';
import type { CallRequest } from './request';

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
