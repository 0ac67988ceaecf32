import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../../base/limits';
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import { firstLineOf, isLinesFile, type SourceFile } from '../../base/source';
import { tryJson } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { fatalFault, parseParts } from '../../base/yaml/parse';
import { basename, childOf, isInside, relative } from '../../protocol/paths';
import type { EvalCase } from '../eval-case';
import { examplesOf } from '../examples';
import type { Skill } from '../skill';
import { Draft, isFilled, isNameOf, itemsOf } from './draft';
import { caseOfExample } from './own-examples';
import { caseFilesFor, EVALS_FOLDER, type CaseFile, type FoundFile } from './places';
import { readPluginCase } from './plugin-eval';
import { hasLabel, readList, readLists } from './skill-creator';
import { readScenarios } from './skill-validator';
import { readSkillgradeTasks } from './skillgrade';
import { readStimuli } from './vally';
import { readWazaSuite } from './waza';

const CASE_MARK =
  /\b(?:evals|should_(?:not_)?trigger|expected_skill|prompt|query|question|q|stimuli|instruction|skill)["']?\s*:/;
/** A grader that forbids every skill is about this one without naming it. */
const FORBIDS_CALLS = /\bmax["']?\s*:\s*0/;
/** What the Agent Skills specification gives a skill to work with. */
export const MATERIAL = /^(?:SKILL\.md$|(?:scripts|references|assets)(?:\/|$))/;

interface Reading {
  path: string;
  drafts: Draft[];
  /** For a file with a case file's name, in which we find none. */
  problem?: Problem;
}

const readingsOf = memoize((skill: Skill): Reading[] => {
  const names = [...new Set([skill.name, basename(skill.folder)])];
  const mayBeAboutSkill = (file: CaseFile): boolean =>
    file
      .sources()
      .some(({ text }) => names.some((name) => text.includes(name)) || (file.isFolder && FORBIDS_CALLS.test(text)));
  return caseFilesFor(skill, mayBeAboutSkill).flatMap((found) => read(skill, found) ?? []);
});

/** The cases that an author wrote for other tools. */
export const evalCasesOf = memoize((skill: Skill): EvalCase[] => {
  const cases = readingsOf(skill).flatMap(({ path, drafts }) =>
    drafts.map((draft, index) => ({
      id: `${relative(skill.folder, path)}#${index}`,
      ...draft.case,
      checks: draft.case.shouldTrigger ? draft.case.checks : [],
    })),
  );
  const excess = excessOf(skill);
  const kept = cases.slice(0, INPUT_LIMITS.examplesPerSkill);
  return excess ? [...kept, { id: cases[kept.length]?.id ?? '', ...excess.case }] : kept;
});

/** Stands for the cases past the limit. */
function excessOf(skill: Skill): Draft | undefined {
  const limit = INPUT_LIMITS.examplesPerSkill;
  const first = readingsOf(skill).flatMap(({ drafts }) => drafts)[limit];
  if (!first) return undefined;
  const fault = t('This skill has more than {0} cases in evals/. Those from here on are not read.', limit);
  return new Draft(skill, first.case.location).fail(fault);
}

/** Every case that an agent can be given. An example that cannot be read is among them, since it may have a question. */
export const agentCasesOf = memoize((skill: Skill): EvalCase[] => [
  ...examplesOf(skill)
    .filter((example) => example.question?.trim() || !example.field || example.hasAgentKeys)
    .map((example) => caseOfExample(skill, example)),
  ...evalCasesOf(skill),
]);

/** What we cannot use of other tools' cases, each place once. A check counts only where it would be made. */
export function caseProblemsOf(skill: Skill): Problem[] {
  const problems = readingsOf(skill).flatMap(({ drafts, problem }) => [
    ...(problem ? [problem] : []),
    ...drafts.flatMap((draft) =>
      draft.faults.length === 0 && draft.case.shouldTrigger ? draft.unknownChecks : draft.faults,
    ),
  ]);
  problems.push(...(excessOf(skill)?.faults ?? []));
  return [...new Map(problems.map((each) => [`${each.location.path}:${each.location.start}`, each])).values()];
}

/** The files and folders in which the skill's cases were found, inside it or not. */
export function casePathsOf(skill: Skill): string[] {
  return readingsOf(skill).map(({ path }) => path);
}

/**
 * The files and folders inside the skill that an agent must not see, as absolute paths. A file that a case shares with
 * the skill itself, such as a reference that it takes as input, is not among them.
 */
export function caseFilesOf(skill: Skill): string[] {
  const examples = examplesOf(skill);
  const drafts = readingsOf(skill).flatMap((reading) => reading.drafts);
  const isMaterial = (path: string): boolean => {
    const name = relative(skill.folder, path);
    return MATERIAL.test(name) || skill.instructions?.body.includes(name.includes('.') ? name : `${name}/`) === true;
  };
  const inputs = [...examples.flatMap(({ fixtures }) => fixtures), ...drafts.flatMap(({ sources }) => sources)];
  const paths = [
    ...(skill.entries.some(({ name }) => name === EVALS_FOLDER) ? [childOf(skill.folder, EVALS_FOLDER)] : []),
    ...casePathsOf(skill),
    ...[...examples, ...drafts.map((draft) => draft.case)].map(({ location }) => location.path),
    ...inputs.filter((path) => !isMaterial(path)),
  ];
  const inside = [...new Set(paths)].filter((path) => path !== skill.folder && isInside(path, skill.folder));
  return inside.filter((path) => !inside.some((other) => other !== path && isInside(path, other)));
}

function read(skill: Skill, { file, isOwn }: FoundFile): Reading | undefined {
  const sources = file.sources();
  const [source] = sources;
  if (!source) return undefined;
  if (!file.hasCaseName && source.text !== '' && !CASE_MARK.test(source.text)) return undefined;

  const drafts = file.isFolder ? [readPluginCase(skill, sources)] : readFile(skill, source);
  const root = file.isFolder ? undefined : parseParts(source)[0]?.root;
  const declared = (root?.get('skill') ?? root?.get('skill_name') ?? root?.get('tags')?.get('skill'))?.text;
  const isDeclared = isNameOf(skill, declared && basename(declared));
  // In evals/deploy/prepare.yaml, `skill: deploy` says that prepare is only a part of it.
  if (declared && !isDeclared && !isInside(file.path, skill.folder) && file.folders.includes(declared))
    return undefined;
  if (!isOwn && !isDeclared) {
    // A case that cannot be read may be about any skill that its file mentions.
    const named = declared ? [] : drafts.filter((draft) => draft.namesSkill || !draft.case.question);
    return named.length > 0 ? { path: file.path, drafts: named } : undefined;
  }
  if (drafts.length > 0) return { path: file.path, drafts };
  const holdsList = root?.descendants().some((field) => Array.isArray(field.value) && isFilled(field));
  if (!file.hasCaseName || !holdsList) return undefined;
  const message = t('Skillwright finds no cases in this file: it is in none of the formats that eval reads.');
  return { path: file.path, drafts, problem: { message, location: firstLineOf(source), severity: 'info' } };
}

function readFile(skill: Skill, source: SourceFile): Draft[] {
  const unreadable = ({ message, location }: Problem): Draft => new Draft(skill, location).fail(message);
  if (source.fault && source.text === '') return [unreadable({ message: source.fault, location: firstLineOf(source) })];
  const parts = parseParts(source);
  const faults = parts.flatMap((part) => fatalFault(part) ?? []);
  const documents = parts.flatMap((part) => (part.isBroken ? [] : part.documents));
  const drafts = [
    ...(isLinesFile(source) ? readList(skill, documents) : documents.flatMap((root) => readerOf(root)(skill, root))),
    ...faults.map(unreadable),
  ];
  // YAML can read broken JSON, such as JSON after a comment, as something with no cases in it.
  const isMisread =
    /\.json$/i.test(source.path) && source.text.trim() !== '' && drafts.length === 0 && !tryJson(source.text);
  const message = t('This file is not JSON. Remove any comments or text around it.');
  return isMisread ? [unreadable({ message, location: firstLineOf(source) })] : drafts;
}

/** Four tools call their file eval.yaml, so its keys decide. */
function readerOf(root: Field): (skill: Skill, root: Field) => Draft[] {
  if (!/\.ya?ml$/i.test(root.source.path)) return readLists;
  const [scenarios = [], tasks = []] = ['scenarios', 'tasks'].map((key) => itemsOf(root.get(key)));
  const isScenario = (item: Field): boolean =>
    itemsOf(item.get('assertions')).every((each) => each.get('type')) &&
    !hasLabel(item) &&
    !item.get('expected_output');
  if (Array.isArray(root.get('stimuli')?.value)) return readStimuli;
  if (scenarios.some((item) => item.get('prompt')) && scenarios.every(isScenario)) return readScenarios;
  if (tasks.some((task) => task.get('instruction'))) return readSkillgradeTasks;
  if (tasks.length > 0 && tasks.every(({ text = '' }) => /\.ya?ml$|\*$/.test(text))) return readWazaSuite;
  return readLists;
}
