// The questions on which descriptions are tried: the saved ones, drafts where those are too few, and the half held out.
import { digestOf } from '../base/digest';
import { holdsMask } from '../base/secrets';
import { isValues, valuesOf } from '../base/values';
import { rankSkills } from '../descriptions/ranking/rank';
import { rivalsOf } from '../descriptions/rivals';
import { questionKey } from '../library/examples';
import type { Library } from '../library/library';
import { candidatesWith } from '../library/overview';
import type { Skill } from '../library/skill';
import type { QuestionKind, TrialQuestion } from '../protocol/suggestions';
import { triggerCasesOf } from '../testing/triggers';
import type { Shortfall } from './prompts';

// docs/reference/suggest.md states the same figures.
const MOST_RIVALS = 3;
/** Drafts make up the numbers to `least`. The rivals' are for each rival. */
const COUNTS: Record<QuestionKind, { least: number; most: number }> = {
  own: { least: 12, most: 24 },
  'near-miss': { least: 6, most: 12 },
  rival: { least: 4, most: 6 },
};

/** Those that its examples name, those described most alike, and those that rank for its words. */
export function nearestRivals(skill: Skill, library: Library): Skill[] {
  const others = candidatesWith(skill, library).filter(({ name }) => name !== skill.name);
  const cases = triggerCasesOf(skill);
  // A vague description resembles nothing, so the questions and the instructions speak for the skill too.
  const words = [skill.name, skill.description, ...cases.map(({ question }) => question), skill.instructions?.body];
  const names = [
    ...cases.map(({ instead }) => instead),
    ...rivalsOf(skill, library).map((rival) => rival.skill.name),
    ...rankSkills(words.join('\n'), others).flatMap((ranked) => (ranked.score > 0 ? ranked.skill : [])),
    // However distant, some neighbour must show whether a candidate claims too much.
    ...others.map(({ name }) => name),
  ];
  const byName = new Map<string | undefined, Skill>(others.map((other) => [other.name, other]));
  return [...new Set(names)].flatMap((name) => byName.get(name) ?? []).slice(0, MOST_RIVALS);
}

export function savedQuestions(skill: Skill, rivals: Skill[], library: Library): TrialQuestion[] {
  const offered = new Set(candidatesWith(skill, library).map(({ name }) => name));
  const own = triggerCasesOf(skill).map(({ question, shouldTrigger, instead = '' }): TrialQuestion => {
    if (shouldTrigger) return { question, kind: 'own', isDrafted: false };
    return { question, kind: 'near-miss', instead: offered.has(instead) ? instead : undefined, isDrafted: false };
  });
  const theirs = rivals.flatMap((rival) =>
    triggerCasesOf(rival).flatMap(({ question, shouldTrigger, instead }): TrialQuestion | TrialQuestion[] => {
      if (shouldTrigger) return { question, kind: 'rival', instead: rival.name, isDrafted: false };
      return instead === skill.name ? { question, kind: 'own', isDrafted: false } : [];
    }),
  );
  return groupsOf(distinct([...own, ...theirs])).flatMap((group) => group.slice(0, COUNTS[group[0].kind].most));
}

export function shortfallOf(saved: TrialQuestion[], rivals: Skill[]): Shortfall {
  const lacking = (kind: QuestionKind, rival?: string): number => {
    const present = saved.filter((each) => each.kind === kind && (!rival || each.instead === rival));
    return Math.max(COUNTS[kind].least - present.length, 0);
  };
  return {
    own: lacking('own'),
    nearMisses: lacking('near-miss'),
    rivals: Object.fromEntries(rivals.map(({ name }) => [name, lacking('rival', name)])),
  };
}

export function totalOf({ own, nearMisses, rivals }: Shortfall): number {
  return Object.values(rivals).reduce((sum, count) => sum + count, own + nearMisses);
}

/** Takes no more than was asked for, since the author agreed to a number of requests. */
export function withDrafts(saved: TrialQuestion[], reply: unknown, wanted: Shortfall): TrialQuestion[] {
  const { own, nearMisses, rivals } = valuesOf(reply);
  const drafts = (texts: unknown, count: number, kind: QuestionKind, instead?: string): TrialQuestion[] =>
    linesIn(texts)
      .slice(0, count)
      .map((question) => ({ question, kind, instead, isDrafted: true }));
  return distinct([
    ...saved,
    ...drafts(own, wanted.own, 'own'),
    ...drafts(nearMisses, wanted.nearMisses, 'near-miss'),
    ...Object.entries(wanted.rivals).flatMap(([name, count]) =>
      drafts(isValues(rivals) && rivals[name], count, 'rival', name),
    ),
  ]);
}

/** The texts in a list of a model's, each on one line and with nothing invisible in it. */
export function linesIn(list: unknown): string[] {
  return (Array.isArray(list) ? list : [])
    .filter((text) => typeof text === 'string' && !holdsMask(text))
    .map((text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/(?![\u200c\u200d])\p{Cf}/gu, ''))
    .map((text) => text.trim())
    .filter(Boolean);
}

/** Halves each kind. A question that the skill's own text quotes is no test, since the proposer reads that. */
export function split(
  questions: TrialQuestion[],
  { description, instructions }: Skill,
): { usedToChoose: TrialQuestion[]; heldOut: TrialQuestion[] } {
  const seen = questionKey(`${description} ${instructions?.body ?? ''}`);
  const heldOut = groupsOf(questions).flatMap((group) =>
    group
      .filter(({ question }) => !seen.includes(questionKey(question)))
      .toSorted((a, b) => Number(a.isDrafted) - Number(b.isDrafted))
      .filter((_, index) => index % 2 === 0),
  );
  return { usedToChoose: questions.filter((each) => !heldOut.includes(each)), heldOut };
}

function distinct(questions: TrialQuestion[]): TrialQuestion[] {
  const keys = questions.map(({ question }) => questionKey(question));
  return questions.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}

type Group = [TrialQuestion, ...TrialQuestion[]];

/** One for each kind and rival, in an order that is the same on every run and owes nothing to the order of a file. */
function groupsOf(questions: TrialQuestion[]): Group[] {
  const groupOf = ({ kind, instead }: TrialQuestion): string => (kind === 'rival' ? `${kind} ${instead}` : kind);
  const mixed = questions.toSorted((a, b) => (digestOf(a.question) < digestOf(b.question) ? -1 : 1));
  return [...new Set(questions.map(groupOf))].map((name) => mixed.filter((each) => groupOf(each) === name) as Group);
}
