import { t } from '@vscode/l10n';
import { basename, relative } from 'pathe';
import { withScratch } from '../matching/scratch';
import { validate, withDefaults } from '../schema/validate';
import { dependenciesOf } from '../skill/dependencies';
import { entryOf, type EntryPoint } from '../skill/entry';
import { blockingProblem } from '../skill/manifest-problems';
import { parametersOf, returnOf, type Shape } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { isValues, toJson, type Values } from '../text/values';
import { flagsOf } from './flags';
import { functionStubs, namedStubs } from './function-stubs';
import type { HarnessRequest } from './messages';
import { isFunctionCall, Refusal, type CallRequest } from './request';
import { reachableFrom } from './side-effect-gate';

/** All that a call needs, with nothing left to look up in the skill. */
export interface Plan {
  call: Omit<HarnessRequest, 'isOnlyCall' | 'endMark'>;
  env: Record<string, string>;
  /** What the result must meet. */
  returns?: Shape;
}

/** Throws a Refusal where the call cannot be made as its author declared it. */
export function planCall(request: CallRequest, folder: string, isScratch: boolean): Plan {
  const { skill, written } = request;
  for (const each of reachableFrom(skill, request.library, request)) assertCallable(each, request);
  const entry = existingEntry(request);
  const expand = <Value>(value: Value): Value => (isScratch ? withScratch(value, folder) : value);

  // The schemas describe the skill's own entry, and say nothing of another script.
  const isOwnEntry = entry.path === (entryOf(skill) ?? entry).path;
  const schema = isOwnEntry ? parametersOf(skill)?.schema : undefined;
  const parameters = expand(withDefaults(schema, request.parameters ?? {}));
  const isChecked = !request.unchecked && (request.parameters || !request.args || isFunctionCall(entry));
  const violations = schema && isChecked ? validate(schema, parameters, 'parameters') : [];
  if (violations.length > 0) throw new Refusal(violations.map(({ message }) => message).join(' '));

  const generated = (): string[] => {
    if (entry.call === 'flags') return flagsOf(parameters, schema, written);
    return entry.call === 'json-arg' ? [toJson(parameters)] : [];
  };
  const args = expand(request.args) ?? generated();
  if (args.some((arg) => arg.includes('\0'))) throw new Refusal(t('An argument cannot hold a NUL character.'));
  const stubs = expand(request.stubs ?? {});
  const budget = skill.field('cost_budget')?.value;
  return {
    env: expand(request.env ?? {}),
    returns: isOwnEntry ? returnOf(skill) : undefined,
    call: {
      type: 'call',
      root: skill.folder,
      path: entry.path,
      functionName: entry.functionName,
      call: entry.call,
      folder,
      parameters,
      args,
      input: entry.call === 'stdin' ? `${toJson(parameters)}\n` : undefined,
      context: expand(request.context ?? {}),
      dependencies: dependenciesOf(skill).map(({ name }) => name),
      callbacks: [...(request.callbacks?.keys() ?? [])],
      stubs: namedStubs(stubs),
      functionStubs: functionStubs(skill, entry, stubs),
      budget: typeof budget === 'number' ? budget : undefined,
    },
  };
}

/** A dependency that cannot be read might have side effects, so it stops the call before anything runs. */
function assertCallable(skill: Skill, { library, stubs = {} }: CallRequest): void {
  const problem = blockingProblem(skill);
  if (problem)
    throw new Refusal(t('{0} of {1} has an error: {2}', basename(problem.location.path), skill.name, problem.message));
  const missing = dependenciesOf(skill).find((each) => !Object.hasOwn(stubs, each.name) && !library.resolve(each));
  if (missing)
    throw new Refusal(
      t('{0} depends on {1}, which is not in this library. Add it, or stub it.', skill.name, missing.field.text ?? ''),
    );
}

function existingEntry({ skill, entry = entryOf(skill), args }: CallRequest): EntryPoint {
  if (!entry) throw new Refusal(t('{0} has no code to run.', skill.name));
  if (skill.files.kindOf(entry.path) !== 'file')
    throw new Refusal(
      t(
        "The entry {0} does not exist. Its path is relative to the skill's folder.",
        relative(skill.folder, entry.path),
      ),
    );
  if (args?.length && isFunctionCall(entry))
    throw new Refusal(t('args is for a script, but this entry is called as a function. Give parameters instead.'));
  return entry;
}

/** What a skill passed to a dependency or callback: one map of parameters, or their values in order. */
export function parametersFrom(args: unknown[], target: Skill): Values {
  const names = parametersOf(target)?.properties.map(({ name }) => name) ?? [];
  const last = args.at(-1);
  if (isValues(args[0])) return args[0];
  const inOrder = (isValues(last) ? args.slice(0, -1) : args).map((value, index) => [names[index] ?? index, value]);
  return { ...Object.fromEntries(inOrder), ...(isValues(last) ? last : {}) };
}
