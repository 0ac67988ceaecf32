// Reads a shell command of an agent's as a call of one of the skill's scripts.
import { t } from '@vscode/l10n';
import type { Command, Word } from 'unbash';
import type { Refusal } from '../base/changes';
import { isLiteral, launchIn, parseShell } from '../library/bundle/shell';
import type { Fixture } from '../library/eval-case';
import { SCRATCH } from '../library/scratch';
import type { Skill } from '../library/skill';
import { basename, isAbsolute, isInside, join, relative } from '../protocol/paths';
import { scriptFilesOf } from './skill-files';

/** Stands for the agent's workspace, since a shell would take `${scratch}` for a variable. */
const WORKSPACE = '/skillwright-workspace';
const INSTALLED = new RegExp(`^${WORKSPACE}/\\.[^/]+/skills/([^/]+)/(.+)$`);

export interface ScriptCall {
  /** Relative to the skill. */
  entry: string;
  args: string[];
  /** The files that the arguments name, as absolute paths. Each argument is then the file's name alone. */
  files: string[];
}

/** `fixtures` is what the agent's workspace started with. */
export function scriptCallIn(command: string, skill: Skill, fixtures: Fixture[]): ScriptCall | Refusal {
  const scripts = scriptFilesOf(skill);
  const notAScript = { refusal: t("It does not run one of this skill's scripts.") };
  if (!scripts.some((path) => command.includes(basename(path)))) return notAScript;
  const plain = plainCall(command.replaceAll(SCRATCH, WORKSPACE));
  if (!plain)
    return { refusal: t('It needs a shell: it has a pipe, a redirection, a substitution or several commands.') };

  const pathOf = (word: string): string => (isAbsolute(word) ? join(word) : join(plain.folder, word));
  const inSkill = (word: string): string | undefined => {
    const [, name, path = ''] = INSTALLED.exec(pathOf(word)) ?? [];
    return name === skill.name || name === basename(skill.folder) ? `${skill.folder}/${path}` : undefined;
  };
  const { index: at = -1, isModule } = launchIn(plain.words) ?? {};
  // An example would run without what an option or a variable of the launcher gave the script.
  const isPlain = !isModule && !plain.words.slice(0, at).some((word) => /^-|=/.test(word));
  if (!isPlain || !scripts.includes(inSkill(plain.words[at] ?? '') ?? '')) return notAScript;

  const files = new Set<string>();
  let inline: string | undefined;
  const args = plain.words.slice(at + 1).map((word) => {
    const [, option = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(word) ?? [];
    const fixture = fixtures.find(({ to }) => value !== '' && isInside(pathOf(value), join(WORKSPACE, to)));
    if (fixture && 'text' in fixture) inline = fixture.to;
    const source =
      fixture && 'from' in fixture
        ? join(fixture.from, relative(join(WORKSPACE, fixture.to), pathOf(value)))
        : inSkill(value);
    if (!source || !skill.files.kindOf(source)) return word.replaceAll(WORKSPACE, () => SCRATCH);
    files.add(source);
    return option + basename(source);
  });
  if (inline) return { refusal: t('It reads {0}, which is written in the case and is no file.', inline) };
  return { entry: relative(skill.folder, inSkill(plain.words[at] ?? '') ?? ''), args, files: [...files] };
}

/** One command of literal words, perhaps after `cd FOLDER &&`. */
function plainCall(line: string): { folder: string; words: string[] } | undefined {
  const { commands: statements, errors = [] } = parseShell(line);
  const [statement] = statements;
  if (!statement || statements.length > 1 || errors.length > 0 || statement.background) return undefined;
  const { command } = statement;
  const isChain = command.type === 'AndOr' && String(command.operators) === '&&';
  const [first, second] = (isChain ? command.commands : [command]).map((each) =>
    each.type === 'Command' ? wordsOf(each) : undefined,
  );
  if (!isChain) return first && { folder: WORKSPACE, words: first };
  const [program, folder] = first ?? [];
  if (program !== 'cd' || folder === undefined || !second) return undefined;
  return { folder: isAbsolute(folder) ? folder : join(WORKSPACE, folder), words: second };
}

function wordsOf({ name, prefix, suffix }: Command): string[] | undefined {
  // Agents add `2>&1` by habit, and the script gets the same call.
  const words = suffix.filter(
    (each) =>
      each.type !== 'Redirect' ||
      each.operator !== '>&' ||
      each.descriptor?.type !== 'FileDescriptor' ||
      each.descriptor.value !== 2 ||
      each.target?.value !== '1',
  );
  const all = name ? [name, ...words] : [];
  const isLiteralWord = (each: (typeof all)[number]): each is Word =>
    each.type === 'Word' && !each.text.startsWith('~') && (each.parts ?? []).every(isLiteral);
  return prefix.length === 0 && all.every(isLiteralWord) ? all.map(({ value }) => value) : undefined;
}
