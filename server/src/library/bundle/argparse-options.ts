// The options of a script that uses argparse, or only `sys.argv`.
import { optionNamed, positionalsIn, subcommandNamed, type ScriptOption, type ScriptOptions } from './option';
import {
  assignedTo,
  callsOf,
  enclosing,
  keywordOf,
  literalOf,
  literalsOf,
  resolved,
  signatureOf,
  stringOf,
  textOf,
  type Call,
} from './python';
import type { PythonModule, Statement } from './python-syntax';

type Parser = Pick<ScriptOptions, 'options' | 'commands'>;

const ADDS_TO_ITS_PARSER = /^add_(?:subparsers|argument_group|mutually_exclusive_group)$/;
const ACCEPTS_MORE = ['parents', 'prefix_chars', 'fromfile_prefix_chars'];
const TAKES_NO_VALUE = /^(?:store_(?:true|false|const)|append_const|count|help|version)$|BooleanOptionalAction$/;

export function argparseOptions(module: PythonModule): ScriptOptions | undefined {
  const calls = callsOf(module);
  const roots = calls.filter(({ name }) => name === 'ArgumentParser');
  if (roots.length === 0) return undefined;
  const functions = new Map(
    module.statements.filter((each) => keywordOf(each) === 'def').map((each) => [signatureOf(each).name, each]),
  );
  const made = new Map<Call, Parser>();
  const read = new Set<Call>();
  let isComplete = roots.length === 1;

  /** Follows the calls of one function, or of the module's top, with the parsers that its variables hold. */
  const follow = (scope: Statement | undefined, variables: Map<string, Parser>, active: Statement[]): void => {
    for (const call of calls.filter(({ statement }) => enclosing(statement, 'def') === scope)) {
      const parser = call.on ? made.get(call.on) : variables.get(call.owner);
      const passed = [...call.args, ...call.keywords.values()].map((each) => variables.get(textOf(each)));
      const helper = call.owner ? undefined : functions.get(call.name);
      let result: Parser | undefined;
      if (call.name === 'ArgumentParser') result = made.get(call) ?? { options: [], commands: [] };
      else if (parser && ADDS_TO_ITS_PARSER.test(call.name)) result = parser;
      else if (parser && call.name === 'add_parser') result = addCommand(parser, call);
      else if (parser && call.name === 'add_argument') addArgument(parser, call);
      else if (helper && passed.some(Boolean) && !active.includes(helper) && active.length < 4) {
        const names = signatureOf(helper).parameters.map(([name]) => name?.text ?? '');
        const given = [...names.slice(0, call.args.length), ...call.keywords.keys()];
        follow(helper, new Map(given.flatMap((name, at) => (passed[at] ? [[name, passed[at]]] : []))), [
          ...active,
          helper,
        ]);
      } else if (passed.some(Boolean) || (helper && !assignedTo(call) && isPassedOn(call))) isComplete = false;
      else if (helper)
        result = roots.flatMap((root) => (enclosing(root.statement, 'def') === helper && made.get(root)) || [])[0];
      for (const inherited of call.keywords.get('parents')?.[0]?.items ?? [])
        result?.options.push(...(variables.get(textOf(inherited))?.options ?? []));
      if (result && ACCEPTS_MORE.some((key) => call.keywords.has(key))) isComplete = false;
      if (result) made.set(call, result);
      const name = assignedTo(call);
      if (name && result) variables.set(name, result);
    }
  };
  const isPassedOn = (call: Call): boolean =>
    roots.some(({ statement }) => enclosing(statement, 'def') === functions.get(call.name)) &&
    !call.statement.tokens.includes(call.group);
  const addCommand = (parser: Parser, call: Call): Parser | undefined => {
    const name = literalOf(call.args[0]);
    if (name === undefined) return undefined;
    const command = subcommandNamed(
      name,
      stringOf(call.keywords.get('help')),
      literalsOf(call.keywords.get('aliases')),
    );
    parser.commands.push(command);
    read.add(call);
    return command;
  };
  const addArgument = (parser: Parser, call: Call): void => {
    const option = optionIn(module, call);
    if (!option) return;
    parser.options.push(option);
    const takesTheRest = /REMAINDER|\.\.\./.test(textOf(call.keywords.get('nargs')));
    if (!takesTheRest && !enclosing(call.statement, 'for', 'while')) read.add(call);
  };

  const atTop = new Map<string, Parser>();
  const builders = roots.map(({ statement }) => enclosing(statement, 'def'));
  // A function that builds the parser comes before those that add to what it returns.
  for (const scope of new Set([...builders, undefined, ...functions.values()]))
    follow(scope, scope ? new Map(atTop) : atTop, []);
  isComplete &&= calls.every((call) =>
    /^add_(?:argument|parser)$/.test(call.name) ? read.has(call) : !call.name.startsWith('parse_known'),
  );
  const size = ({ options, commands }: Parser): number => options.length + commands.length;
  const [main] = roots
    .flatMap((root) => made.get(root) ?? [])
    .sort((a, b) => size(a) - size(b))
    .reverse();
  const takesPrefixes = !roots.some(({ keywords }) => textOf(keywords.get('allow_abbrev')) === 'False');
  return (
    main && {
      ...main,
      isComplete: isComplete && calls.some(({ name }) => /^parse_(?:intermixed_)?args$/.test(name)),
      takesPrefixes,
    }
  );
}

