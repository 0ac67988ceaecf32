import { examplesOf } from '../skill/examples';
import { EXAMPLES_FOLDER } from '../skill/file-names';
import type { Skill } from '../skill/skill';
import { insert, type Changes, type TextEdit } from '../text/changes';
import { lineEndingOf } from '../text/source';
import { toJson, type Values } from '../text/values';
import { toYaml } from '../yaml/edit';
import type { Field } from '../yaml/field';
import { appendItems } from './append-items';

/** Where new examples go. The path comes first, because fixtures are named relative to it. */
export interface Destination {
  path: string;
  append(examples: Values[]): Changes;
}

/** The list that holds most examples of the same kind, else any list of examples, else a new file. */
export function destinationFor(skill: Skill, shouldTrigger: boolean): Destination {
  const files = new Map<string, { last: Field; likeness: number }>();
  const broken = new Set<string>();
  for (const example of examplesOf(skill)) {
    const { field, location } = example;
    if (!field) broken.add(location.path);
    else if (field.parent?.node || isJsonLines(field)) {
      const likeness = (files.get(location.path)?.likeness ?? 0) + Number(example.shouldTrigger === shouldTrigger);
      files.set(location.path, { last: field, likeness });
    }
  }
  const [best] = [...files].filter(([path]) => !broken.has(path)).sort(([, a], [, b]) => b.likeness - a.likeness);
  if (!best) return newFile(skill);
  const [path, { last }] = best;
  return { path, append: (examples) => ({ edits: [appendAfter(last, examples)] }) };
}

function newFile(skill: Skill): Destination {
  const stem = `${skill.folder}/${EXAMPLES_FOLDER}/examples`;
  let path = `${stem}.yaml`;
  for (let number = 2; skill.files.kindOf(path); number++) path = `${stem}-${number}.yaml`;
  const lineEnding = lineEndingOf((skill.manifest ?? skill.instructions)?.source.text ?? '');
  const textOf = (examples: Values[]): string => examples.map((example) => toYaml([example])).join('\n');
  return { path, append: (examples) => ({ creates: [{ path, text: textOf(examples).replaceAll('\n', lineEnding) }] }) };
}

function appendAfter(last: Field, examples: Values[]): TextEdit {
  if (!isJsonLines(last)) return appendItems(last.parent as Field, examples);
  const { path, text } = last.source;
  return insert(path, text.trimEnd().length, examples.map((example) => lineEndingOf(text) + toJson(example)).join(''));
}

const isJsonLines = ({ source }: Field): boolean => /\.jsonl$/i.test(source.path);
