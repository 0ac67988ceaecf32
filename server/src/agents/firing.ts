import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { parseArgsStringToArgv } from 'string-argv';
import { disk } from '../library/files/disk';
import { mapTexts } from '../library/scratch';
import { basename, resolve } from '../protocol/paths';

/** Programs that print a file that they are given. */
const READER = /^(cat|bat|head|tail|sed|awk|nl|less|more|type|Get-Content|gc)(\.exe)?$/i;
const SHELL = /^((ba|z|da)?sh|pwsh|powershell|cmd)(\.exe)?$/i;
/** A call of no particular kind may still say that it does something else with the file. */
const NOT_READING = /^(list|ls|glob|find|search|grep|stat|write|edit|create|delete|remove)(?![a-z])/i;

/** The folder in which a skill is installed: its name, as hosts expect, less what is not fit for a folder's. */
export function folderNameOf(name: string): string {
  return name.match(/[\p{L}\p{N}][\p{L}\p{N}._-]*/gu)?.join('-') ?? 'skill';
}

/** The skills of a workspace, and which of them a tool call has read. */
export class InstalledSkills {
  private readonly skills: { name: string; path: string; opening: string }[];

  constructor(
    names: string[],
    private readonly workspace: string,
    folder: string,
  ) {
    this.skills = names.map((name) => {
      const path = `${workspace}/${folder}/${folderNameOf(name)}/SKILL.md`;
      return { name, path, opening: openingOf(disk.read(path)?.text ?? '') };
    });
  }

  named(name: unknown): string[] {
    return this.skills
      .filter((skill) => skill.name === name || folderNameOf(skill.name) === name)
      .map((skill) => skill.name);
  }

  /** An agent loads a skill itself, with no tool call, if a message has its command: `/name`, or `$name` in Codex. */
  invokedBy(message: string, commands: string[]): string[] {
    const words: string[] = message.match(/^\/[\w-]+|\$[\w-]+/g) ?? [];
    return words
      .map((word) => word.replace('/', ''))
      .filter((word) => commands.includes(word))
      .flatMap((word) => this.named(word.replace('$', '')));
  }

  /** By the files that the call names. It has read them only if it succeeds. */
  readBy({ kind, title, locations, rawInput }: ToolCallUpdate, command: string | undefined): string[] {
    const mayRead = kind === 'read' || (['other', 'fetch'].includes(kind ?? 'other') && !NOT_READING.test(title ?? ''));
    const named = mayRead
      ? [...(locations ?? []).map(({ path }) => path), ...textsIn(rawInput), ...wordsOf(title)]
      : [];
    const paths = command === undefined ? named.map((path) => this.pathOf(path)) : printedBy(command, this.workspace);
    return this.skills.filter(({ path }) => paths.includes(path)).map(({ name }) => name);
  }

  /** By what the call gave back, which shows a read by any means, such as a pattern or a script. */
  shownIn(output: string): string[] {
    const text = output.includes('description') ? withoutSpace(output) : '';
    return this.skills.filter(({ opening }) => opening && text.includes(opening)).map(({ name }) => name);
  }

  private pathOf(text: string): string {
    return resolve(this.workspace, text.startsWith('file://') ? text.slice(7).replace(/^\/(?=\w:)/, '') : text);
  }
}

/** The front matter and the start of the instructions: a search for descriptions shows less. */
function openingOf(text: string): string {
  return withoutSpace(/^---[^]*?\n---\s*\S[^]{0,40}/.exec(text)?.[0] ?? '');
}

function printedBy(command: string, start: string): string[] {
  const [first = '', ...rest] = parseArgsStringToArgv(command);
  if (SHELL.test(basename(first)) && /^[-/]\w*c(ommand)?$/i.test(rest.at(-2) ?? ''))
    return printedBy(rest.at(-1) ?? '', start);
  let folder = start;
  return (command.match(/(?:"[^"]*"|'[^']*'|[^;&|\n()])+/g) ?? []).flatMap((part) => {
    const [program = '', ...args] = parseArgsStringToArgv(part.replace(/\d?>+\s*\S*/g, ''));
    if (program === 'cd') folder = resolve(folder, args[0] ?? '.');
    const isReader = READER.test(basename(program)) && !args.some((each) => /^(-i|--in-place)/.test(each));
    return isReader ? args.map((path) => resolve(folder, path.replace(/^</, ''))) : [];
  });
}

function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  mapTexts(value, (text) => (texts.push(text), text));
  return texts;
}

function wordsOf(title: string | null | undefined): string[] {
  return title?.match(/[^\s"'`(]*SKILL\.md(?![\w-]|\.\w)/g) ?? [];
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, '');
}