function optionIn(module: PythonModule, { args, keywords, hasSpread, group }: Call): ScriptOption | undefined {
  const names = args.flatMap((each) => literalOf(each) ?? []);
  if (names.length === 0 || names.length < args.length || hasSpread) return undefined;
  const word = (key: string): string => literalOf(keywords.get(key)) ?? textOf(keywords.get(key));
  const [action, count, type] = [word('action'), word('nargs'), word('type')];
  const negations = action.endsWith('BooleanOptionalAction') ? names.filter((each) => each.startsWith('--')) : [];
  const isFlag = names[0]?.startsWith('-');
  const fallback = literalOf(resolved(module, keywords.get('default')));
  const option = optionNamed(names, args[0]?.[0] ?? group, {
    help: stringOf(keywords.get('help'))
      ?.replaceAll('%(default)s', fallback ?? '')
      .replaceAll('%%', '%'),
    isRequired: isFlag ? word('required') === 'true' : !/[?*]|REMAINDER/.test(count),
    takesValue: !TAKES_NO_VALUE.test(action) && count !== '0',
    repeats: /^(?:[+*2-9]|.*REMAINDER)$/.test(count)
      ? 'values'
      : /^(?:append|extend|count)$/.test(action)
        ? 'flag'
        : undefined,
    choices: literalsOf(resolved(module, keywords.get('choices'))),
    default: fallback,
    type: /^(?:int|float)$/.test(type) ? 'number' : /Path|FileType/.test(type) ? 'path' : undefined,
  });
  return { ...option, flags: [...option.flags, ...negations.map((flag) => `--no-${flag.slice(2)}`)] };
}

/** Named by the script's usage line where that lists only positionals, and else by the variables that they are put in. */
export function argvOptions({ statements }: PythonModule, text: string): ScriptOptions | undefined {
  if (!text.includes('argv')) return undefined;
  const line =
    /usage:\s+(?:python3? )?(?:\S+\.py|\{[^}\n]+\}|%s)((?: +[<[][^\n"'\\]*[>\]])+)(?=\s*(?:["'\n]|\\n))/i.exec(text);
  if (line?.[1] && !/[\s[]-|\|/.test(line[1])) {
    const span = { start: line.index, end: line.index + line[0].length };
    return {
      options: positionalsIn(line[1], span),
      commands: [],
      isComplete: false,
      usage: line[0].replace(/\s+/g, ' '),
    };
  }
  const byIndex: ScriptOption[] = [];
  for (const { tokens } of statements) {
    const [name, equals] = tokens;
    const value = text.slice(equals?.end, tokens.at(-1)?.end);
    const [, wrapper, index, fallback] = /^ ?(?:([\w.]+)\()?sys\.argv\[([1-9])\]\)?( if .*)?$/.exec(value) ?? [];
    if (!name || equals?.text !== '=' || !index) continue;
    const type = /^(?:int|float)$/.test(wrapper ?? '') ? 'number' : wrapper?.endsWith('Path') ? 'path' : undefined;
    byIndex[Number(index) - 1] ??= optionNamed([name.text], name, { isRequired: !fallback, type });
  }
  const options = byIndex.filter(Boolean);
  return options.length === byIndex.length ? { options, commands: [], isComplete: false } : undefined;
}
