// The options of a script that uses Node's `parseArgs`, commander or yargs.
import type { CallExpression, Node } from '@babel/types';
import type { Span } from '../../base/source';
import { calleeOf, literalIn, type JavaScriptModule } from './javascript';
import {
  optionNamed,
  positionalsIn,
  subcommandNamed,
  type ScriptOption,
  type ScriptOptions,
  type Subcommand,
} from './option';

export function javaScriptOptions(module: JavaScriptModule, text: string): ScriptOptions | undefined {
  // In a chain, each call ends after the one that it is made on.
  const calls = module
    .nodes()
    .filter((node) => node.type === 'CallExpression')
    .sort((a, b) => spanOf(a).end - spanOf(b).end);
  if (/["']commander["']/.test(text)) return commanderOptions(module, calls);
  if (/["']yargs(?:\/yargs)?["']/.test(text)) return yargsOptions(module, calls);
  return /["'](?:node:)?util["']/.test(text) ? parseArgsOptions(module, calls) : undefined;
}

function parseArgsOptions(module: JavaScriptModule, calls: CallExpression[]): ScriptOptions | undefined {
  const configs = calls.flatMap(
    (call) => (calleeOf(call) === 'parseArgs' && objectIn(module, call.arguments[0])) || [],
  );
  const [config] = configs;
  const declared = objectIn(module, config?.values.get('options'));
  if (!config || !declared) return undefined;
  const options = [...declared.values].map(([name, node]) => {
    const value = (key: string): string | undefined => literalIn(objectIn(module, node)?.values.get(key));
    return optionNamed(
      [`--${name}`, ...(value('short') ? [`-${value('short')}`] : [])],
      spanOf(declared.keys.get(name)),
      {
        takesValue: value('type') !== 'boolean',
        repeats: value('multiple') === 'true' ? 'flag' : undefined,
        default: value('default'),
      },
    );
  });
  const isStrict = !config.values.has('strict') || literalIn(config.values.get('strict')) === 'true';
  if (literalIn(config.values.get('allowPositionals')) === 'true')
    options.push(
      optionNamed(['arguments'], spanOf(config.keys.get('allowPositionals')), { isRequired: false, repeats: 'values' }),
    );
  const isComplete =
    configs.length === 1 && config.isWhole && declared.isWhole && isStrict && !config.values.has('allowNegative');
  return { options, commands: [], isComplete };
}

function commanderOptions(module: JavaScriptModule, calls: CallExpression[]): ScriptOptions {
  const root = subcommandNamed('');
  const results = new Map<Node | null | undefined, Subcommand>();
  const commandOf = (node: Node): Subcommand => results.get(valueOf(module, node)) ?? root;
  const isCommand = (node: Node): boolean =>
    node.type === 'Identifier' && (node.name === 'program' || results.has(valueOf(module, node)));
  let isComplete = true;
  for (const call of calls) {
    const method = calleeOf(call) ?? '';
    // A command that is handed to a function may gain options there.
    if (call.arguments.some(isCommand)) isComplete = false;
    if (call.callee.type !== 'MemberExpression') continue;
    let command = commandOf(call.callee.object);
    const [first, help, ...others] = call.arguments.map(literalIn);
    const span = spanOf(call.arguments[0]);
    if (/^(?:allowUnknownOption|passThroughOptions|addOption|addCommand|helpOption)$/.test(method)) isComplete = false;
    else if (!/^(?:option|requiredOption|arguments?|command|version|description|alias)$/.test(method)) {
      if (results.has(call.callee.object)) results.set(call, command);
      continue;
    } else if (method === 'version')
      command.options.push(optionNamed(help?.match(/-[\w-]+/g) ?? ['-V', '--version'], span, { takesValue: false }));
    else if (method === 'description') command.help ??= first;
    else if (first === undefined) isComplete = false;
    else if (method === 'alias') command.aliases.push(first);
    else if (method.startsWith('argument'))
      command.options.push(...positionalsIn(first, span, { help, default: others.at(-1) }));
    else if (method === 'command') {
      // With a description, the sub-command is a program of its own.
      isComplete &&= help === undefined;
      const added = { ...subcommandNamed(first.split(' ')[0] ?? '', help), options: positionalsIn(first, span) };
      command.commands.push(added);
      if (help === undefined) command = added;
    } else
      command.options.push(
        optionNamed(first.replace(/[<[].*/, '').match(/-[\w-]+/g) ?? [], span, {
          help,
          isRequired: method === 'requiredOption' && others.length === 0,
          takesValue: /[<[]/.test(first),
          repeats: first.includes('...') ? 'values' : undefined,
          default: others.at(-1),
        }),
      );
    results.set(call, command);
  }
  return {
    options: root.options,
    commands: root.commands,
    isComplete: isComplete && calls.some((call) => /^parse(?:Async)?$/.test(calleeOf(call) ?? '')),
  };
}

/** Never complete: even a strict yargs accepts each option in camel case too, and with `no-` before it. */
function yargsOptions(module: JavaScriptModule, calls: CallExpression[]): ScriptOptions {
  const root = subcommandNamed('');
  const builders: (Span & { command: Subcommand })[] = [];
  for (const call of calls.filter((each) => calleeOf(each) === 'command')) {
    const [usage, help, builder] = call.arguments;
    const [name = ''] = literalIn(usage)?.split(' ') ?? [];
    const command = /^\w/.test(name) ? subcommandNamed(name, literalIn(help)) : root;
    command.options.push(...positionalsIn(literalIn(usage) ?? '', spanOf(usage)));
    if (command !== root) root.commands.push(command);
    builders.push({ ...spanOf(builder), command });
  }
  for (const call of calls.filter((each) => /^options?$/.test(calleeOf(each) ?? ''))) {
    const [first, second] = call.arguments;
    const { start, end } = spanOf(first);
    const { options } = builders.find((each) => each.start <= start && end <= each.end)?.command ?? root;
    const name = literalIn(first);
    const table = objectIn(module, first);
    if (name) options.push(yargsOption(module, name, first, second));
    for (const [key, node] of table?.values ?? []) options.push(yargsOption(module, key, table?.keys.get(key), node));
  }
  return { options: root.options, commands: root.commands, isComplete: false };
}

function yargsOption(
  module: JavaScriptModule,
  name: string,
  key: Node | undefined,
  settings: Node | undefined,
): ScriptOption {
  const values = objectIn(module, settings)?.values;
  const texts = (field: string): string[] => {
    const node = valueOf(module, values?.get(field));
    return (node?.type === 'ArrayExpression' ? node.elements : [node]).flatMap((each) => literalIn(each) ?? []);
  };
  const [type] = texts('type');
  const flags = [name, ...texts('alias')].map((each) => (each.length === 1 ? `-${each}` : `--${each}`));
  return optionNamed(flags, spanOf(key), {
    help: ['describe', 'description', 'desc'].flatMap(texts)[0],
    isRequired: ['demandOption', 'required'].flatMap(texts).includes('true'),
    takesValue: type !== 'boolean' && type !== 'count',
    repeats: type === 'array' ? 'values' : undefined,
    choices: values?.has('choices') ? texts('choices') : undefined,
    default: texts('default')[0],
    type: type === 'number' ? 'number' : undefined,
  });
}

/** Looks through `as const`, and through a variable that is declared once. */
function valueOf(module: JavaScriptModule, node: Node | null | undefined): Node | null | undefined {
  if (node?.type === 'TSAsExpression' || node?.type === 'TSSatisfiesExpression')
    return valueOf(module, node.expression);
  if (node?.type !== 'Identifier') return node;
  const [only, another] = module
    .nodes()
    .filter(
      (each) => each.type === 'VariableDeclarator' && each.id.type === 'Identifier' && each.id.name === node.name,
    );
  return only?.type === 'VariableDeclarator' && !another && only.init?.type !== 'Identifier'
    ? valueOf(module, only.init)
    : node;
}

interface ObjectLiteral {
  keys: Map<string, Node>;
  values: Map<string, Node>;
  /** It has no spread and no computed key. */
  isWhole: boolean;
}

function objectIn(module: JavaScriptModule, written: Node | undefined): ObjectLiteral | undefined {
  const node = valueOf(module, written);
  if (node?.type !== 'ObjectExpression') return undefined;
  const plain = node.properties.filter((each) => each.type === 'ObjectProperty').filter(({ computed }) => !computed);
  const nameOf = (key: Node): string => (key.type === 'Identifier' ? key.name : (literalIn(key) ?? ''));
  return {
    keys: new Map(plain.map(({ key }) => [nameOf(key), key])),
    values: new Map(plain.map(({ key, value }) => [nameOf(key), value])),
    isWhole: plain.length === node.properties.length,
  };
}

const spanOf = (node: Node | undefined): Span => ({ start: node?.start ?? 0, end: node?.end ?? 0 });
