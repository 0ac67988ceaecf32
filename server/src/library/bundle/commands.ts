// The shell commands in a skill's instructions, and the bundled scripts that they run.
import type { Command, CommandArgument } from 'unbash';
import { memoizeBriefly } from '../../base/memoize';
import type { Location } from '../../base/source';
import { basename, extname, isInside, relative, resolve } from '../../protocol/paths';
import type { Instructions } from '../instructions';
import { codeAt, type Code } from '../markdown';
import type { Skill } from '../skill';
import { basesOf, follow, pagesOf, pathsIn, type Destination, type WrittenPath } from './paths';
import { isLiteral, launchIn, type Launch } from './shell';
import { bundledFilesOf, findIgnoringCase } from './skill-files';
import { commandsWrittenIn, reveal } from './written-shell';

export interface CommandWord extends Location {
  /** Without its quotes. A variable or a placeholder stays as it is written. */
  value: string;
  /** It stands for a value: `<input.pdf>`, `[--flag]`, `$VAR`, `path/to/file`, `...`. */
  isPlaceholder: boolean;
}

/** A command that starts a file, which may be missing or none of the skill's. */
export interface PageCommand extends Launch {
  location: Location;
  code: Code;
  /** Interpreters and wrappers, with their options. */
  launcher: CommandWord[];
  script: CommandWord;
  args: CommandWord[];
  /** What an earlier `cd` of the same block names. */
  folder?: string;
}

export interface ScriptCommand extends PageCommand {
  /** Relative to the skill. */
  entry: string;
}

export const SCRIPT_NAME = /\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|ps1|rb|pl|php|lua|[rR])$/;
const SHELL = /^(?:(?:ba|z)?sh|shell(?:script|-session)?|console|terminal|fish|!)$/i;
/** Blocks that may hold commands among other text. */
const MAY_BE_SHELL = /^(?:|te?xt|plain(?:text)?|powershell|pwsh|ps1|cmd|bat)$/i;
const PLACEHOLDER =
  /<.+>|^\[.*\]$|\{[\p{L}\w |.,-]+\}|path\/to\b|\.\.\.|…|\b(?:YOUR|your)[_-]|^[A-Z]+(?:_[A-Z]+)+$|^(?:FILE|PATH|DIR|URL|INPUT|OUTPUT|NAME)S?$/u;
const MODULE = / -m (?:\w+\.)*([\w-]+)(?![\w./-])/g;
const PROGRAM_BY_PATH = /\/(?<=(?:scripts|bin|\.)\/)([\w-]+)(?![\w./-])/g;

/** The commands of SKILL.md that run a bundled script. */
export const scriptCommandsOf = memoizeBriefly((skill: Skill): ScriptCommand[] =>
  skill.instructions ? scriptCommandsIn(skill, skill.instructions) : [],
);

/** The same, of SKILL.md and every page that it leads to. */
export const allScriptCommandsOf = memoizeBriefly((skill: Skill): ScriptCommand[] =>
  pagesOf(skill).flatMap((page) =>
    page === skill.instructions ? scriptCommandsOf(skill) : scriptCommandsIn(skill, page),
  ),
);

export function scriptCommandsIn(skill: Skill, page: Instructions): ScriptCommand[] {
  const commands = new Set(suspectsIn(skill, page).flatMap((offset) => commandsAt(page, offset)));
  return [...commands]
    .flatMap((command) => {
      const { found } = scriptOf(skill, page, command) ?? {};
      const isScript = found && isInside(found, skill.folder) && skill.files.kindOf(found) === 'file';
      return isScript && (SCRIPT_NAME.test(found) || !extname(found))
        ? { ...command, entry: relative(skill.folder, found) }
        : [];
    })
    .sort((a, b) => a.location.start - b.location.start);
}

/** Where a page may name one of the skill's scripts. Only the code around these places is parsed. */
function suspectsIn(skill: Skill, page: Instructions): number[] {
  const programs = programNamesOf(skill);
  if (programs.size === 0) return [];
  return namesOfProgramsIn(page).flatMap(({ name, offset }) => (programs.has(name) ? offset : []));
}

const namesOfProgramsIn = memoizeBriefly((page: Instructions) => [
  ...pathsIn(page)
    .filter((path) => SCRIPT_NAME.test(path.written) && !isOnlyNamed(page, path))
    .map(({ written, start }) => ({ name: stemOf(basename(written)), offset: start })),
  ...[MODULE, PROGRAM_BY_PATH].flatMap((pattern) =>
    Array.from(page.body.matchAll(pattern), ({ index, 1: name = '' }) => ({
      name: stemOf(name),
      offset: page.bodyStart + index,
    })),
  ),
]);

