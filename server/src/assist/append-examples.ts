import { examplesOf } from '../skill/examples';
import { EXAMPLES_FOLDER } from '../skill/file-names';
import type { Skill } from '../skill/skill';
import { insert, type Changes, type TextEdit } from '../text/changes';
import { lineEndingOf } from '../text/source';
import { toJson, type Values } from '../text/values';
import { toYaml } from '../yaml/edit';
import type { Field } from '../yaml/field';
import { appendItems } from './append-items';

/** Where a new example goes. The path comes first, because fixtures are named relative to it. */
export interface Destination {
  path: string;
  append(example: Values): Changes;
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
  return { path, append: (example) => ({ edits: [appendAfter(last, example)] }) };
}

function newFile(skill: Skill): Destination {
  const stem = `${skill.folder}/${EXAMPLES_FOLDER}/examples`;
  let path = `${stem}.yaml`;
  for (let number = 2; skill.files.kindOf(path); number++) path = `${stem}-${number}.yaml`;
  const lineEnding = lineEndingOf((skill.manifest ?? skill.instructions)?.source.text ?? '');
  return { path, append: (example) => ({ creates: [{ path, text: toYaml([example]).replaceAll('\n', lineEnding) }] }) };
}

function appendAfter(last: Field, example: Values): TextEdit {
  if (!isJsonLines(last)) return appendItems(last.parent as Field, [example]);
  const { path, text } = last.source;
  return insert(path, text.trimEnd().length, lineEndingOf(text) + toJson(example));
}

const isJsonLines = ({ source }: Field): boolean => /\.jsonl$/i.test(source.path);
