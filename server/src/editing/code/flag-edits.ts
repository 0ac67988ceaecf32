// Renames a parameter in a script that takes it as a flag. The library that reads the flag names a variable after it.
import { replace, type Refusal, type TextEdit } from '../../base/changes';
import type { Location, SourceFile } from '../../base/source';
import { allOptionsOf } from '../../library/bundle/given-flags';
import { languageOf, optionsIn } from '../../library/bundle/scripts';
import { matchesIn } from '../mentions';
import { flagPattern } from '../parameter-text';
import { keepingTheVariable } from '../rename-option';
import { editsWhereTaken, keyEdit, type CodeEdits } from './key-edits';
import { contains } from './outline';
import type { SkillCode } from './skill-code';

export function editsInScript(script: SourceFile, code: SkillCode, old: string, name: string): CodeEdits | Refusal {
  const declarations = allOptionsOf(optionsIn(script))
    .filter(({ flags }) => flags.includes(`--${old}`))
    .map(({ span }): Location => ({ ...span, path: script.path }));
  const isDeclaration = (place: Location): boolean => declarations.some((each) => contains(each, place));
  const written = matchesIn(script.path, script.text, flagPattern(old));
  // A declaration may start with a short flag. Where the flag is written again, it may be another program's.
  const atDeclarations = declarations.flatMap(
    ({ start }) =>
      written.find((each) => start <= each.start && !/[()]/.test(script.text.slice(start, each.start))) ?? [],
  );
  const flags = written.length === 1 && declarations.length === 0 ? written : atDeclarations;
  const inFlags = flags.map((flag) => replace(flag, name));
  const withVariable = (edits: TextEdit[], spell: (word: string) => string): CodeEdits | Refusal => {
    const found = editsWhereTaken(code, { path: [spell(old)], name: spell(name) });
    return 'refusal' in found ? found : { ...found, edits: [...edits, ...found.edits] };
  };

  if (languageOf(script) === 'javascript') {
    if (flags.length > 0) return withVariable(inFlags, camelCase);
    // Node's `parseArgs` declares a flag as a key.
    const keys = code.outline
      .all('literal')
      .flatMap(({ entries }) => entries.map(({ key }) => key))
      .filter(isDeclaration);
    const inKeys = keys.map((key) => keyEdit(key, key.form === 'bare' && name.includes('-') ? `'${name}'` : name));
    return withVariable(inKeys, (word) => word);
  }
  if (flags.length === 0) return { edits: [], passedWhole: declarations };
  const keeping = flags.flatMap(
    (flag) => keepingTheVariable(script, { ...flag, start: flag.start - 2 }, `--${old}`) ?? [],
  );
  const variable = underscored(old);
  const found = keeping.length > 0 && script.text.includes('.parse_args(') && withVariable(inFlags, underscored);
  const isWhole = (edits: TextEdit[]): boolean =>
    code.membersNamed(variable).every(({ key }) => edits.some((edit) => contains(edit, key)));
  if (found && 'edits' in found && found.passedWhole.length === 0 && isWhole(found.edits)) return found;
  // The variable keeps its name, as with `dest`, so the script works without every use being known.
  return { edits: [...inFlags, ...keeping], passedWhole: [] };
}

/** The names that a library may give the variable of a flag. */
export const SPELLINGS = [(flag: string): string => flag, underscored, camelCase];

/** As argparse writes a flag. */
function underscored(flag: string): string {
  return flag.replaceAll('-', '_');
}

/** As commander does. */
function camelCase(flag: string): string {
  return flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}
