import { t } from '@vscode/l10n';
import { hasCjk } from '../../base/measure';
import { memoize } from '../../base/memoize';
import { wordsIn } from '../../descriptions/ranking/terms';
import { sentencesOf } from '../../descriptions/sentences';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { describedAs, descriptionOf, isMeantToBePicked } from './described';

const PURPOSE = 'Prunes a rose bush. Use when a gardener asks where to cut.';

/** The words that open an exclusion, and what it turns away, up to any advice on what to use instead. */
const REFUSED =
  /(?:\b(?:not|never|n['’]t)(?: use| trigger)?(?: it| this(?: skill)?)? (?:for|to|when)\b|不要?(?:适用|用)[于来])(.+?)(?:[;；。—]|[,，] ?(?:use|see|请|改用)|\.?$)/i;
/** "What other-skill does (refunds an order)" turns away what is in the brackets. */
const RIVALS_JOB = /^ ?what \S+ does \((.+)\)$/;
/** Words that narrow a request, and that the ranker's terms leave out. */
const NARROWS =
  /\b(?:other|another|any(?:thing)?|else|no|not|non|without|only|just|own|already|after|before|until|over|under|above|below|more|many|few|all|each|every|same|such|out|off|up|down|about|from|into|itself)\b|\d|其他|其它|已经|[非无不未]/i;
const TRIGGER = /^use (?:it |this (?:skill )?)?(?:when|for|to)\b|^当用户/i;

export const contradictoryDescription: Rule = {
  name: 'contradictory-description',
  severity: 'warning',
  summary: 'The description rules out the very job that it claims.',
  reason: `An agent that believes the "do not use" clause never picks the skill, and one that does not has learnt nothing
from it. Say what sets the unwanted requests apart: another object, size, format or stage.

The rule reports a clause that only repeats the opening of the description, or its trigger, in the same order. One word
of difference keeps it quiet, so it misses a contradiction in other words.`,
  bad: describedAs(`${PURPOSE} Do not use for pruning; use trim-hedge instead.`),
  good: describedAs(`${PURPOSE} Do not use for pruning hedges; use trim-hedge instead.`),
  *checkSkill(skill) {
    const [description, disowned] = [descriptionOf(skill), disownedJobOf(skill)];
    if (!description || !disowned || !isMeantToBePicked(skill)) return;
    yield {
      message: t(
        'The description rules out "{0}", which is what it says the skill is for. Say what sets the unwanted requests apart.',
        disowned,
      ),
      location: description.field.find(disowned),
    };
  },
};

/** The words with which a description turns away its own job, if it does. */
export const disownedJobOf = memoize((skill: Skill): string | undefined => {
  const description = descriptionOf(skill);
  return description?.exclusions
    .flatMap(({ text }) => REFUSED.exec(text.replace(/\s+/g, ' '))?.[1] ?? [])
    .map((refused) => (RIVALS_JOB.exec(refused)?.[1] ?? refused).trim())
    .find((refused) =>
      sentencesOf(description.positive).some(({ text }, index) => repeats(refused, text, index === 0)),
    );
});

function repeats(refused: string, claim: string, isOpening: boolean): boolean {
  const narrowing = NARROWS.exec(refused)?.[0];
  const [part, whole] = [termsOf(refused), termsOf(claim)];
  if (part.trim() === '') return false;
  if (part === whole) return (isOpening || TRIGGER.test(claim)) && narrowing === NARROWS.exec(claim)?.[0];
  if (!isOpening || narrowing) return false;
  // The action comes first in English. In Chinese it may come last: 为订单退款.
  return whole.startsWith(part) || (hasCjk(refused) && /^[为给对]/.test(claim) && whole.endsWith(part));
}

function termsOf(text: string): string {
  return ` ${wordsIn(text)
    .map(({ term }) => term)
    .join(' ')} `;
}
