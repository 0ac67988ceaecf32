import { t } from '@vscode/l10n';
import { getOrCreate, memoize } from '../base/memoize';
import type { Embeddings, EmbeddingsSource } from '../descriptions/ranking/embeddings';
import { rankUnderTest } from '../descriptions/ranking/rank';
import { agentCasesOf, evalCasesOf } from '../library/cases/cases';
import { exampleProblems } from '../library/example-problems';
import { examplesOf, type Example } from '../library/examples';
import type { Library } from '../library/library';
import { candidatesOf, candidatesWith, isCandidate } from '../library/overview';
import type { Skill } from '../library/skill';
import { testIdOf, type Status, type TestKind, type TestResult } from '../protocol/results';
import type { ConfusedPair, RankedSkill, SkillTriggers, TriggerReport } from '../protocol/routing';

/** A question that must, or must not, pick the skill. */
export interface TriggerCase {
  id: string;
  name: string;
  question: string;
  shouldTrigger: boolean;
  instead?: string;
  /** Absent for another tool's case. */
  example?: Example;
}

/** A broken example is left out: the runner reports it. */
export const triggerCasesOf = memoize((skill: Skill): TriggerCase[] => {
  const examples = examplesOf(skill)
    .filter((example) => example.question && exampleProblems(skill, example).length === 0)
    .map((example) => ({ ...example, example }));
  const evals = evalCasesOf(skill).map((each) => ({ ...each, example: undefined }));
  return [...examples, ...evals].flatMap(({ id, name, question, shouldTrigger, instead, example }) =>
    question?.trim() ? { id, name, question, shouldTrigger, instead, example } : [],
  );
});

export function resultFor(
  skill: Skill,
  { id, name }: Pick<TriggerCase, 'id' | 'name'>,
  outcome: { status: Status; message: string; kind?: TestKind; durationMs?: number },
): TestResult {
  return { ...testIdOf(skill, 'trigger', id, name), durationMs: 0, ...outcome };
}

export function whyNeverChosen(skill: Skill): string | undefined {
  if (!skill.enabled) return t('This skill is disabled, so no model chooses it.');
  return isCandidate(skill) ? undefined : t('Only a person can invoke this skill, so no model chooses it.');
}

/** The cases that can be put to the ranker or to a model, and the results of all that cannot. */
export function planTriggerTests(skill: Skill): { cases: TriggerCase[]; decided: TestResult[] } {
  const calls = examplesOf(skill).filter((example) => example.expectsRun || exampleProblems(skill, example).length > 0);
  const isLeftToRunner = new Set(calls.map(({ id }) => id));
  const unjudged = agentCasesOf(skill).flatMap((test) => {
    if (isLeftToRunner.has(test.id)) return [];
    if (test.fault && !test.question) return resultFor(skill, test, { status: 'errored', message: test.fault });
    if (test.checks.length === 0) return [];
    const message = t('Needs an agent for its checks ({0}). Use Run in an Agent, or eval.', test.checks.length);
    return resultFor(skill, test, { kind: 'run', status: 'skipped', message });
  });
  const cases = triggerCasesOf(skill);
  const message = whyNeverChosen(skill);
  if (!message) return { cases, decided: unjudged };
  const skipped = cases.map((test) => resultFor(skill, test, { status: 'skipped', message }));
  return { cases: [], decided: [...skipped, ...unjudged] };
}

/** Offline estimates for a skill's questions. They never pass or fail. */
export function triggerResults(skill: Skill, library: Library): TestResult[] {
  const { cases, decided } = planTriggerTests(skill);
  return [...cases.map((test) => estimateFor(skill, library, test)), ...decided];
}

export function estimateFor(skill: Skill, library: Library, test: TriggerCase): TestResult {
  const started = performance.now();
  const outcome = judge(skill, test, rankUnderTest(test.question, candidatesWith(skill, library)));
  return resultFor(skill, test, { ...outcome, durationMs: Math.round(performance.now() - started) });
}

function judge(skill: Skill, test: TriggerCase, ranking: RankedSkill[]): Pick<TestResult, 'status' | 'message'> {
  const estimate = ranking.find(({ folder }) => folder === skill.folder)?.estimate ?? 'unlikely';
  const standing = describeStanding(skill, ranking);
  const unsure = (verdict: string): Pick<TestResult, 'status' | 'message'> => ({
    status: 'unsure',
    message: `${verdict} ${standing}`,
  });
  if (estimate === 'unsure') return unsure(t('The estimate is not clear.'));
  if (test.shouldTrigger && estimate === 'unlikely') return unsure(t('It should fire, but is estimated not to.'));
  if (!test.shouldTrigger && estimate === 'likely') return unsure(t('It should not fire, but is estimated to.'));
  if (test.instead && ranking.find(({ score }) => score > 0)?.skill !== test.instead)
    return unsure(t('It is estimated not to fire, but {0} does not rank first.', test.instead));
  const verdict = test.shouldTrigger ? t('Estimated to fire.') : t('Estimated not to fire.');
  return { status: 'estimated', message: `${verdict} ${standing}` };
}

