import type { Span } from '../../base/source';

export interface ScriptOption {
  /** Without dashes: the longest flag, or what a positional is called. */
  name: string;
  /** Such as `-o` and `--out`. A positional has none. */
  flags: string[];
  isPositional: boolean;
  help?: string;
  isRequired: boolean;
  takesValue: boolean;
  /** How several values are given: `-t a -t b` is by `flag`, and `-t a b` by `values`. */
  repeats?: 'flag' | 'values';
  choices?: string[];
  default?: string;
  type: 'text' | 'number' | 'path';
  /** Where the script declares it. */
  span: Span;
}

/** What the script itself, or one of its sub-commands, accepts. */
export interface Level {
  /** Positionals are in their order. */
  options: ScriptOption[];
  commands: Subcommand[];
}

export interface ScriptOptions extends Level {
  /** False wherever more may be accepted than was read, here or in a sub-command. */
  isComplete: boolean;
  /** `--verb` is taken for `--verbose`. */
  takesPrefixes?: boolean;
  /** The script's own usage line, where its positionals come from that. */
  usage?: string;
}

export interface Subcommand extends Level {
  name: string;
  aliases: string[];
  help?: string;
}

const PATH_WORD =
  /(?:^|[-_.])(?:(?:in|out)?(?:file|dir|path)s?|filename|directory|folder|input|output|out|src|dest|pdf|docx|xlsx|pptx|csv|image)$/i;

/** `names` are an option's flags, or a positional's name. What is not known of it gets the usual value. */
export function optionNamed(names: string[], span: Span, known: Partial<ScriptOption> = {}): ScriptOption {
  const flags = names.filter((each) => each.startsWith('-'));
  const name = (flags.toSorted((a, b) => b.length - a.length)[0] ?? names[0] ?? '').replace(/^-+/, '');
  const { takesValue = true, isRequired = flags.length === 0, choices } = known;
  const type = known.type ?? (takesValue && !choices && PATH_WORD.test(name) ? 'path' : 'text');
  const help = known.help?.replace(/\s+/g, ' ').trim() || undefined;
  const { start, end } = span;
  return {
    ...known,
    name,
    flags,
    isPositional: flags.length === 0,
    help,
    isRequired,
    takesValue,
    type,
    span: { start, end },
  };
}

export function subcommandNamed(name: string, help?: string, aliases: string[] = []): Subcommand {
  return { name, aliases, help: help?.trim().split('\n')[0], options: [], commands: [] };
}

/** The positionals of a usage line such as `convert <input> [pages...]`. */
export function positionalsIn(usage: string, span: Span, known: Partial<ScriptOption> = {}): ScriptOption[] {
  return Array.from(usage.matchAll(/([<[])<?([\p{L}\w][^<>[\]]*?)(\.{2,3})?[>\]]/gu), ([, bracket, name = '', dots]) =>
    optionNamed([name], span, { isRequired: bracket === '<', repeats: dots ? 'values' : undefined, ...known }),
  ).filter(({ name }) => name !== 'options');
}
