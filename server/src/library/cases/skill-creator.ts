// skill-creator's evals.json, trigger sets, and the many home-made lists that follow them.
import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { isValues, toJson } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { dirname, normalize, resolve } from '../../protocol/paths';
import { repositoryAround } from '../discovery';
import type { EvalCase } from '../eval-case';
import type { Skill } from '../skill';
import { Draft, hasOnly, isFilled, isNameOf, itemsOf, withoutPlugin } from './draft';
import { handOverIn } from './hand-over';

const QUESTION_KEYS = ['prompt', 'query', 'question', 'q'];
const LABEL_KEYS = ['should_trigger', 'expected_skill'];
const PROSE_KEYS = ['expected_output', 'ground_truth', 'assertions', 'expectations', 'expected_behavior'];
/** Checks that only some home-made runner understands. */
const OTHER_CHECK_KEY = /^(?:checks|graders|rubric|must_|forbidden_|expected_)|criteria$/i;
/** Lists whose key says what their questions should do. */
const LABELLED_LIST = /^should_(not_)?trigger(?:_prompts)?$/;
const EXPECT_LABELS = new Map<unknown, boolean>([
  ['trigger', true],
  ['no-trigger', false],
]);

/** The cases are the whole file, or lists under any key. A file with a label at its top is one case. */
export function readLists(skill: Skill, field: Field): Draft[] {
  if (Array.isArray(field.value)) return readList(skill, field.children(), String(field.key));
  if (!field.parent && questionIn(field) && hasLabel(field)) return readList(skill, [field]);
  return field.children().flatMap((child) => readLists(skill, child));
}

export function readList(skill: Skill, items: Field[], key = ''): Draft[] {
  const listLabel = LABELLED_LIST.test(key) ? !key.includes('not') : undefined;
  const isCase = (item: Field): boolean =>
    questionIn(item) !== undefined && (key === 'evals' || hasLabel(item) || assertionsIn(item).length > 0);
  if (listLabel === undefined && !items.some(isCase)) return [];
  return items.map((item) => {
    const draft = new Draft(skill, item.keyLocation);
    const question =
      listLabel === undefined ? questionIn(item) : (item.text ?? questionIn(item) ?? item.get('text')?.text);
    if (!question?.trim()) return draft.ask(question);
    const label = labelIn(skill, item, listLabel, isCase(item));
    if (!label) return draft.fail(t('Give this case a should_trigger of true or false, without quotes.'));
    Object.assign(draft.ask(question).case, label);
    draft.namesSkill = expectedSkillsIn(item)?.some((name) => isNameOf(skill, name)) ?? false;
    readChecks(draft, item);
    readFiles(draft, itemsOf(item.get('files')));
    return draft;
  });
}

function questionIn(item: Field): string | undefined {
  return QUESTION_KEYS.map((key) => item.get(key)?.text).find((text) => text !== undefined);
}

export function hasLabel(item: Field): boolean {
  return LABEL_KEYS.some((key) => fieldLike(item, key)) || EXPECT_LABELS.has(item.get('expect')?.value);
}

function labelIn(
  skill: Skill,
  item: Field,
  listLabel: boolean | undefined,
  isCase: boolean,
): Pick<EvalCase, 'shouldTrigger' | 'instead'> | undefined {
  const written = fieldLike(item, 'should_trigger');
  const stated = written ? written.value : EXPECT_LABELS.get(item.get('expect')?.value);
  if (stated !== undefined && typeof stated !== 'boolean') return undefined;
  const names = expectedSkillsIn(item);
  if (names?.some((name) => isNameOf(skill, name))) return { shouldTrigger: stated ?? true };
  if (names) return { shouldTrigger: false, instead: names.find((name) => !/^(none)?$/i.test(name)) };
  const label = stated ?? listLabel;
  if (label === true) return { shouldTrigger: true };
  if (label === undefined && !isCase) return undefined;
  const instead = handOverIn(skill, assertionsIn(item).map(statementIn)[0] ?? '');
  return { shouldTrigger: label ?? !instead, instead };
}

const expectedSkillsIn = (item: Field): string[] | undefined =>
  fieldLike(item, 'expected_skill')?.texts().map(withoutPlugin);

/** The field of this key, or of a slip for it. A mistyped label would otherwise turn a negative case into a positive one. */
function fieldLike(item: Field, key: string): Field | undefined {
  if (!isValues(item.value)) return undefined;
  return (
    item.get(key) ??
    item.children().find((child) => typeof child.value !== 'object' && nearMiss(String(child.key), [key]))
  );
}

function assertionsIn(item: Field): Field[] {
  return PROSE_KEYS.flatMap((key) => itemsOf(item.get(key))).filter(({ value }) => value !== null && value !== '');
}

function statementIn(field: Field): string {
  return field.text ?? field.get('text')?.text ?? field.get('description')?.text ?? toJson(field.value);
}

function readChecks(draft: Draft, item: Field): void {
  for (const assertion of assertionsIn(item)) {
    // A typed assertion with options, such as a pattern, is for a program: a judge of its text alone would check less.
    const isProse = !assertion.get('type') || hasOnly(assertion, 'type', 'id', 'name', 'text', 'description', 'weight');
    if (isProse) draft.judge(assertion, statementIn(assertion));
    else draft.check(assertion, undefined);
  }
  const known = new Set([...PROSE_KEYS, fieldLike(item, 'expected_skill')?.key]);
  const isCheck = (key: string): boolean => OTHER_CHECK_KEY.test(key) || nearMiss(key, PROSE_KEYS) !== undefined;
  for (const other of item.children().filter(isFilled))
    if (isCheck(String(other.key)) && !known.has(other.key)) draft.check(other, undefined);
}

/** Some cases list the files of the project or machine that they imagine, a placeholder or a note, and ship none. */
const IN_A_PROJECT =
  /^[<~/]|^[^./]+ [^./]+$|^(?!(?:evals?|files|fixtures?|inputs?|tests?|data|assets|examples?|samples?|references|scripts)\/)\.?\w[\w-]*\//;

/** The format does not say where the files go. They lose the folders that they share, but for any that the prompt names. */
function readFiles(draft: Draft, files: Field[]): void {
  const written = files.map(({ text = '' }) => normalize(text));
  const paths = written.map((path) => path.replace(/^(\.\.\/)+|\/$/g, '').split('/'));
  const isShared = (depth: number): boolean =>
    paths.every((path) => depth < path.length - 1 && path[depth] === paths[0]?.[depth]);
  const isMentioned = (depth: number): boolean =>
    paths.some((path) => draft.case.question.includes(path.slice(depth, depth + 2).join('/')));
  let depth = 0;
  while (paths.length > 0 && isShared(depth) && !isMentioned(depth)) depth++;
  for (const [index, file] of files.entries()) {
    const [path, text] = [file.get('path')?.text, file.get('content')?.text];
    if (path && text !== undefined) draft.place(file, path, { text });
    else if (file.text === undefined) draft.refuseSetUp(file.parent);
    else {
      const { folder, libraryRoot, files: fileSystem } = draft.skill;
      const repository = repositoryAround(folder, fileSystem) ?? libraryRoot;
      const bases = [folder, dirname(file.source.path), libraryRoot, repository];
      const name = file.text;
      if (IN_A_PROJECT.test(name) && !bases.some((base) => fileSystem.kindOf(resolve(base, name)))) {
        draft.refuse(name, file.location);
        continue;
      }
      const from = draft.find(file, bases);
      draft.place(file, paths[index]?.slice(depth).join('/') ?? '', { from });
    }
  }
}
