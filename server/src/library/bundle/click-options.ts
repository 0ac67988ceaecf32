// The options of a script that uses click, or typer, which is built on it.
import { optionNamed, subcommandNamed, type ScriptOption, type ScriptOptions, type Subcommand } from './option';
import {
  callsOf,
  keywordOf,
  literalArgumentsOf,
  literalOf,
  literalsOf,
  signatureOf,
  stringOf,
  textOf,
  type Call,
  type Expression,
} from './python';
import type { PythonModule, Statement } from './python-syntax';

interface Definition {
  name: string;
  parameters: Expression[];
  docstring?: string;
  /** One that is not called, such as `@click.pass_context`, has no call. */
  decorators: { text: string; call?: Call }[];
}

const KNOWN_DECORATOR = /^@(?:\w+\.)?(?:command|group|callback|option|argument|pass_context|pass_obj)\(?$/;
const ACCEPTS_MORE =
  /ignore_unknown_options|help_option_names|token_normalize_func|add_command|add_typer|\bcls ?=|params ?=/;

export function clickOptions(module: PythonModule, text: string): ScriptOptions | undefined {
  const library = /^[ \t]*(?:import|from) (click|typer)\b/m.exec(text)?.[1];
  if (!library) return undefined;
  const calls = callsOf(module);
  const runByTyper = textOf(calls.find(({ owner, name }) => owner === 'typer' && name === 'run')?.args[0]);
  const byFunction = new Map<string, Subcommand>();
  const topCommands: Subcommand[] = [];
  let callback: Subcommand | undefined;
  let isComplete = !ACCEPTS_MORE.test(text);

  for (const { name, parameters, docstring, decorators } of definitionsIn(module)) {
    const mark = decorators.find((each) => /[@.](?:command|group|callback)\(?$/.test(each.text));
    if (!mark && name !== runByTyper) continue;
    const given = literalOf(mark?.call?.args[0] ?? mark?.call?.keywords.get('name'));
    const command = subcommandNamed(
      given ?? name.replaceAll('_', '-'),
      stringOf(mark?.call?.keywords.get('help')) ?? docstring,
    );
    const options =
      library === 'typer'
        ? parameters
            .filter((each) => each.length > 1 && !textOf(each).endsWith('Context'))
            .map((each) => typerOption(each, calls, text))
        : decorators.flatMap(({ call }) =>
            call && /^(?:option|argument)$/.test(call.name) ? [clickOption(call)] : [],
          );
    command.options = options.filter((each) => each !== undefined);
    isComplete &&=
      command.options.length === options.length && decorators.every((each) => KNOWN_DECORATOR.test(each.text));
    // `@cli.command()` adds to the group that the function `cli` stands for.
    const group = byFunction.get(/^@(\w+)\./.exec(mark?.text ?? '')?.[1] ?? '');
    if (mark?.text.includes('callback')) callback = command;
    else (group?.commands ?? topCommands).push(command);
    byFunction.set(name, command);
  }
  const [only] = topCommands;
  if (only && topCommands.length === 1 && !callback)
    return { options: only.options, commands: only.commands, isComplete };
  return (
    only && { options: callback?.options ?? [], commands: topCommands, isComplete: isComplete && library === 'typer' }
  );
}

function definitionsIn(module: PythonModule): Definition[] {
  const { statements } = module;
  const callIn = (line: Statement): Call | undefined => callsOf(module).findLast(({ statement }) => statement === line);
  return statements.flatMap((statement, index) => {
    if (keywordOf(statement) !== 'def') return [];
    let first = index;
    while (statements[first - 1]?.tokens[0]?.text === '@') first--;
    const decorators = statements
      .slice(first, index)
      .map((line) => ({ text: textOf(line.tokens), call: callIn(line) }));
    return { ...signatureOf(statement), docstring: stringOf(statements[index + 1]?.tokens), decorators };
  });
}

/** `--shout/--no-shout` declares two flags. */
const flagsIn = (names: string[]): string[] => names.flatMap((each) => each.split('/')).map((each) => each.trim());

function clickOption(call: Call): ScriptOption | undefined {
  const { name: kind, args, keywords, group } = call;
  const names = literalArgumentsOf(call);
  if (!names) return undefined;
  const isSet = (key: string): boolean => literalOf(keywords.get(key)) === 'true';
  const type = keywords.get('type');
  const isMany = textOf(keywords.get('nargs')) === '-1';
  const fallback = literalOf(keywords.get('default'));
  const isNeeded = kind === 'argument' && !keywords.has('required') && !keywords.has('default') && !isMany;
  return optionNamed(flagsIn(names), args[0]?.[0] ?? group, {
    help: stringOf(keywords.get('help')),
    isRequired: isSet('required') || isNeeded,
    takesValue: !isSet('is_flag') && !isSet('count') && !keywords.has('flag_value') && !names.join().includes('/'),
    repeats: isMany ? 'values' : isSet('multiple') || isSet('count') ? 'flag' : undefined,
    choices: textOf(type).endsWith('Choice(') ? literalsOf(type?.at(-1)?.items?.[0]) : undefined,
    default: fallback,
    type: typeNamed(type ? textOf(type) : /^-?\d+$/.test(textOf(keywords.get('default'))) ? 'int' : ''),
  });
}

function typerOption(parameter: Expression, calls: Call[], text: string): ScriptOption | undefined {
  const [name] = parameter;
  if (!name) return undefined;
  const end = parameter.at(-1)?.end ?? name.end;
  const equals = parameter.findIndex((token) => token.text === '=');
  const call = calls.find(
    (each) => /^(?:Option|Argument)$/.test(each.name) && name.start < each.start && each.end <= end,
  );
  const annotationEnd = parameter[equals]?.start ?? end;
  const annotation = text.slice(name.end, Math.min(annotationEnd, call?.start ?? end));
  // A name of the script's own may stand for `Annotated[...]`, with flags that are not seen here.
  if (!call && !/^[:\s]*(?:(?:Optional|[Ll]ist|str|int|float|bool|Path|None)\b[\s[\]|]*)*$/.test(annotation))
    return undefined;
  const isCallTheDefault = call !== undefined && call.start > annotationEnd;
  const fallback = isCallTheDefault
    ? (call.args[0] ?? call.keywords.get('default'))
    : equals === -1
      ? undefined
      : parameter.slice(equals + 1);
  const isRequired = !fallback || textOf(fallback) === '...';
  const isOption = call ? call.name === 'Option' : !isRequired;
  const isSwitch = /\bbool\b/.test(annotation);
  const declared = flagsIn(call?.args.slice(isCallTheDefault ? 1 : 0).flatMap((each) => literalOf(each) ?? []) ?? []);
  const long = name.text.replaceAll('_', '-');
  const flags = declared.length > 0 ? declared : [`--${long}`];
  const option = optionNamed(isOption ? flags : [name.text], name, {
    help: stringOf(call?.keywords.get('help')),
    isRequired,
    takesValue: !isSwitch,
    repeats: /\blist\b/i.test(annotation) ? (isOption ? 'flag' : 'values') : undefined,
    default: literalOf(fallback),
    type: typeNamed(annotation),
  });
  return isOption && isSwitch && declared.length === 0 ? { ...option, flags: [...flags, `--no-${long}`] } : option;
}

function typeNamed(type: string): ScriptOption['type'] | undefined {
  return /\b(?:int|float)(?:Range)?\b/i.test(type) ? 'number' : /Path|File/.test(type) ? 'path' : undefined;
}
