// What the held-out questions say of a proposed description, as a verdict and in words.
import { t } from '@vscode/l10n';
import { excerpt, type Values } from '../base/values';
import type {
  ComparedQuestion,
  QuestionKind,
  SkillChoice,
  Suggestion,
  SuggestionVerdict,
  TrialQuestion,
} from '../protocol/suggestions';
import { pairedInterval } from '../testing/eval/statistics';

export type Side = 'before' | 'after';

const QUESTION_CHARACTERS = 100;

export function heldOutVerdictOf(skill: string, compared: ComparedQuestion[], clears: string[]): SuggestionVerdict {
  const taken = (side: Side): number => compared.filter((each) => isTaken(skill, each, each[side])).length;
  // No gain for this skill makes up for breaking its neighbour.
  if (taken('after') > taken('before')) return 'takes-from-rivals';
  const gain = countRight(compared, 'after') - countRight(compared, 'before');
  if (gain <= 0) return gain === 0 && clears.length > 0 ? 'no-worse' : 'not-better';
  const [low] = pairedInterval(compared.map(({ before, after }) => Number(after.isRight) - Number(before.isRight)));
  return low > 0 ? 'better' : 'maybe-better';
}

export function isOffered(verdict: SuggestionVerdict): boolean {
  return verdict !== 'takes-from-rivals' && verdict !== 'not-better';
}

/** Whether the skill was picked for a question that belongs to another. */
export function isTaken(skill: string, { instead }: TrialQuestion, choice: SkillChoice | undefined): boolean {
  return instead !== undefined && choice?.chosen === skill;
}

export function describeOutcome({
  verdict,
  heldOut,
  usedToChoose,
  current,
  candidates,
  clears,
  errored,
}: Suggestion): string {
  const [best] = candidates;
  if (best?.right === undefined) return t('No proposed description was fit to try. {0}', best?.fault ?? '');
  const conclusion = {
    better: t('The suggested description does better.'),
    'maybe-better': t('The suggested description is ahead, but by so little that it could be chance.'),
    'no-worse': t('The suggested description does no better and no worse.'),
    'takes-from-rivals': t("Nothing is suggested: the best candidate takes more of other skills' questions."),
    'not-better': t('Nothing is suggested: no candidate did better than the current description.'),
  }[verdict];
  const [before, after] = [countRight(heldOut, 'before'), countRight(heldOut, 'after')];
  const drafted = heldOut.filter(({ isDrafted }) => isDrafted).length;
  return [
    conclusion,
    heldOut.length > 0
      ? t('Right on {0} held-out questions: {1} before, {2} after.', heldOut.length, before, after)
      : t('Right on {0} questions: {1} before, {2} after.', usedToChoose.length, current.right ?? 0, best.right),
    drafted > 0 && t('The model drafted and labelled {0} of them.', drafted),
    errored > 0 && t('Left out, because a request failed: {0}.', errored),
    isOffered(verdict) && clears.length > 0 && t('It clears {0}.', clears.join(', ')),
  ]
    .filter(Boolean)
    .join(' ');
}

/** For each kind of question that was held out, how many went right. */
export function scoresOf({ heldOut }: Suggestion): { label: string; of: number; before: number; after: number }[] {
  const labels: Record<QuestionKind, string> = {
    own: t('Its own questions'),
    'near-miss': t('Near misses'),
    rival: t("Rivals' questions"),
  };
  return Object.entries(labels).flatMap(([kind, label]) => {
    const own = heldOut.filter((each) => each.kind === kind);
    if (own.length === 0) return [];
    return { label, of: own.length, before: countRight(own, 'before'), after: countRight(own, 'after') };
  });
}

/** The held-out questions that went wrong with either description. */
export function missesOf({ heldOut }: Suggestion): ComparedQuestion[] {
  return heldOut.filter(({ before, after }) => !before.isRight || !after.isRight);
}

export function describeChoice({ chosen, isRight }: SkillChoice): string {
  return `${isRight ? '✓' : '✗'} ${chosen ?? t('no skill')}`;
}

export function describeQuestion({ question, kind, instead }: TrialQuestion): string {
  const shown = excerpt(question, QUESTION_CHARACTERS);
  if (instead) return t('{0} (meant for {1})', shown, instead);
  return kind === 'near-miss' ? t('{0} (a near miss)', shown) : shown;
}

/** The drafts that say something of this skill, as its examples. */
export function draftedExamplesOf({ usedToChoose, heldOut }: Suggestion): Values[] {
  const drafts = [...usedToChoose, ...heldOut].filter(({ isDrafted }) => isDrafted);
  return [
    ...drafts.flatMap(({ question, kind }) => (kind === 'own' ? { question } : [])),
    ...drafts.flatMap(({ question, kind }) => (kind === 'near-miss' ? { question, trigger: false } : [])),
  ];
}

function countRight(compared: ComparedQuestion[], side: Side): number {
  return compared.filter((each) => each[side].isRight).length;
}
