import { t } from '@vscode/l10n';
import { isValues, messageOf } from '../../base/values';
import { rankUnderTest } from '../../descriptions/ranking/rank';
import type { Skill } from '../../library/skill';
import type { ChainReport, ChatMessage, ModelRunOptions } from '../../protocol/routing';
import type { TriggerCase } from '../triggers';
import { choicePrompt } from './prompts';
import { jsonIn, malformed, tokensIn, type ModelSession, type StageOutcome } from './stage';

const SHORTLIST = 10;
/** Token counts are estimates, and the reply needs room too. */
const USABLE_SHARE = 0.8;

export interface Choice {
  /** Null where the model chose no skill. */
  chosen?: string | null;
  reply?: string;
  error?: string;
}

/** Asks the question once for each repeat. */
export async function askForChoices(
  session: ModelSession,
  skill: Skill,
  candidates: readonly Skill[],
  test: TriggerCase,
  { repeats = 1, historyTokens = 0 }: ModelRunOptions,
): Promise<Choice[]> {
  if (test.instead && !candidates.some(({ name }) => name === test.instead))
    throw new Error(t('The example expects {0} instead, and the library offers a model no such skill.', test.instead));
  const limit = session.inputLimit(Math.ceil(historyTokens / USABLE_SHARE));
  const history = historyOf(Math.min(historyTokens, limit));
  const promptFor = (listing: readonly Skill[]): ChatMessage[] => choicePrompt(listing, history, test.question);
  const isWhole = tokensIn(promptFor(candidates)) <= limit * USABLE_SHARE;
  const others = (isWhole ? candidates : shortlist(candidates, test)).filter((other) => other !== skill);
  const choices: Choice[] = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    // Models favour what is listed first, so the repeats spread the skill over the whole list.
    const place = Math.floor(((repeat + Math.random()) / repeats) * (others.length + 1));
    const listing = shuffled(others).toSpliced(place, 0, skill);
    try {
      const reply = await session.ask(promptFor(listing), limit);
      choices.push({ chosen: readChoice(reply, listing), reply });
    } catch (error) {
      choices.push({ error: messageOf(error) });
    }
  }
  return choices;
}

/** The top ten, made up to ten where fewer match, and the skill that an anti-example expects instead. */
function shortlist(candidates: readonly Skill[], { question, instead }: TriggerCase): Skill[] {
  const ranked = rankUnderTest(question, candidates).map(({ folder }) => folder);
  const folders = new Set([...new Set([...ranked, ...candidates.map(({ folder }) => folder)])].slice(0, SHORTLIST));
  return candidates.filter(({ folder, name }) => folders.has(folder) || name === instead);
}

function shuffled(skills: Skill[]): Skill[] {
  return skills
    .map((skill) => ({ skill, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ skill }) => skill);
}

function readChoice(reply: string, listing: Skill[]): string | null {
  const json = jsonIn(reply);
  const chosen = isValues(json) ? json.skill : undefined;
  if (chosen === null || listing.some(({ name }) => name === chosen)) return chosen as string | null;
  if (typeof chosen !== 'string') throw malformed(reply);
  if (/^(none|null)$/i.test(chosen)) return null;
  throw new Error(t('The model chose {0}, which is not among the skills that it was shown.', chosen));
}

export function rateOf(skill: Skill, choices: Choice[]): ChainReport['rate'] {
  const errored = choices.filter(({ error }) => error !== undefined).length;
  const fired = choices.filter(({ chosen }) => chosen === skill.name).length;
  return { fired, answered: choices.length - errored, errored };
}

/** It passes only if every repeat does. A repeat that errored is no evidence either way. */
export function judgeChoices(skill: Skill, test: TriggerCase, choices: Choice[]): StageOutcome {
  const isRight = ({ chosen }: Choice): boolean =>
    test.shouldTrigger ? chosen === skill.name : chosen !== skill.name && (!test.instead || chosen === test.instead);
  const wrong = choices.find((choice) => choice.error === undefined && !isRight(choice));
  const error = choices.find((choice) => choice.error !== undefined)?.error;
  if (!wrong && error !== undefined) return { status: 'errored', message: error };

  const { chosen, reply } = wrong ?? (choices[0] as Choice);
  const { fired, answered } = rateOf(skill, choices);
  const sentences = [
    chosen ? t('The model chose {0}.', chosen) : t('The model chose no skill.'),
    ...(wrong ? [describeExpected(skill, test)] : []),
    ...(choices.length > 1 ? [t('Trigger rate: {0} of {1}.', fired, answered)] : []),
  ];
  return { status: wrong ? 'failed' : 'passed', message: sentences.join(' '), output: reply };
}

function describeExpected(skill: Skill, { shouldTrigger, instead }: TriggerCase): string {
  const expected = shouldTrigger ? skill.name : instead;
  return expected ? t('It should choose {0}.', expected) : t('This question must not pick it.');
}

const PLACES = ['the north slope', 'the old orchard', 'the river meadow', 'the long hedge', 'the beech wood'];
const BIRDS = ['wrens', 'fieldfares', 'skylarks', 'nuthatches', 'linnets', 'redwings', 'goldcrests'];
const SKIES = ['low cloud', 'a hard frost', 'steady drizzle', 'a clear sky'];
const NOTES_PER_TURN = 12;

/** A finished conversation of about this length, on a subject that few skills are about. */
function historyOf(tokens: number): ChatMessage[] {
  const history: ChatMessage[] = [];
  for (let turn = 0, used = 0; used < tokens; turn++) {
    const notes = Array.from({ length: NOTES_PER_TURN }, (_, index) => note(turn * NOTES_PER_TURN + index));
    const exchange: ChatMessage[] = [
      { role: 'user', text: `More from my walks. ${notes.join(' ')}` },
      { role: 'assistant', text: `That brings us to walk ${(turn + 1) * NOTES_PER_TURN}. Go on whenever you like.` },
    ];
    history.push(...exchange);
    used += tokensIn(exchange);
  }
  return history;
}

function note(walk: number): string {
  const [place, birds, sky] = [PLACES, BIRDS, SKIES].map((choices) => choices[walk % choices.length]);
  return `On walk ${walk + 1}, under ${sky}, I saw ${2 + ((walk * 7) % 23)} ${birds} by ${place}.`;
}
