import { t } from '@vscode/l10n';
import { insert, type Changes, type Proposal, type Refusal, type TextEdit } from '../base/changes';
import { holdsMask, maskSecrets, secretsIn, type Environment } from '../base/secrets';
import { isLinesFile, lineEndingOf } from '../base/source';
import { fromExactJson, isScalar, toJson, type Values } from '../base/values';
import { appendItems, toYaml } from '../base/yaml/edit';
import type { Field } from '../base/yaml/field';
import { evalCasesOf } from '../library/cases/cases';
import { entryOf, type CallingConvention } from '../library/entry';
import type { EvalCase } from '../library/eval-case';
import { examplesOf, questionKey, type Example } from '../library/examples';
import { parametersOf } from '../library/parameters';
import { sampleOf } from '../library/sample-value';
import { withoutScratch, withScratch } from '../library/scratch';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import type { ObservedCall, SaveQuestionParams } from '../protocol/authoring';
import { basename, dirname, isAbsolute, relative } from '../protocol/paths';
import { circumstancesOf, expectationOf, pinsAValue, whyUnfit, type CallCircumstances } from './expectation';
import { withOwnFiles } from './example-files';
import { steadyExpectationOf } from './variation';

export interface RecordedCall {
  name?: string;
  question?: string;
  parameters?: Values;
  /** A script and its literal arguments. */
  entry?: string;
  args?: string[];
  call?: CallingConvention;
  /** From a place in the scratch folder, to the absolute path of the fixture. */
  files?: Record<string, string>;
  stubs?: Values;
  report: ObservedCall;
  /** A second run of the same call. */
  again?: ObservedCall;
  stderr?: [first: string, second: string];
  /** Those within the call's reach, such as in a .env file. */
  secrets?: string[];
  written?: ExpectedOutputs;
}

export interface ExpectedOutputs {
  /** A `$file` has the absolute path of the kept file. */
  outputs: Values;
  /** Whether a call that wrote nothing would fail them. */
  isTelling: boolean;
  notes: string[];
}

/** The notes say what was left out. */
export type Drafted = { example: Values; notes?: string[] } | Refusal;
type SavedQuestion = Omit<SaveQuestionParams, 'folder'>;

/** The files that the examples name by absolute paths are copied beside them. */
export function saveExamples(skill: Skill, drafted: Values[]): Proposal {
  const { examples, copies } = withOwnFiles(skill, drafted, folderForExamples(skill));
  return { changes: { ...destinationFor(skill, true).append(...examples), copies } };
}

/** The folder of the file that a new example goes to. Its fixtures are named relative to this. */
export function folderForExamples(skill: Skill): string {
  return dirname(destinationFor(skill, true).path);
}

export function exampleFromCall(skill: Skill, call: RecordedCall, environment: Environment): Drafted {
  const { name, question, parameters, entry, args, files = {}, report, again = report, written } = call;
  const unfit = whyUnfit(report, report.exitCode) ?? whyContradictory(skill, question);
  if (unfit) return unfit;

  const given = withoutBlanks({
    ...withoutScratch({ name }, report.folder),
    question: question?.trim() || undefined,
    entry: entry && isAbsolute(entry) ? relative(skill.folder, entry) : entry,
    call: call.call,
    files: Object.keys(files).length > 0 ? files : undefined,
    ...withoutScratch({ parameters: args ? parameters : (parameters ?? {}), args }, report.folder),
    stubs: Object.keys(call.stubs ?? {}).length > 0 ? call.stubs : undefined,
  });
  const circumstances = circumstancesOf(skill, [question, parameters, args], report, environment);
  circumstances.secrets.push(...(call.secrets ?? []));
  if (holdsMask(maskSecrets({ ...given, files: undefined }, circumstances.secrets))) return holdsSecret();

  const first = keptResultOf(report);
  // As it would be had the second run had the first one's scratch folder.
  const second = withScratch(withoutScratch(keptResultOf(again), again.folder), report.folder);
  const { expected, leftOut = [] } = first === undefined ? {} : steadyExpectationOf(first, second, circumstances);
  // An empty script prints nothing too.
  const result = pinsAValue(expected) && expected !== '' ? expected : undefined;
  const exit = report.exitCode || undefined;
  if (result === undefined && !exit && !written?.isTelling)
    return {
      refusal: first
        ? t('Nothing in this result would be the same on another run, so there is nothing to compare.')
        : t('It prints nothing and makes no file that could be compared, so an empty script would pass too.'),
    };
  const stderr = exit && call.stderr ? lastingErrorOf(call.stderr, circumstances) : undefined;
  const outputs = Object.keys(written?.outputs ?? {}).length > 0 ? written?.outputs : undefined;
  const notes = leftOut.map((field) =>
    field
      ? t('{0} can differ between runs, so what varies of it is left out.', field)
      : t('The result can differ between runs, so what varies of it is left out.'),
  );
  return {
    example: withoutBlanks({ ...given, result, outputs, exit, stderr }),
    notes: [...notes, ...(written?.notes ?? [])],
  };
}

