// The options of a script that uses argparse, or only `sys.argv`.
import {
  optionNamed,
  positionalsIn,
  subcommandNamed,
  type Level,
  type ScriptOption,
  type ScriptOptions,
} from './option';
import {
  assignedTo,
  callsOf,
  enclosing,
  keywordOf,
  literalArgumentsOf,
  literalOf,
  literalsOf,
  resolved,
  signatureOf,
  stringOf,
  textOf,
  type Call,
} from './python';
import type { PythonModule, Statement } from './python-syntax';

const ADDS_TO_ITS_PARSER = /^add_(?:subparsers|argument_group|mutually_exclusive_group)$/;
const ACCEPTS_MORE = ['parents', 'prefix_chars', 'fromfile_prefix_chars'];
const DEEPEST_HELPER = 4;
const TAKES_NO_VALUE = /^(?:store_(?:true|false|const)|append_const|count|help|version)$|BooleanOptionalAction$/;

export function argparseOptions(module: PythonModule): ScriptOptions | undefined {
  const roots = callsOf(module).filter(({ name }) => name === 'ArgumentParser');
  return roots.length > 0 ? new ParserReader(module, roots).options() : undefined;
}

/** Follows a script's calls in the order of its text, with the parser that each variable holds. */
class ParserReader {
  private readonly functions: Map<string, Statement>;
  private readonly results = new Map<Call, Level>();
  /** The declarations that were understood whole. */
  private readonly understood = new Set<Call>();
  /** The calls of the script's own functions, and whether each was seen to pass a parser. */
  private readonly passesParser = new Map<Call, boolean>();
  private acceptsMore = false;

  constructor(
    private readonly module: PythonModule,
    private readonly roots: Call[],
  ) {
    const definitions = module.statements.filter((each) => keywordOf(each) === 'def');
    this.functions = new Map(definitions.map((each) => [signatureOf(each).name, each]));
  }

  options(): ScriptOptions | undefined {
    const { roots } = this;
    const atTop = new Map<string, Level>();
    // A function that builds the parser comes before those that add to what it returns.
    for (const scope of new Set([...roots.map(scopeOf), undefined, ...this.functions.values()]))
      this.follow(scope, scope ? new Map(atTop) : atTop, 0);

    const calls = callsOf(this.module);
    const parsings = calls.filter(({ name }) => /^parse_\w*args$/.test(name));
    const isComplete =
      roots.length === 1 &&
      !this.acceptsMore &&
      !this.hasLostAParser() &&
      parsings.length > 0 &&
      !parsings.some(({ name }) => name.includes('known')) &&
      calls.every((call) => !/^add_(?:argument|parser)$/.test(call.name) || this.understood.has(call));
    const size = ({ options, commands }: Level): number => options.length + commands.length;
    const main = roots
      .flatMap((root) => this.results.get(root) ?? [])
      .sort((a, b) => size(a) - size(b))
      .at(-1);
    const takesPrefixes = !roots.some(({ keywords }) => textOf(keywords.get('allow_abbrev')) === 'False');
    return main && { ...main, isComplete, takesPrefixes };
  }

  /** A helper that gets a parser in only some calls got one that we missed, as in `add_common(sub.add_parser("a"))`. */
  private hasLostAParser(): boolean {
    const calls = [...this.passesParser];
    return calls.some(([{ name }, passes]) => passes && calls.some(([other, too]) => other.name === name && !too));
  }

  /** `scope` is a function, or undefined for the top of the module. */
  private follow(scope: Statement | undefined, variables: Map<string, Level>, depth: number): void {
    for (const call of callsOf(this.module).filter((each) => scopeOf(each) === scope)) {
      const result = this.apply(call, variables, depth);
      const name = assignedTo(call);
      if (name) variables.delete(name);
      if (!result) continue;
      this.results.set(call, result);
      if (name) variables.set(name, result);
      for (const parent of call.keywords.get('parents')?.[0]?.items ?? [])
        result.options.push(...(variables.get(textOf(parent))?.options ?? []));
      this.acceptsMore ||= ACCEPTS_MORE.some((key) => call.keywords.has(key));
    }
  }

  /** Does what the call would, and gives the parser that it returns. */
  private apply(call: Call, variables: Map<string, Level>, depth: number): Level | undefined {
    const parser = call.on ? this.results.get(call.on) : variables.get(call.owner);
    if (call.name === 'ArgumentParser') return this.results.get(call) ?? { options: [], commands: [] };
    if (parser && ADDS_TO_ITS_PARSER.test(call.name)) return parser;
    if (parser && call.name === 'add_parser') return this.addCommand(parser, call);
    if (parser && call.name === 'add_argument') return void this.addArgument(parser, call);

    const passed = [...call.args, ...call.keywords.values()].map((each) => variables.get(textOf(each)));
    const helper = call.owner || depth === DEEPEST_HELPER ? undefined : this.functions.get(call.name);
    if (!helper) return void (this.acceptsMore ||= passed.some(Boolean));
    const parameters = signatureOf(helper).parameters.map(([name]) => name?.text ?? '');
    const names = [...parameters.slice(0, call.args.length), ...call.keywords.keys()];
    const bound = new Map(names.flatMap((name, at) => (passed[at] ? [[name, passed[at]]] : [])));
    this.passesParser.set(call, bound.size > 0 || this.passesParser.get(call) === true);
    if (bound.size > 0) return void this.follow(helper, bound, depth + 1);
    const built = this.roots.find((root) => scopeOf(root) === helper);
    // As in `extend(build_parser())`.
    if (built && !call.statement.tokens.includes(call.group)) this.acceptsMore = true;
    return built && this.results.get(built);
  }

  private addCommand(parser: Level, call: Call): Level | undefined {
    const { args, keywords } = call;
    const name = literalOf(args[0]);
    if (name === undefined) return undefined;
    const command = subcommandNamed(name, stringOf(keywords.get('help')), literalsOf(keywords.get('aliases')));
    parser.commands.push(command);
    this.understood.add(call);
    return command;
  }

  private addArgument(parser: Level, call: Call): void {
    const option = optionIn(this.module, call);
    if (!option) return;
    parser.options.push(option);
    const takesTheRest = /REMAINDER|\.\.\./.test(textOf(call.keywords.get('nargs')));
    if (!takesTheRest && !enclosing(call.statement, 'for', 'while')) this.understood.add(call);
  }
}

const scopeOf = ({ statement }: Call): Statement | undefined => enclosing(statement, 'def');

function optionIn(module: PythonModule, call: Call): ScriptOption | undefined {
  const { args, keywords, group } = call;
  const names = literalArgumentsOf(call);
  if (!names) return undefined;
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
  const line = /usage:\s+(?:python3? )?(?:\S+\.py|\{[^}\n]+\}|%s)( +[<[][^\n"'\\]*[>\]])(?=\s*(?:["'\n]|\\n))/i.exec(
    text,
  );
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
