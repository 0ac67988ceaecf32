// Matches the words of a command with the options that its script declares.
import type { Location, SourceFile } from '../../base/source';
import { childOf } from '../../protocol/paths';
import type { Skill } from '../skill';
import type { ScriptCommand } from './commands';
import type { Level, ScriptOption, ScriptOptions, Subcommand } from './option';
import { optionsIn } from './scripts';
import { sourceIn } from './skill-files';

export interface GivenFlag {
  /** Without its value. */
  flag: string;
  location: Location;
  /** What it sets, if the script declares it for this place. */
  option?: ScriptOption;
  /** The options that may stand at this place. */
  allowed: ScriptOption[];
  subcommand?: Subcommand;
  /** Where an outer level declares it, the sub-command that it has to stand before. */
  belongsBefore?: Subcommand;
}

export interface ReadCommand {
  script: SourceFile;
  declared: ScriptOptions;
  flags: GivenFlag[];
  /** The script or the sub-command that a further word would go to. */
  level: Level;
}

/** With those of its sub-commands, at any depth. */
export function allOptionsOf({ options, commands }: Level): ScriptOption[] {
  return [...options, ...commands.flatMap(allOptionsOf)];
}

export function readCommand(skill: Skill, { entry, args, code }: ScriptCommand): ReadCommand | undefined {
  const script = sourceIn(skill, childOf(skill.folder, entry));
  if (!script) return undefined;
  const declared = optionsIn(script);
  // In Python an option belongs either before a sub-command or after it. Commander takes a program's own anywhere.
  const inherits = !script.path.endsWith('.py');
  const flags: GivenFlag[] = [];
  let subcommand: Subcommand | undefined;
  let inherited: ScriptOption[] = [];
  let isValueDue = false;
  const descents: { outer: Level; entered: Subcommand }[] = [];
  for (const { value, path, start, end } of args) {
    if (value === '--') break;
    const level: Level = subcommand ?? declared;
    const entered = isValueDue
      ? undefined
      : level.commands.find(({ name, aliases }) => [name, ...aliases].includes(value));
    if (entered) {
      descents.push({ outer: level, entered });
      [subcommand, inherited] = [entered, inherits ? [...inherited, ...level.options] : []];
    }
    // Where a page leaves the sub-command out, or has a placeholder for it, the option may be any sub-command's.
    const namesSubcommand = args.some(
      (each) => each.start >= start && level.commands.some(({ name }) => name === each.value),
    );
    const allowed = [...inherited, ...(namesSubcommand ? level.options : allOptionsOf(level))];
    const written = code.text.slice(start - code.start, end - code.start);
    const given = written.matchAll(
      value.startsWith('[') ? /(?<=[[\s|])--?[A-Za-z][\w-]*/g : /^--?[A-Za-z][\w-]*(?==|$)/g,
    );
    // Only argparse, the one parser with prefixes, reads a word with a dash as a flag even where a value is due.
    const takesAnything: boolean = isValueDue && declared.takesPrefixes === undefined;
    isValueDue = false;
    for (const { 0: flag, index } of takesAnything ? [] : given) {
      const option = optionFor(flag, allowed, declared.takesPrefixes);
      flags.push({
        flag,
        location: { path, start: start + index, end: start + index + flag.length },
        option,
        allowed,
        subcommand,
        belongsBefore: descents.findLast(({ outer }) => outer.options.some((each) => each.flags.includes(flag)))
          ?.entered,
      });
      isValueDue = Boolean(option?.takesValue) && flag === value;
    }
  }
  return { script, declared, flags, level: subcommand ?? declared };
}

function optionFor(flag: string, options: ScriptOption[], takesPrefixes = false): ScriptOption | undefined {
  const having = (matches: (declared: string) => boolean): ScriptOption | undefined =>
    options.find(({ flags }) => flags.some(matches));
  return (
    having((each) => each === flag) ??
    (takesPrefixes ? having((each) => each.startsWith(flag)) : undefined) ??
    // `-vq` and `-n5` start with a flag of one letter.
    (flag.startsWith('--') ? undefined : having((each) => each === flag.slice(0, 2)))
  );
}
