import { t } from '@vscode/l10n';
import { doubtAboutVersion } from '../library/pins';
import { dependenciesOf } from '../skill/dependencies';
import { parametersOf } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { isValues, type Values } from '../text/values';
import type { Scope } from './confinement/confine';
import type { Attempt } from './execute';
import type { Answer, Ask } from './messages';
import type { Called, CallRequest } from './request';
import { respelt, spellingAt, spellingOfJson, type Spelling } from './spelling';

/** Runs a dependency, or the skill that a callback is bound to, in its caller's folder. A failure throws in the caller. */
export async function answer(
  ask: Ask & { spelling?: Spelling },
  { request, scope, plan, recording }: Attempt,
  call: (request: CallRequest, scope: Scope) => Promise<Called>,
): Promise<Answer> {
  const refuse = (error: string, cost = 0): Answer => ({ type: 'answer', id: ask.id, error, cost });
  const skill = targetOf(ask, request);
  if (!skill) return refuse(t('{0} is bound to a skill that is not in this library.', ask.name));
  const doubt = doubtAboutVersion(skill, request.library);
  if (doubt) return refuse(doubt);
  const skills = [...scope.skills, skill];
  if (scope.skills.includes(skill))
    return refuse(t('These skills call each other in a cycle: {0}.', skills.map(({ name }) => name).join(' → ')));

  const { library, callbacks, allowSideEffects, python } = request;
  const { context, stubs } = plan.call;
  const parameters = parametersFrom(ask.args, skill);
  const typed = spellingAt(ask.spelling, 'args');
  const spelling = {
    ...(plan.spelling as object),
    parameters: Array.isArray(typed) ? parametersFrom(typed, skill) : undefined,
  };
  const event = recording.add({ kind: ask.kind, label: ask.name }, parameters);
  const called = await call(
    { skill, library, parameters, spelling, context, stubs, env: plan.env, callbacks, allowSideEffects, python },
    { ...scope, skills },
  );
  recording.include(event, Object.keys(stubs), called);

  const { outcome, error = '', cost, result = '', violations = [] } = called.report;
  if (outcome !== 'returned') return refuse(t('{0} failed: {1}', skill.name, error), cost);
  if (violations.length > 0)
    return refuse(t('The result of {0} breaks its return schema: {1}', skill.name, violations.join(' ')), cost);
  return { type: 'answer', id: ask.id, value: respelt(called.value, spellingOfJson(result)), cost };
}

function targetOf({ kind, name }: Ask, { skill, library, callbacks }: CallRequest): Skill | undefined {
  if (kind === 'callback') return library.current((callbacks ?? skill.config.callbacks).get(name) ?? '');
  const dependency = dependenciesOf(skill).find((each) => each.name === name);
  return dependency && library.resolve(dependency);
}

/** A skill passes one map of parameters; or their values in order, and then perhaps a map of the rest. */
function parametersFrom(args: unknown[], target: Skill): Values {
  const [first, last] = [args[0], args.at(-1)];
  if (isValues(first)) return first;
  const names = parametersOf(target)?.properties.map(({ name }) => name) ?? [];
  const inOrder = (isValues(last) ? args.slice(0, -1) : args).map((value, index) => [names[index] ?? index, value]);
  return { ...Object.fromEntries(inOrder), ...(isValues(last) ? last : {}) };
}
