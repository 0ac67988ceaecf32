import { t } from '@vscode/l10n';
import { withScratch } from '../matching/scratch';
import { relative } from '../protocol/paths';
import { validate, withDefaults } from '../schema/validate';
import { dependenciesOf } from '../skill/dependencies';
import { entryOf, type EntryPoint } from '../skill/entry';
import { parametersOf, returnOf, type Shape } from '../skill/parameters';
import { toJson } from '../text/values';
import { whyUncallable } from './callable';
import { flagsOf } from './flags';
import { functionStubs, namedStubs } from './function-stubs';
import type { HarnessRequest } from './messages';
import { isFunctionCall, Refusal, type CallRequest } from './request';
import { respelt, spellingAt, spellingOf, type Spelling } from './spelling';

/** All that a call needs, with nothing left to look up in the skill. */
export interface Plan {
  call: Omit<HarnessRequest, 'isOnlyCall' | 'endMark'>;
  /** Of `call`. */
  spelling: Spelling;
  env: Record<string, string>;
  /** What the result must meet. */
  returns?: Shape;
}

/** Throws a Refusal where the call cannot be made as its author declared it. */
export function planCall(request: CallRequest, folder: string, isScratch: boolean): Plan {
  const { skill } = request;
  const obstacle = whyUncallable(request);
  if (obstacle) throw new Refusal(obstacle);
  const entry = existingEntry(request);
  const expand = <Value>(value: Value): Value => (isScratch ? withScratch(value, folder) : value);

  // The schemas describe the skill's own entry, and say nothing of another script.
  const isOwnEntry = entry.path === (entryOf(skill) ?? entry).path;
  const schema = isOwnEntry ? parametersOf(skill)?.schema : undefined;
  const parameters = expand(withDefaults(schema, request.parameters ?? {}));
  const isChecked = !request.unchecked && (request.parameters || !request.args || isFunctionCall(entry));
  const violations = schema && isChecked ? validate(schema, parameters, 'parameters') : [];
  if (violations.length > 0) throw new Refusal(violations.map(({ message }) => message).join(' '));

  const given = (key: string): object | undefined => spellingAt(request.spelling, key) as object | undefined;
  const typed = { ...spellingOfDefaults(request), ...given('parameters') };
  const json = (): string => toJson(respelt(parameters, typed));
  const generated = (): string[] => {
    if (entry.call === 'flags') return flagsOf(parameters, schema, typed);
    return entry.call === 'json-arg' ? [json()] : [];
  };
  const args = expand(request.args) ?? generated();
  if (args.some((arg) => arg.includes('\0'))) throw new Refusal(t('An argument cannot hold a NUL character.'));
  const stubs = expand(request.stubs ?? {});
  const ownStubs = functionStubs(skill, entry, stubs);
  const budget = skill.field('cost_budget')?.value;
  return {
    spelling: {
      parameters: typed,
      context: given('context'),
      stubs: given('stubs'),
      functionStubs: ownStubs.map(({ key }) => ({ value: spellingAt(given('stubs'), key) })),
    },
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
      input: entry.call === 'stdin' ? `${json()}\n` : undefined,
      context: expand(request.context ?? {}),
      dependencies: dependenciesOf(skill).map(({ name }) => name),
      callbacks: [...(request.callbacks ?? skill.config.callbacks).keys()].filter(
        (name) => !Object.hasOwn(request.context ?? {}, name),
      ),
      stubs: namedStubs(stubs),
      functionStubs: ownStubs,
      budget: typeof budget === 'number' ? budget : undefined,
    },
  };
}

function spellingOfDefaults({ skill, parameters = {} }: CallRequest): object {
  const unset = parametersOf(skill)?.properties.filter(({ name }) => !Object.hasOwn(parameters, name)) ?? [];
  return Object.fromEntries(unset.map(({ name, field }) => [name, spellingOf(field.get('default'))]));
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
