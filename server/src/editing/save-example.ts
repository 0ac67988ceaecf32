import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { insert, type Changes, type Proposal, type Refusal, type TextEdit } from '../base/changes';
import { holdsMask, maskSecrets, secretsIn, type Environment } from '../base/secrets';
import { isLinesFile, lineEndingOf } from '../base/source';
import { fromExactJson, isScalar, toJson, type Values } from '../base/values';
import { appendItems, toYaml } from '../base/yaml/edit';
import type { Field } from '../base/yaml/field';
import { entryOf } from '../library/entry';
import { isInWorkspace } from '../library/example-problems';
import { examplesOf } from '../library/examples';
import { parametersOf } from '../library/parameters';
import { sampleOf } from '../library/sample-value';
import { withoutScratch } from '../library/scratch';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import type { SaveCallParams, SaveQuestionParams } from '../protocol/authoring';
import { dirname, isAbsolute, relative } from '../protocol/paths';
import { circumstancesOf, expectationOf, pinsAValue, whyUnfit } from './expectation';

export type RecordedCall = Omit<SaveCallParams, 'folder' | 'parameters'> & { name?: string; parameters?: Values };
export type Drafted = { example: Values } | Refusal;
type SavedQuestion = Omit<SaveQuestionParams, 'folder'>;

export function saveCall(skill: Skill, call: RecordedCall, environment: Environment): Proposal {
  const made = exampleFromCall(skill, call, environment);
  return 'refusal' in made ? made : saveExamples(skill, [made.example]);
}

export function saveExamples(skill: Skill, examples: Values[]): Proposal {
  return { changes: destinationFor(skill, true).append(...examples) };
}

/** The folder of the file that a new example goes to. Its fixtures are named relative to this. */
export function folderForExamples(skill: Skill): string {
  return dirname(destinationFor(skill, true).path);
}

export function exampleFromCall(
  skill: Skill,
  { name, question, parameters, entry, args, files = [], report }: RecordedCall,
  environment: Environment,
): Drafted {
  const unfit = whyUnfit(report);
  if (unfit) return unfit;
  const fixtures = fixturesFrom(skill, files);
  if ('refusal' in fixtures) return fixtures;

  const given = withoutBlanks({
    name,
    question: question?.trim() || undefined,
    entry: entry && isAbsolute(entry) ? relative(skill.folder, entry) : entry,
    ...fixtures,
    ...withoutScratch({ parameters: args ? parameters : (parameters ?? {}), args }, report.folder),
  });
  const circumstances = circumstancesOf(skill, given, report, environment);
  if (holdsMask(maskSecrets(given, circumstances.secrets))) return holdsSecret();

  const value = report.result === undefined ? undefined : fromExactJson(report.result);
  // A bare value after other lines is as likely the last line of a listing.
  const kept = isScalar(value) ? (report.printed ?? value) : value;
  const result = kept === undefined ? undefined : expectationOf(kept, [], circumstances);
  if (!pinsAValue(result))
    return { refusal: t('Nothing in this result would be the same on another run, so there is nothing to compare.') };
  const example = withoutBlanks({ ...given, result, exit: report.exitCode || undefined });
  return examplesOf(skill).some(({ field }) => isDeepStrictEqual(field?.value, example))
    ? { refusal: t('This call is already saved as an example.') }
    : { example };
}

export function fixturesFrom(skill: Skill, files: string[]): { files?: string[] } | Refusal {
  const outside = files.find((file) => !isInWorkspace(skill, file));
  if (outside) return { refusal: t('The fixture {0} lies outside the workspace. Copy it into examples/.', outside) };
  return files.length > 0 ? { files: files.map((file) => relative(folderForExamples(skill), file)) } : {};
}

export function saveQuestion(skill: Skill, saved: SavedQuestion, environment: Environment): Proposal {
  const { shouldTrigger, instead } = saved;
  const question = saved.question.trim();
  const refusal = whyUnsavable(skill, question, environment);
  if (refusal) return refusal;
  const example = shouldTrigger
    ? { question }
    : withoutBlanks({ question, trigger: false, instead: instead && instead !== skill.name ? instead : undefined });
  return { changes: destinationFor(skill, shouldTrigger).append(example) };
}

export function whyUnsavable(skill: Skill, question: string, environment: Environment): Refusal | undefined {
  if (question === '') return { refusal: t('Type the question first.') };
  if (holdsMask(maskSecrets(question, secretsIn(environment)))) return holdsSecret();
  const twin = examplesOf(skill).find((example) => example.question?.trim() === question);
  if (twin) {
    const file = relative(skill.folder, twin.location.path);
    return {
      refusal: twin.shouldTrigger
        ? t('This question is already an example in {0}.', file)
        : t('This question is already an anti-example in {0}.', file),
    };
  }
  return undefined;
}

function holdsSecret(): Refusal {
  return { refusal: t('What was typed holds a key, token or password. Use a made-up value, and save that.') };
}

function withoutBlanks(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** An example for the author to finish. Its result is empty, so that it is skipped until it expects something. */
export function draftExample(skill: Skill): Proposal {
  const shape = parametersOf(skill);
  const example: Values = { question: t('What would a user ask?') };
  if (shape || entryOf(skill)) example.parameters = sampleOf({ ...shape?.schema, type: 'object' }, '');
  if (entryOf(skill)) example.result = {};
  return { changes: destinationFor(skill, true).append(example) };
}

/** Where a new example goes. The path comes first, because fixtures are named relative to it. */
interface Destination {
  path: string;
  append(...examples: Values[]): Changes;
}

/** The list that holds most examples of the same kind, else any list of examples, else a new file. */
function destinationFor(skill: Skill, shouldTrigger: boolean): Destination {
  const files = new Map<string, { last: Field; likeness: number }>();
  const broken = new Set<string>();
  for (const example of examplesOf(skill)) {
    const { field, location } = example;
    if (!field) broken.add(location.path);
    else if (field.parent?.node || isLinesFile(field.source)) {
      const likeness = (files.get(location.path)?.likeness ?? 0) + Number(example.shouldTrigger === shouldTrigger);
      files.set(location.path, { last: field, likeness });
    }
  }
  const [best] = [...files].filter(([path]) => !broken.has(path)).sort(([, a], [, b]) => b.likeness - a.likeness);
  if (!best) return newFile(skill);
  const [path, { last }] = best;
  return { path, append: (...examples) => ({ edits: [appendAfter(last, examples)] }) };
}

function newFile(skill: Skill): Destination {
  const stem = `${skill.folder}/${EXAMPLES_FOLDER}/examples`;
  let path = `${stem}.yaml`;
  for (let number = 2; skill.files.kindOf(path); number++) path = `${stem}-${number}.yaml`;
  const lineEnding = lineEndingOf((skill.manifest ?? skill.instructions)?.source.text ?? '');
  return {
    path,
    append: (...examples) => ({ creates: [{ path, text: toYaml(examples).replaceAll('\n', lineEnding) }] }),
  };
}

function appendAfter(last: Field, examples: Values[]): TextEdit {
  if (!isLinesFile(last.source)) return appendItems(last.parent as Field, examples);
  const { path, text } = last.source;
  return insert(path, text.trimEnd().length, examples.map((example) => lineEndingOf(text) + toJson(example)).join(''));
}
