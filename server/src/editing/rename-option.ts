// Renames a flag in its script and wherever the skill passes or explains it. The script's own code stays as it is.
import { t } from '@vscode/l10n';
import { insert, replace, withoutRepeats, type Proposal, type TextEdit } from '../base/changes';
import type { Location, SourceFile } from '../base/source';
import { inValue } from '../base/yaml/written';
import { SCRIPT_NAME } from '../library/bundle/commands';
import { pagesOf } from '../library/bundle/paths';
import { callsOf, literalOf, pythonOf } from '../library/bundle/python';
import { languageOf } from '../library/bundle/scripts';
import { examplesOf } from '../library/examples';
import type { Skill } from '../library/skill';
import { basename, relative } from '../protocol/paths';
import { optionMentionsIn, textFilesOf, type OptionMention } from './bundle-mentions';
import { matchesIn } from './mentions';
import { refusalFor, unreadableExamples } from './unreadable';

export function renameOption(
  skill: Skill,
  { name: key, script, option, flag }: OptionMention,
  typed: string,
): Proposal {
  const name = typed.startsWith('-') ? typed : `--${typed}`;
  if (!/^(?:-[A-Za-z]|--[A-Za-z][\w-]*)$/.test(name))
    return { refusal: t('An option is written as --some-name or -x.') };
  const all = optionMentionsIn(skill);
  if (all.some((each) => each.script === script && each.flag === name))
    return { refusal: t('The name {0} is taken. Choose another.', name) };

  const mentions = all.filter((each) => each.name === key);
  const declarations = new Map(
    mentions.filter(({ isDeclaration }) => isDeclaration).map(({ location }) => [location.start, location]),
  );
  const keeping = [...declarations.values()].map((location) => keepingTheVariable(script, location, flag));
  const examples = examplesOf(skill).filter(({ entry }) => entry?.path === script.path);
  const word = new RegExp(`(?<![\\w-])${flag}(?![\\w-])`, 'g');
  const isWrittenElsewhere = script.text.split(new RegExp(`["'|#]${flag}["'=]`)).length - 1 > declarations.size;
  const caller = textFilesOf(skill).find(
    ({ path, text }) =>
      path !== script.path && SCRIPT_NAME.test(path) && text.includes(basename(script.path)) && text.match(word),
  );
  if (
    keeping.includes(undefined) ||
    isWrittenElsewhere ||
    caller ||
    option.flags.some((each) => each === `--no-${flag.slice(2)}`)
  ) {
    const file = relative(skill.folder, (caller ?? script).path);
    return { refusal: t('Code depends on this name in {0}, so rename the option by hand.', file) };
  }

  const inExamples = examples
    .flatMap(({ field }) => field?.get('args')?.scalars() ?? [])
    .flatMap((field) => inValue(field))
    .flatMap(({ path, start, end }) =>
      matchesIn(path, skill.files.read(path)?.text.slice(start, end) ?? '', word, start),
    );
  // A code span that starts with the flag explains it, unless another script has one of that name.
  const pages = all.some((each) => each.flag === flag && each.script !== script) ? [] : pagesOf(skill);
  const inProse = pages.flatMap(({ source }) =>
    matchesIn(source.path, source.text, new RegExp(`(?<=\`)${word.source}`, 'g')),
  );
  const edits = withoutRepeats([
    ...mentions.map(({ location, isKey }) => replace(location, isKey ? name.replace(/^--/, '') : name)),
    ...[...inExamples, ...inProse].map((place) => replace(place, name)),
  ]);
  return (
    refusalFor(unreadableExamples(skill), [flag], skill.folder, skill.files) ?? {
      changes: { edits: [...edits, ...keeping.flatMap((each) => each ?? [])] },
    }
  );
}

/** An option parser names a variable after the flag. These edits keep its old name; undefined where none can. */
export function keepingTheVariable(
  script: SourceFile,
  { path, start, end }: Location,
  flag: string,
): TextEdit[] | undefined {
  const language = languageOf(script);
  if (script.text.slice(start, end) !== flag || language === 'javascript') return undefined;
  if (language === 'shell') return script.text.includes(`${flag}=*`) ? undefined : [];
  const call = callsOf(pythonOf(script)).find((each) => each.start < start && end < each.end);
  const names = call?.args.flatMap((each) => literalOf(each) ?? []) ?? [];
  const last = call?.args.at(-1)?.at(-1);
  if (!call || !last || !names.includes(flag)) return undefined;
  const source = names.find((each) => each.startsWith('--')) ?? names[0] ?? '';
  const isNamed = call.name === 'Option' || call.keywords.has('dest') || names.some((each) => !each.startsWith('-'));
  if (isNamed || (source !== flag && source.startsWith('--'))) return [];
  const variable = source.replace(/^-+/, '').replaceAll('-', '_');
  return [
    insert(path, last.end, call.name === 'add_argument' ? `, dest="${variable}"` : `, "${variable.toLowerCase()}"`),
  ];
}
