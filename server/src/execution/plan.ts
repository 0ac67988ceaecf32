import { t } from '@vscode/l10n';
import { validate, withDefaults, type JsonSchema } from '../base/schema/validate';
import { isScalar, isValues, preview, toJson, type Values } from '../base/values';
import { typedText, typedValueOf } from '../base/yaml/typed-number';
import { commonProtocolOf, type CommonProtocol } from '../library/common-protocol';
import { META_SCHEMA_FILE } from '../library/discovery';
import { entryOf, isFunctionCall, type EntryPoint } from '../library/entry';
import { codeRootOf } from '../library/functions/sites';
import { dependenciesOf } from '../library/library';
import { parametersOf, returnOf, type Shape } from '../library/parameters';
import { withScratch } from '../library/scratch';
import type { Skill } from '../library/skill';
import { dirname, join, relative } from '../protocol/paths';
import { CallRefused, type CallRequest, type CallScope } from './call';
import { whyUncallable } from './gate';
import type { FunctionStub, HarnessRequest } from './messages';

const FUNCTION_STUB = /^(.+):([\p{ID_Continue}$.]+)$/u;
const MODULE_ENDINGS = ['', '.py', '/__init__.py', '.ts', '.js', '.mjs', '.cjs', '.mts', '.cts'];

/** All that a call needs, with nothing left to look up in the skill. */
export interface Plan {
  call: Omit<HarnessRequest, 'isReused' | 'pipes'>;
  /** Standard input. */
  input?: string;
  env: Record<string, string>;
  /** What the result must meet. */
  returns?: Shape;
  protocol?: CommonProtocol;
}

/** Throws CallRefused where the call cannot be made as its author declared it. */
export function planCall(request: CallRequest, { folder, isScratch }: CallScope): Plan {
  const { skill } = request;
  const obstacle = whyUncallable(request);
  if (obstacle) throw new CallRefused(obstacle);
  const entry = existingEntry(request);
  const expand = <Value>(value: Value): Value => (isScratch ? withScratch(value, folder) : value);

  // The schemas describe the skill's own entry, and say nothing of another script.
  const isOwnEntry = entry.path === (entryOf(skill) ?? entry).path;
  const schema = isOwnEntry ? parametersOf(skill)?.schema : undefined;
  const parameters = expand(withDefaults(schema, { ...request.parameters, ...(schema && typedDefaults(request)) }));
  const isChecked = !request.unchecked && (request.parameters || !request.args || isFunctionCall(entry));
  const violations = schema && isChecked ? validate(schema, parameters, 'parameters') : [];
  if (violations.length > 0) throw new CallRefused(violations.map(({ message }) => message).join(' '));

  const generated = (): string[] => {
    if (entry.call === 'flags' || entry.call === 'module') return flagsOf(parameters, schema);
    return entry.call === 'json-arg' ? [toJson(parameters)] : [];
  };
  const args = expand(request.args) ?? generated();
  if (args.some((arg) => arg.includes('\0'))) throw new CallRefused(t('An argument cannot hold a NUL character.'));
  const stubs = expand(request.stubs ?? {});
  const budget = skill.field('cost_budget')?.value;
  return {
    input: entry.call === 'stdin' ? `${toJson(parameters)}\n` : undefined,
    env: expand(request.env ?? {}),
    returns: isOwnEntry ? returnOf(skill) : undefined,
    protocol: isOwnEntry && skill.manifest ? protocolOf(request) : undefined,
    call: {
      type: 'call',
      root: codeRootOf(skill),
      path: entry.path,
      functionName: entry.functionName,
      registered: entry.registered,
      call: entry.call,
      folder,
      parameters,
      args,
      context: expand(request.context ?? {}),
      dependencies: dependenciesOf(skill).map(({ name }) => name),
      callbacks: [...(request.callbacks ?? skill.config.callbacks).keys()].filter(
        (name) => !Object.hasOwn(request.context ?? {}, name),
      ),
      // These hold for the whole chain of calls.
      stubs: Object.fromEntries(Object.entries(stubs).filter(([key]) => !FUNCTION_STUB.test(key))),
      functionStubs: functionStubs(skill, entry, stubs),
      budget: typeof budget === 'number' ? budget : undefined,
    },
  };
}

