// Completion in the body of a skill's pages: the paths of its files, and what its scripts accept.
import { lineAt, type Span } from '../base/source';
import { scriptCommandsIn } from '../library/bundle/commands';
import { readCommand } from '../library/bundle/given-flags';
import { basesOf, follow } from '../library/bundle/paths';
import { entriesIn, isAuthorsOwn, sourceIn } from '../library/bundle/skill-files';
import { readInstructions, type Instructions } from '../library/instructions';
import { codeAt } from '../library/markdown';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { childOf, isInside } from '../protocol/paths';
import type { Completion } from './completion';
import { escapeMarkdown } from './guide';

const WORD_BEFORE = /[^\s`"'([=|]*$/;
const NAME_AFTER = /^[\p{L}\d_.-]*/u;

export function bundleCompletionsAt(workspace: Workspace, path: string, offset: number): Completion[] {
  const skill = path.endsWith('.md') ? workspace.skillAt(path) : undefined;
  const source = skill && sourceIn(skill, path);
  const page = source && readInstructions(source);
  if (!skill || !page || offset < page.bodyStart) return [];
  const line = lineAt(source.text, offset);
  const before = source.text.slice(Math.max(line.start, offset - 300), offset);
  const word = WORD_BEFORE.exec(before)?.[0] ?? '';
  const nameStart = offset - word.length + word.lastIndexOf('/') + 1;
  const span = {
    start: nameStart,
    end: offset + (NAME_AFTER.exec(source.text.slice(offset, line.end))?.[0].length ?? 0),
  };
  const accepted = word.includes('/') ? [] : argumentsAt(skill, page, span, word);
  if (accepted.length > 0 || word.startsWith('-')) return accepted;
  const isLink = before.endsWith(`](${word}`);
  const startsAPath = isLink || word.includes('/') || (word !== '' && codeAt(page, offset) !== undefined);
  return startsAPath ? filesAt(skill, page, span, word, isLink) : [];
}

function filesAt(skill: Skill, page: Instructions, span: Span, word: string, isLink: boolean): Completion[] {
  const written = word.slice(0, word.lastIndexOf('/') + 1);
  const bases = basesOf(skill, page);
  const { found: folder, anchor } =
    follow(skill, written.slice(0, -1) || (written ? '/' : '.'), isLink ? bases.toReversed() : bases) ?? {};
  if (!folder || anchor === 'unknown' || !isInside(folder, skill.plugin?.root ?? skill.folder)) return [];
  return entriesIn(skill, folder)
    .filter(({ name }) => isAuthorsOwn(name) && childOf(folder, name) !== page.source.path)
    .filter(({ name }) => written || isLink || name.startsWith(word))
    .map(({ name, isFolder }) => ({
      kind: isFolder ? 'folder' : 'file',
      label: name,
      text: isLink ? name.replaceAll(' ', '%20') : name,
      span,
    }));
}

/** The choices of the option before the cursor, or else the options and sub-commands that may come next. */
function argumentsAt(skill: Skill, page: Instructions, span: Span, word: string): Completion[] {
  const command = scriptCommandsIn(skill, page).findLast(({ script }) => script.end < span.start);
  const gap = command && page.source.text.slice(command.location.end, span.start);
  if (!command || !/^(?:[ \t]|\\\r?\n)*$/.test(gap ?? '')) return [];
  const args = command.args.filter(({ start }) => start < span.start);
  const { flags = [], level } = readCommand(skill, { ...command, args }) ?? {};
  const offer = (kind: Completion['kind'], text: string, help?: string, detail?: string): Completion => ({
    kind,
    label: text,
    text,
    span,
    detail,
    about: help && escapeMarkdown(help),
  });
  const last = flags.at(-1);
  if (last?.option?.takesValue && /^[\s=]+$/.test(page.source.text.slice(last.location.end, span.start)))
    return (last.option.choices ?? []).map((choice) => offer('value', choice));

  const commands = word.startsWith('-') ? [] : (level?.commands ?? []);
  const options = word === '' || word.startsWith('-') ? (level?.options ?? []) : [];
  const unused = options.filter(
    (option) => option.repeats === 'flag' || !flags.some((given) => given.option === option),
  );
  return [
    ...commands.map(({ name, help }) => offer('value', name, help)),
    ...unused.flatMap(({ flags, help, choices }) =>
      flags.map((flag) => offer('key', flag, help, choices?.join(' | '))),
    ),
  ];
}
