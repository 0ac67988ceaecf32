import { memoize } from '../base/memoize';
import { union } from '../base/patterns';
import { simplified } from './chinese';
import { beliefsOf, type Link } from './model/chain';
import { clauseFeatures, JOINTS, transitionFeatures, type JoinedClause, type Joint } from './model/clause-features';
import { scoresOf, type Model } from './model/linear';
import type { Models } from './model/models';
import { sentencesOf, splitAfter, type Clause } from './sentences';

/** A clause says what the skill does, when to pick it, when not to, or nothing. */
export const ROLES = ['claim', 'trigger', 'exclusion', 'empty'] as const;
export type Role = (typeof ROLES)[number];

export interface ReadClause extends JoinedClause {
  chances: Record<Role, number>;
  /** The role that it names outright, as "Use when" does. */
  stated: Role | undefined;
}

const CLAUSE_END =
  /[,:](?=\s)|[;，；：(（]|[)）](?=\s*[a-z\d\u3400-\u9fff])|——|—|\s[–-]\s|\s(?=(?:but|except|excluding)\s)|\n(?=\s*[-*] )/gi;

/** No host shows this much of a description. */
const LONGEST_READ = 3000;

/** The few outright wordings, among them those that our own messages and fixes ask for, must always be understood. */
const EXPLICIT: Partial<Record<Role, RegExp>> = {
  exclusion: union(
    [
      /^(?:do not|don['’]t|never) (?:use|trigger) (?:it |this |this skill )?(?:for|when|to|if|on|during)\b/,
      /^(?:not for|when not to use|skip (?:when|if)|(?:this skill )?does(?: not|n['’]t) cover)\b/,
      /^(?:不要?|不适|请?勿)用于|不要使用本技能/,
    ],
    'i',
  ),
  trigger: union(
    [
      /^(?:always |also )?(?:use|invoke|activates?|triggers?) (?:it |this |(?:this )?skill )?(?:when(?:ever)?|if|for|on|before|after) (?!needed|necessary|appropriate)/,
      /^appli(?:es|cable) when |^\**trigger(?:s| \w+)\**:/,
      /^当.*时(?:使用|调用|触发)|^触发(?:词|场景|条件)[:：]/,
    ],
    'i',
  ),
};
/** What such a wording adds to the score of each role. Whether a trigger is empty is still for the model to say. */
const LEANINGS: Partial<Record<Role, number[]>> = { trigger: [0, 30, 0, 30], exclusion: [0, 0, 30, 0] };
/** The rest of a sentence that opens "Do not use for" mostly lists what for. */
const AFTER_EXCLUSION = [0, 0, 4, 0];

/** The clauses of a description, each with the chance of each role. */
export function readClausesWith({ roles, wordsIn }: Pick<Models, 'roles' | 'wordsIn'>, text: string): ReadClause[] {
  const clauses = clausesOf(text.slice(0, LONGEST_READ));
  const stated = clauses.map(statedRoleOf);
  let isRefusing = false;
  const links = clauseFeatures(clauses, wordsIn).map((features, at): Link => {
    const [{ joint }, role] = [clauses[at] as JoinedClause, stated[at]];
    isRefusing = role ? role === 'exclusion' : isRefusing && joint !== 'sentence';
    const leaning = role ? LEANINGS[role] : isRefusing ? AFTER_EXCLUSION : undefined;
    const scores = scoresOf(features, roles).map((score, column) => score + (leaning?.[column] ?? 0));
    const highest = Math.max(...scores);
    return {
      scores: scores.map((score) => score - highest),
      transitions: transitionsOf(roles)[JOINTS.indexOf(joint)] as number[][],
    };
  });
  return beliefsOf(links).chances.map(([claim = 0, trigger = 0, exclusion = 0, empty = 0], at) => ({
    ...(clauses[at] as JoinedClause),
    chances: { claim, trigger, exclusion, empty },
    stated: stated[at],
  }));
}

function statedRoleOf({ text }: Clause): Role | undefined {
  const plain = simplified(text);
  return (['exclusion', 'trigger'] as const).find((role) => EXPLICIT[role]?.test(plain));
}

/** A finding that a role is missing must be right, so the role counts as present well before it is likely. */
const POSSIBLE = 0.3;
/** A long description has many asides that sound like an exclusion. */
const LONG = { clauses: 7, possibleExclusion: 0.5 };

export function mayHave(clauses: ReadClause[], role: Role): boolean {
  const enough = role === 'exclusion' && clauses.length >= LONG.clauses ? LONG.possibleExclusion : POSSIBLE;
  return bestChance(clauses, role) >= enough || clauses.some(({ stated }) => stated === role);
}

/** The chance of a role in the clause that most likely has it. */
export function bestChance(clauses: ReadClause[], role: Role): number {
  return clauses.reduce((best, { chances }) => Math.max(best, chances[role]), 0);
}

export function clausesOf(text: string): JoinedClause[] {
  return sentencesOf(text).flatMap((sentence, place) =>
    splitAfter(sentence, CLAUSE_END).map((clause, at, all) => ({
      ...clause,
      joint: at > 0 ? jointAfter(all[at - 1] as Clause) : place > 0 ? 'sentence' : 'start',
    })),
  );
}

function jointAfter({ text }: Clause): Joint {
  return /[;；]$/.test(text) ? 'semicolon' : /[:：]$/.test(text) ? 'colon' : 'comma';
}

const transitionsOf = memoize((model: Model) =>
  JOINTS.map((joint) => ROLES.map((_, before) => scoresOf(transitionFeatures(joint, before), model))),
);
