import type { Skill } from '../skill';
import { isNameOf, withoutPlugin } from './draft';
import { isNeighbour } from './places';

const SUBJECT = String.raw`(?:(?:but|instead|so),? )?(?:(?:the |an? )?(?:agent|assistant|model|response|skill|it) (?:that )?)?`;
const OPENING = String.raw`${SUBJECT}(?:(?:should|must) )?(?:instead )?`;
const VERB = String.raw`(?:defers?|redirects?|hands?(?: it| this)?[ -]?(?:off|over)|(?:re)?routes?|routing response)\b`;

/** A sentence whose main verb hands over. */
const OPENS_WITH_HAND_OVER = new RegExp(`^${OPENING}(?:an? )?${VERB}`, 'i');
const HAND_OVER = new RegExp(String.raw`(?:^|[,;:—] ?|\b(?:and|but) )${OPENING}(?:${VERB}|(?:refers?|points?)\b)`, 'i');
const TARGET = /\bto (?:or [\w-]+ )?(?:the )?[`'"*/]*([\w:-]*\w)[`'"*]*( skill)?/i;
/** A sentence that only says what kind of request this is. */
const RECOGNISES = new RegExp(String.raw`^${OPENING}(?:recogni[sz]es?|identif(?:y|ies)|this is)\b`, 'i');
const IS_OTHER_KIND = /, not |\b(?:is|as) not\b|\brather than\b|\bout(?:side| of)\b.{0,30}\bscope\b/i;
const DECLINES = new RegExp(String.raw`^${OPENING}(?:declines?|(?:does )?not (?:trigger|activate|fire))\b`, 'i');
const KEEPS_A_PART = /\b(?:retain|keep)(?:s|ing)\b/i;

/**
 * The skill to which a case's expected outcome hands the request, if handing over is the whole outcome. A case that
 * does the job first, and then points to a related skill, has none.
 */
export function handOverIn(skill: Skill, outcome: string): string | undefined {
  const [first = '', ...rest] = outcome.trim().split(/(?<=[.!?])\s+|\n+/);
  const isRecognition = RECOGNISES.test(first);
  const isRefusal = DECLINES.test(first) || (isRecognition && IS_OTHER_KIND.test(first));
  for (const sentence of isRefusal ? [first, ...rest] : [isRecognition ? (rest[0] ?? '') : first]) {
    const start = sentence.search(isRefusal ? HAND_OVER : OPENS_WITH_HAND_OVER);
    if (start === -1 || KEEPS_A_PART.test(sentence)) continue;
    const [, written = '', isCalledSkill] = TARGET.exec(sentence.slice(start)) ?? [];
    const name = withoutPlugin(written);
    // "The right skill" names none.
    const isSkill = name !== '' && (isNeighbour(skill, name) || (isCalledSkill && name.includes('-')));
    if (isSkill) return isNameOf(skill, name) ? undefined : name;
  }
  return undefined;
}