function keptResultOf({ result, printed }: ObservedCall): unknown {
  const value = result === undefined ? undefined : fromExactJson(result);
  // A bare value after other lines is as likely the last line of a listing.
  return isScalar(value) ? (printed ?? value) : value;
}

/** The last line says what was wrong. The usage before it changes with each new option. */
function lastingErrorOf([first, second]: [string, string], circumstances: CallCircumstances): string | undefined {
  const isLasting = (line: string): boolean => second.includes(line) && expectationOf(line, [], circumstances) === line;
  return first
    .split('\n')
    .map((line) => line.trim())
    .findLast((line) => line && isLasting(line));
}

export function saveQuestion(skill: Skill, saved: SavedQuestion, environment: Environment): Proposal {
  const { shouldTrigger, instead } = saved;
  const question = saved.question.trim();
  const refusal = whyUnsavable(skill, question, environment, shouldTrigger);
  if (refusal) return refusal;
  const example = shouldTrigger
    ? { question }
    : withoutBlanks({ question, trigger: false, instead: instead && instead !== skill.name ? instead : undefined });
  return { changes: destinationFor(skill, shouldTrigger).append(example) };
}

export function whyUnsavable(
  skill: Skill,
  question: string,
  environment: Environment,
  shouldTrigger = true,
): Refusal | undefined {
  if (question === '') return { refusal: t('Type the question first.') };
  if (holdsMask(maskSecrets(question, secretsIn(environment)))) return holdsSecret();
  // Another tool's case may be saved again as an example of ours, which can check more.
  const opposed = evalCasesOf(skill).filter((each) => each.shouldTrigger !== shouldTrigger);
  return whyRepeated(skill, question, [...examplesOf(skill), ...opposed]);
}

/** Several calls may share a question, but not with an anti-example, unless that has files to set it apart. */
function whyContradictory(skill: Skill, question = ''): Refusal | undefined {
  const refused = [...examplesOf(skill), ...evalCasesOf(skill)].filter(
    ({ shouldTrigger, fixtures }) => !shouldTrigger && fixtures.length === 0,
  );
  return whyRepeated(skill, question, refused);
}

function whyRepeated(skill: Skill, question: string, saved: (Example | EvalCase)[]): Refusal | undefined {
  const key = questionKey(question);
  const twin = saved.find((each) => each.question && questionKey(each.question) === key);
  if (!twin) return undefined;
  const file = relative(skill.home, twin.location.path);
  return {
    refusal: twin.shouldTrigger
      ? t('This question is already an example in {0}.', file)
      : t('This question is already an anti-example in {0}.', file),
  };
}

function holdsSecret(): Refusal {
  return { refusal: t('What was typed holds a key, token or password. Use a made-up value, and save that.') };
}

function withoutBlanks(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** An example for the author to finish. Its result is empty, so that it is skipped until it expects something. */
export function unfinishedExample(skill: Skill): Values {
  const shape = parametersOf(skill);
  const example: Values = { question: t('What would a user ask?') };
  if (shape || entryOf(skill)) example.parameters = sampleOf({ ...shape?.schema, type: 'object' }, '');
  if (entryOf(skill)) example.result = {};
  return example;
}

export function draftExample(skill: Skill): { changes: Changes } {
  return { changes: destinationFor(skill, true).append(unfinishedExample(skill)) };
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
  const examples = `${skill.home}/${EXAMPLES_FOLDER}`;
  const folder = skill.registration ? `${examples}/${basename(skill.folder)}` : examples;
  const stem = `${folder}/examples`;
  let path = `${skill.registration ? folder : stem}.yaml`;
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