/** A link, or a code span that holds the path alone. Most pages name scripts in no other way, and are then not parsed. */
function isOnlyNamed({ source: { text } }: Instructions, { written, start, end }: WrittenPath): boolean {
  const around = text.charAt(start - 1) + text.charAt(end);
  return (
    (around === '``' && !written.startsWith('./')) || text.startsWith('](', start - 2) || text.startsWith('](', end)
  );
}

const stemOf = (name: string): string => name.replace(SCRIPT_NAME, '').toLowerCase();

const programNamesOf = memoizeBriefly((skill: Skill): Set<string> => {
  const names = bundledFilesOf(skill).map((path) => basename(path.replace(/\/__main__\.py$/, '')));
  return new Set(names.filter((name) => SCRIPT_NAME.test(name) || !name.includes('.')).map(stemOf));
});

/** Where the file that a command starts is, or would be. */
export function scriptOf(skill: Skill, page: Instructions, command: PageCommand): Destination | undefined {
  const { script, folder, isModule, hasInterpreter } = command;
  const entered = folder === undefined ? undefined : follow(skill, folder, basesOf(skill, page));
  const bases = folder === undefined ? basesOf(skill, page) : entered?.found ? [entered.found] : [];
  const module = script.value.replaceAll('.', '/');
  const [asFile, asPackage] = (isModule ? [`${module}.py`, `${module}/__main__.py`] : [script.value]).map((written) =>
    follow(skill, written, bases),
  );
  const destination = asPackage?.found ? asPackage : asFile;
  if (destination?.anchor !== 'none' || destination.found) return destination;
  if (bases.length === 0 || entered?.anchor === 'unknown') return undefined;
  // Authors write `python run.py` for scripts/run.py, and agents find it all the same.
  const isBare = hasInterpreter && !isModule && !script.value.includes('/');
  const found = isBare ? findIgnoringCase(skill, resolve(skill.folder, `scripts/${script.value}`)) : undefined;
  return { ...destination, found };
}

/** The commands of the code block or span around a place. */
export function commandsAt(page: Instructions, offset: number): PageCommand[] {
  const code = codeAt(page, offset);
  return code ? commandsIn(code) : [];
}

const commandsIn = memoizeBriefly((code: Code): PageCommand[] => {
  const isShell = SHELL.test(code.language);
  if (!isShell && !MAY_BE_SHELL.test(code.language)) return [];
  const variables = new Map<string, string>();
  let folder: string | undefined;
  return commandsWrittenIn(code.text).flatMap(({ command, shift }) => {
    const place = ({ pos, end }: Command | CommandArgument): Location => ({
      path: code.path,
      start: code.start + shift + pos,
      end: code.start + shift + end,
    });
    if (!command.name) {
      for (const each of command.prefix)
        if (each.type === 'Assignment' && each.value.type === 'Word')
          variables.set(each.name, reveal(each.value.value));
      return [];
    }
    const words = [command.name, ...command.args].map((word) => wordAt(place(word), word));
    const values = words.map(({ value }) => expand(value, variables));
    if (values[0] === 'cd')
      folder = folder && /^[\w.]/.test(values[1] ?? '') ? `${folder}/${values[1]}` : (values[1] ?? '~');
    const launch = launchIn(values);
    const script = launch && words[launch.index];
    if (!launch || !script) return [];
    const args = words.slice(launch.index + 1);
    const value = values[launch.index] ?? '';
    if (launch.index === 0 && !looksLikeCommand(value, args, isShell && !code.isSpan)) return [];
    const launcher = words.slice(0, launch.index);
    return { ...launch, location: place(command), code, launcher, script: { ...script, value }, args, folder };
  });
});

function wordAt(location: Location, word: CommandArgument): CommandWord {
  const value = reveal(word.type === 'Word' ? word.value : word.text);
  const parts = (word.type === 'Word' && word.parts) || [];
  const hasVariable = value.includes('$') && !parts.every(isLiteral);
  return { ...location, value, isPlaceholder: hasVariable || PLACEHOLDER.test(value) };
}

/** A path with no interpreter before it may only name the file, as in a list of files. */
function looksLikeCommand(path: string, [first]: CommandWord[], isInShellBlock: boolean): boolean {
  if (!path.includes('/') && !SCRIPT_NAME.test(path)) return false;
  return isInShellBlock || path.startsWith('./') || /^(?:--?\w|[<[$"'])/.test(first?.value ?? '');
}

/** Fills in a leading variable that the block has set to a path. */
function expand(value: string, variables: Map<string, string>): string {
  return value.replace(/^\$\{?(\w+)\}?/, (written, name: string) => {
    const known = variables.get(name);
    return known?.includes('/') && !/\$\(|SKILL_?(?:DIR|ROOT)$/.test(known + name) ? known : written;
  });
}
