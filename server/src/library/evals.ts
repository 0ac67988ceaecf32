import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { nearMiss } from '../base/names';
import { isLinesFile, firstLineOf, type Location, type SourceFile } from '../base/source';
import { isValues, toJson, tryJson } from '../base/values';
import type { Field } from '../base/yaml/field';
import { parseParts } from '../base/yaml/parse';
import { basename } from '../protocol/paths';
import { isIgnoredBy } from './discovery';
import type { Skill } from './skill';

/** A test that an author wrote for another tool, under `evals/`. */
export interface EvalCase {
  /** Unique within the skill: the file and the place in it. */
  id: string;
  name: string;
  location: Location;
  /** Absent only where there is a fault. */
  question?: string;
  shouldTrigger: boolean;
  instead?: string;
  /** What the author expects of the answer, in prose. */
  assertions: string[];
  /** Why it cannot be tested. */
  fault?: string;
}

type Content = Omit<EvalCase, 'id'>;

const EVALS_FOLDER = 'evals';
const DATA_FILE = /\.(jsonl?|ya?ml)$/i;
const QUESTION_KEYS = ['prompt', 'query', 'question', 'q'];
const LABEL_KEYS = ['should_trigger', 'expected_skill'];
const PROSE_KEYS = ['expected_output', 'ground_truth', 'assertions', 'expectations', 'expected_behavior'];
const CASE_MARK = /\b(?:evals|should_(?:not_)?trigger|expected_skill|prompt|query|question|q)["']?\s*:/;
/** Lists whose key says what their questions should do. */
const LABELLED_LISTS = new Map([
  ['should_trigger', true],
  ['should_not_trigger', false],
]);
const EXPECT_LABELS = new Map<unknown, boolean>([
  ['trigger', true],
  ['no-trigger', false],
]);

/** Only the folder's own files are read: its subfolders hold fixtures and the output of past runs. */
export const evalCasesOf = memoize((skill: Skill): EvalCase[] => {
  if (!skill.entries.some(({ name }) => name === EVALS_FOLDER)) return [];
  const cases = skill.files.list(`${skill.folder}/${EVALS_FOLDER}`).flatMap(({ name }) => {
    const path = `${skill.folder}/${EVALS_FOLDER}/${name}`;
    const isData = DATA_FILE.test(name) && !name.startsWith('.') && !isIgnoredBy(skill.config, path);
    const source = isData ? skill.files.read(path) : undefined;
    return (source ? readFile(skill, source) : []).map((content, index) => ({
      id: `${EVALS_FOLDER}/${name}#${index}`,
      ...content,
    }));
  });
  const limit = INPUT_LIMITS.examplesPerSkill;
  const excess = cases[limit];
  if (!excess) return cases;
  const fault = t('This skill has more than {0} cases in evals/. Those from here on are not read.', limit);
  return [...cases.slice(0, limit), { id: excess.id, ...unreadable(excess.location, fault) }];
});

function readFile(skill: Skill, source: SourceFile): Content[] {
  if (source.fault && source.text === '') return [unreadable(firstLineOf(source), source.fault)];
  if (!CASE_MARK.test(source.text)) return [];
  const parts = parseParts(source);
  const faults = parts.flatMap((part) => (part.isBroken ? (part.faults.at(-1) ?? []) : []));
  const documents = parts.flatMap((part) => (part.isBroken ? [] : part.documents));
  const cases = [
    ...(isLinesFile(source) ? readList(skill, documents) : documents.flatMap((document) => readLists(skill, document))),
    ...faults.map(({ location, message }) => unreadable(location, message)),
  ];
  // YAML can read broken JSON, such as JSON after a comment, as something with no cases in it.
  const isMisread = cases.length === 0 && /\.json$/i.test(source.path) && tryJson(source.text) === undefined;
  return isMisread
    ? [unreadable(firstLineOf(source), t('This file is not JSON. Remove any comments or text around it.'))]
    : cases;
}

/** The cases are the whole file, or lists under any key. */
function readLists(skill: Skill, field: Field): Content[] {
  if (Array.isArray(field.value)) return readList(skill, field.children(), String(field.key));
  return field.children().flatMap((child) => readLists(skill, child));
}

function readList(skill: Skill, items: Field[], key = ''): Content[] {
  const listLabel = LABELLED_LISTS.get(key);
  const isCase = (item: Field): boolean =>
    questionIn(item) !== undefined && (key === 'evals' || hasLabel(item) || assertionsIn(item).length > 0);
  if (listLabel === undefined && !items.some(isCase)) return [];
  return items.map((item) => {
    const location = item.keyLocation;
    const question =
      listLabel === undefined ? questionIn(item) : (item.text ?? questionIn(item) ?? item.get('text')?.text);
    if (!question?.trim()) return unreadable(location, t('This case has no prompt, query or question.'));
    const label = labelIn(skill, item, listLabel ?? (isCase(item) || undefined));
    if (!label) return unreadable(location, t('Give this case a should_trigger of true or false, without quotes.'));
    return { name: question.trim(), location, question, ...label, assertions: assertionsIn(item) };
  });
}

function questionIn(item: Field): string | undefined {
  return QUESTION_KEYS.map((key) => item.get(key)?.text).find((text) => text !== undefined);
}

function hasLabel(item: Field): boolean {
  return LABEL_KEYS.some((key) => meant(item, key)) || EXPECT_LABELS.has(item.get('expect')?.value);
}

function labelIn(
  skill: Skill,
  item: Field,
  otherwise?: boolean,
): Pick<EvalCase, 'shouldTrigger' | 'instead'> | undefined {
  const written = meant(item, 'should_trigger');
  const stated = written ? written.value : EXPECT_LABELS.get(item.get('expect')?.value);
  if (stated !== undefined && typeof stated !== 'boolean') return undefined;
  const expected = meant(item, 'expected_skill');
  if (!expected) {
    const shouldTrigger = stated ?? otherwise;
    return shouldTrigger === undefined ? undefined : { shouldTrigger };
  }
  // A plugin's skills are also called `plugin:skill`.
  const names = expected.scalars().map(({ text = '' }) => text.trim().replace(/^.*:/, ''));
  const isOwn = names.includes(skill.name) || names.includes(basename(skill.folder));
  if (isOwn) return { shouldTrigger: stated ?? true };
  return { shouldTrigger: false, instead: names.find((name) => !/^(none)?$/i.test(name)) };
}

/** A mistyped label would otherwise turn a negative case into a positive one. */
function meant(item: Field, key: string): Field | undefined {
  if (!isValues(item.value)) return undefined;
  return (
    item.get(key) ??
    item.children().find((child) => typeof child.value !== 'object' && nearMiss(String(child.key), [key]))
  );
}

function assertionsIn(item: Field): string[] {
  return PROSE_KEYS.flatMap((key) => item.get(key) ?? [])
    .flatMap((field) => (Array.isArray(field.value) ? field.children() : [field]))
    .filter(({ value }) => value !== null && value !== '')
    .map((field) => field.text ?? field.get('text')?.text ?? field.get('description')?.text ?? toJson(field.value));
}

function unreadable(location: Location, fault: string): Content {
  return { name: basename(location.path), location, shouldTrigger: true, assertions: [], fault };
}