/** A result that cannot be held against the library's protocol must not pass for having met it. */
function protocolOf({ library }: CallRequest): CommonProtocol {
  const protocol = commonProtocolOf(library);
  const [problem] = protocol.problems;
  if (problem) throw new CallRefused(t('{0} has an error: {1}', META_SCHEMA_FILE, problem.message));
  return protocol;
}

/** The schema holds `default: 3.0` as 3. */
function typedDefaults({ skill, parameters = {} }: CallRequest): Values {
  const unset = parametersOf(skill)?.properties.filter(({ name }) => !Object.hasOwn(parameters, name)) ?? [];
  return Object.fromEntries(
    unset.flatMap(({ name, field }) => [field.get('default') ?? []].flat().map((each) => [name, typedValueOf(each)])),
  );
}

function existingEntry({ skill, entry = entryOf(skill), args }: CallRequest): EntryPoint {
  if (!entry) throw new CallRefused(t('{0} has no code to run.', skill.name));
  if (skill.files.kindOf(entry.path) !== 'file')
    throw new CallRefused(
      t("The entry {0} does not exist. Its path is relative to the skill's folder.", relative(skill.home, entry.path)),
    );
  if (args?.length && isFunctionCall(entry))
    throw new CallRefused(t('args is for a script, but this entry is called as a function. Give parameters instead.'));
  return entry;
}

/** The stubs written as `module:function`. The module is a path, or a name as the entry would import it. */
function functionStubs(skill: Skill, entry: EntryPoint, stubs: Values): FunctionStub[] {
  const folders = [dirname(entry.path), codeRootOf(skill), `${skill.home}/scripts`, `${skill.home}/impl`];
  return Object.entries(stubs).flatMap(([key, value]) => {
    const [, module, name] = FUNCTION_STUB.exec(key) ?? [];
    if (!module || !name) return [];
    const files = [module, module.replaceAll('.', '/')].flatMap((stem) =>
      MODULE_ENDINGS.map((ending) => stem + ending),
    );
    const path = folders
      .flatMap((folder) => files.map((file) => join(folder, file)))
      .find((each) => skill.files.kindOf(each) === 'file');
    if (!path) throw new CallRefused(t('The stub {0} names {1}, which is not a module of this skill.', key, module));
    return { key, path, name, value };
  });
}

const LOOKS_LIKE_OPTION = /^-(?!$|\d*\.?\d+$)/;

/** Parameters as a command line. Throws CallRefused for what a script would misread. */
export function flagsOf(parameters: Values, schema: JsonSchema | undefined): string[] {
  const properties = isValues(schema?.properties) ? schema.properties : {};
  const defaultOf = (name: string): unknown => (isValues(properties[name]) ? properties[name].default : undefined);
  const { _: positionals = null, ...options } = parameters;
  return [
    ...asValues('_', wordsOf(positionals)),
    ...Object.entries(options).flatMap(([name, value]) => optionOf(name, value, defaultOf(name))),
  ];
}

function optionOf(name: string, value: unknown, byDefault: unknown): string[] {
  const flag = name.startsWith('-') ? name : `--${name}`;
  if (value === true) return [flag];
  const words = value === false ? [] : wordsOf(value);
  if (words.length === 1 && words[0]?.startsWith('-')) return [`${flag}=${words[0]}`];
  if (words.length > 0) return [flag, ...asValues(name, words)];
  const isDefaultEmpty = byDefault === false || wordsOf(byDefault ?? null).length === 0;
  if (isDefaultEmpty) return [];
  throw new CallRefused(
    t(
      'Flags cannot say that {0} is {1}: leaving it out means {2}. Give the literal arguments in args.',
      name,
      preview(value),
      preview(byDefault),
    ),
  );
}

function wordsOf(value: unknown): string[] {
  return value === null
    ? []
    : [value].flat().map((item) => (item !== null && isScalar(item) ? typedText(item) : toJson(item)));
}

function asValues(name: string, words: string[]): string[] {
  const option = words.find((word) => LOOKS_LIKE_OPTION.test(word));
  if (option === undefined) return words;
  throw new CallRefused(
    t('The script would take {0} in {1} for an option. Give the literal arguments in args.', preview(option), name),
  );
}