function describeStanding(skill: Skill, ranking: RankedSkill[]): string {
  const rank = ranking.findIndex(({ folder, score }) => folder === skill.folder && score > 0) + 1;
  const rival = ranking.find(({ folder, score }) => folder !== skill.folder && score > 0)?.skill;
  if (rank === 0)
    return rival ? t('It is not ranked; {0} ranks first.', rival) : t('No skill matches a word of the question.');
  if (!rival) return t('It has rank 1, with no rival.');
  return rank === 1 ? t('It has rank 1, ahead of {0}.', rival) : t('It has rank {0}; {1} ranks first.', rank, rival);
}

/** Puts every saved question to the whole library, and counts which skill fires on it. */
export const triggerReport = memoize((library: Library): TriggerReport => reportOn(library));

/** The same, with the help of an embeddings model if there is one. */
export async function triggerReportWith(library: Library, source?: EmbeddingsSource): Promise<TriggerReport> {
  const questions = [...labelQuestions(candidatesOf(library)).keys()];
  const embeddings = questions.length > 0 ? await source?.(questions, contestantsIn(library)) : undefined;
  return embeddings ? reportOn(library, embeddings) : triggerReport(library);
}

function contestantsIn(library: Library): Skill[] {
  const others = candidatesOf(library.withRivals()).filter(({ name }) => !library.current(name));
  return [...candidatesOf(library), ...others];
}

function reportOn(library: Library, embeddings?: Embeddings): TriggerReport {
  const skills = candidatesOf(library);
  const labels = labelQuestions(skills);
  const rivals = contestantsIn(library);
  const byFolder = new Map(rivals.map((skill) => [skill.folder, skill]));
  const rows = new Map(skills.map((skill) => [skill, emptyRow(skill)]));
  // Another plugin's skill has its row in that plugin's report.
  const rowOf = (skill: Skill): SkillTriggers => rows.get(skill) ?? emptyRow(skill);
  const pairs = new Map<string, ConfusedPair>();

  for (const [question, { meantFor, refusedBy }] of labels) {
    const [first] = rankUnderTest(question, rivals, embeddings);
    const fired = first && first.score > 0 && first.estimate !== 'unlikely' ? byFolder.get(first.folder) : undefined;
    for (const skill of meantFor) rowOf(skill).questions++;
    if (!fired) continue;
    if (meantFor.has(fired)) {
      rowOf(fired).recalled++;
      continue;
    }
    if (meantFor.size > 0 || refusedBy.has(fired)) rowOf(fired).falseFires++;
    for (const skill of meantFor) {
      const pair = getOrCreate(pairs, `${skill.folder}\0${fired.folder}`, () => emptyPair(skill, fired));
      pair.questions.push(question);
      if (!refusedBy.has(fired)) pair.antiExample ??= { question, instead: skill.name };
    }
  }
  return {
    libraryRoot: library.root,
    skills: [...rows.values()],
    pairs: [...pairs.values()].sort((a, b) => b.questions.length - a.questions.length),
  };
}

interface Labels {
  meantFor: Set<Skill>;
  refusedBy: Set<Skill>;
}

/** A question counts once, however many skills have saved it. */
function labelQuestions(skills: readonly Skill[]): Map<string, Labels> {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  const labels = new Map<string, Labels>();
  for (const skill of skills)
    for (const { question, shouldTrigger, instead = '' } of triggerCasesOf(skill)) {
      const label = getOrCreate(labels, question.trim(), (): Labels => ({ meantFor: new Set(), refusedBy: new Set() }));
      const owner = shouldTrigger ? skill : byName.get(instead);
      if (owner) label.meantFor.add(owner);
      if (!shouldTrigger) label.refusedBy.add(skill);
    }
  return labels;
}

function emptyRow({ name, folder }: Skill): SkillTriggers {
  return { skill: name, folder, questions: 0, recalled: 0, falseFires: 0 };
}

function emptyPair(skill: Skill, rival: Skill): ConfusedPair {
  return { skill: skill.name, folder: skill.folder, rival: rival.name, rivalFolder: rival.folder, questions: [] };
}
