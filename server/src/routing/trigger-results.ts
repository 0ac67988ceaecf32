import { t } from '@vscode/l10n';
import type { Library } from '../library/library';
import type { TestResult } from '../protocol/results';
import type { RankedSkill } from '../protocol/routing';
import type { Skill } from '../skill/skill';
import { candidatesWith } from './candidates';
import { planTriggerTests, resultFor, type TriggerCase } from './cases';
import { rankUnderTest } from './rank';

/** Offline estimates for a skill's questions. They never pass or fail. */
export function triggerResults(skill: Skill, library: Library): TestResult[] {
  const { cases, settled } = planTriggerTests(skill);
  const estimated = cases.map((test) => {
    const started = performance.now();
    const ranking = rankUnderTest(test.question, candidatesWith(skill, library));
    return resultFor(skill, test, {
      ...judge(skill, test, ranking),
      durationMs: Math.round(performance.now() - started),
    });
  });
  return [...estimated, ...settled];
}

function judge(skill: Skill, test: TriggerCase, ranking: RankedSkill[]): Pick<TestResult, 'status' | 'message'> {
  const estimate = ranking.find(({ folder }) => folder === skill.folder)?.estimate ?? 'unlikely';
  const standing = describeStanding(skill, ranking);
  const unsure = (verdict: string): Pick<TestResult, 'status' | 'message'> => ({
    status: 'unsure',
    message: `${verdict} ${standing}`,
  });
  if (estimate === 'unsure') return unsure(t('Word matching cannot tell.'));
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
