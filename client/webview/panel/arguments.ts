// A script's arguments, as the line that the author types and as the form that shows the same line.
import type { ScriptField, ScriptForm, WrittenCommand } from '../../../server/src/protocol/trials';

export type Word = WrittenCommand['args'][number];

/** One level of a command: the script, or a sub-command of the level before. */
export interface Level {
  form: ScriptForm;
  /** A switch that is on has an empty list. */
  values: Map<ScriptField, Word[]>;
  /** What the form has no place for. */
  rest: Word[];
  command?: string;
}

const OPTION = /^-(?!$|\d*\.?\d+$)/;
const OUTPUT = /out|dest|target|save|report|export|^-o$/i;

export const literal = (text: string): Word => ({ text, isPlaceholder: false });

/**
 * Splits at spaces outside quotes; undefined if a quote is left open. A bare `<name>` stands for a value that is still
 * to be given. Nothing else is special, not even a backslash.
 */
export function splitArguments(line: string): Word[] | undefined {
  const quoted = /"[^"]*"|'[^']*'/g;
  if (/["']/.test(line.replace(quoted, ''))) return undefined;
  return (line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    /^<[^<>"']+>$/.test(word)
      ? { text: word.slice(1, -1), isPlaceholder: true }
      : literal(word.replace(quoted, (part) => part.slice(1, -1))),
  );
}

export function joinArguments(words: Word[]): string {
  const quote = (text: string): string => (text.includes('"') ? `'${text.replaceAll("'", `'"'"'`)}'` : `"${text}"`);
  return words
    .map(({ text, isPlaceholder }) => (isPlaceholder ? `<${text}>` : /^$|[\s"']|^</.test(text) ? quote(text) : text))
    .join(' ');
}

export function readLevels(form: ScriptForm, words: Word[]): Level[] {
  const level: Level = { form, values: new Map(), rest: [] };
  const positionals = form.options.filter(({ flags }) => flags.length === 0);
  const add = (field: ScriptField, added: Word[]): unknown =>
    level.values.set(field, [...(level.values.get(field) ?? []), ...added]);
  const queue = [...words];
  for (let word = queue.shift(); word; word = queue.shift()) {
    const { text } = word;
    const command = form.commands.find(({ name }) => name === text);
    if (command && !word.isPlaceholder) return [{ ...level, command: text }, ...readLevels(command, queue)];
    if (!isOption(word)) {
      const [field] = positionals;
      // After a word that the form has no place for, such as a sub-command's placeholder, no value has a known position.
      if (field && level.rest.length === 0) add(field, [word]);
      else level.rest.push(word);
      if (!field?.repeats) positionals.shift();
      continue;
    }
    const [, flag = '', attached] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
    const field = form.options.find(
      ({ flags }) => flags.includes(flag) && flag.startsWith('--no-') === flagOf({ flags }).startsWith('--no-'),
    );
    const count = attached === undefined && field?.takesValue ? valuesAtStart(queue, field) : 0;
    const given = attached === undefined ? queue.splice(0, count) : [literal(attached)];
    const fits = field?.takesValue === given.length > 0 && (field.repeats || !level.values.has(field));
    if (fits) add(field, given);
    else level.rest.push(word, ...(attached === undefined ? given : []));
  }
  return [level];
}

export function writeLevels(levels: Level[]): Word[] {
  return levels.flatMap(({ form, values, rest, command }) => {
    const positionals = form.options.filter(({ flags }) => flags.length === 0);
    const last = positionals.findLastIndex((field) => values.has(field));
    // A gap would move the next value into the wrong place.
    const inOrder = positionals
      .slice(0, last + 1)
      .flatMap((field) => values.get(field) ?? { text: field.name.replace(/[\s<>"']+/g, '-'), isPlaceholder: true });
    const options = form.options.flatMap((field) =>
      field.flags.length > 0 ? optionWords(field, values.get(field)) : [],
    );
    // Before a sub-command, options come first. Elsewhere a list of values would swallow what follows it.
    return command ? [...options, ...inOrder, ...rest, literal(command)] : [...inOrder, ...rest, ...options];
  });
}

export function flagOf({ flags }: Pick<ScriptField, 'flags'>): string {
  return flags.find((flag) => /^--(?!no-)/.test(flag)) ?? flags[0] ?? '';
}

/** The arguments with an attached file in the place that is plainly its own; unchanged if there is none. */
export function withAttachment(form: ScriptForm, words: Word[], name: string, attached: string[]): Word[] {
  if (words.some(({ text }) => text === name || text.endsWith(`=${name}`))) return words;
  const ending = /\.\w+$/.exec(name)?.[0].toLowerCase() ?? '\0';
  const isOpen = (word: Word, at: number): boolean =>
    !isOption(word) && !attached.includes(word.text) && !namesOutput(word.text) && !namesOutput(flagBefore(words, at));
  const levels = readLevels(form, words);
  const inputs = levels.flatMap((level) =>
    level.form.options
      .filter((field) => field.type === 'path' && !namesOutput(field.name))
      .map((field) => ({ level, field })),
  );
  const isInput = (word: Word): boolean => inputs.some(({ level, field }) => level.values.get(field)?.includes(word));
  const at = [
    // Such as `input.pdf` in a command from SKILL.md.
    words.findIndex((word, index) => isOpen(word, index) && word.text.toLowerCase().endsWith(ending)),
    words.findIndex(
      (word, index) => isOpen(word, index) && word.isPlaceholder && (isInput(word) || isInputName(word.text)),
    ),
    words.findIndex((word, index) => isOpen(word, index) && isInput(word)),
  ].find((index) => index !== -1);
  if (at !== undefined) return words.with(at, literal(name));

  const empty = inputs.filter(({ level, field }) => field.repeats || !level.values.has(field));
  const [only, other] = empty.some(({ field }) => field.isRequired)
    ? empty.filter(({ field }) => field.isRequired).slice(0, 1)
    : empty;
  if (!only || other) return words.length === 0 && form.commands.length === 0 ? [literal(name)] : words;
  only.level.values.set(only.field, [...(only.level.values.get(only.field) ?? []), literal(name)]);
  return writeLevels(levels);
}

export function isInputName(name: string): boolean {
  return /path|file|input|source|文件|路径|\.\w+$/i.test(name) && !namesOutput(name);
}

const namesOutput = (name: string): boolean => OUTPUT.test(name.replace(/layout|about|without|outline|timeout/gi, ''));
const isOption = ({ text, isPlaceholder }: Word): boolean => !isPlaceholder && OPTION.test(text);
const flagBefore = (words: Word[], at: number): string =>
  [words[at - 1]].find((word) => word && isOption(word))?.text ?? '';

function valuesAtStart(words: Word[], { repeats }: ScriptField): number {
  const end = words.findIndex(isOption);
  return Math.min(end === -1 ? words.length : end, repeats === 'values' ? Infinity : 1);
}

function optionWords(field: ScriptField, values: Word[] | undefined): Word[] {
  const flag = flagOf(field);
  if (!values) return [];
  if (values.length !== 1 && field.repeats !== 'flag') return [literal(flag), ...values];
  if (!field.takesValue) return [literal(flag)];
  return values.flatMap((word) => (isOption(word) ? literal(`${flag}=${word.text}`) : [literal(flag), word]));
}
