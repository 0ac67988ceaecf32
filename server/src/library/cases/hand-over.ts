import type { Skill } from '../skill';
import { isNameOf, withoutPlugin } from './draft';
import { isNeighbour } from './places';

const SUBJECT = String.raw`(?:(?:but|instead|so),? )?(?:(?:the )?(?:agent|assistant|model|response|skill|it) )?`;
const MODAL = String.raw`(?:(?:should|must) )?(?:instead )?`;
const VERB = String.raw`(?:defers?|redirects?|hands?[ -]?(?:it |this )?(?:off|over)|(?:re)?routes?|refers?|points?)`;
const OBJECT = String.raw`(?: (?:the )?(?:user|request|task|question|it|this))?`;
const TARGET = String.raw` to (?:or [\w-]+ )?(?:the )?[\x60'"*/]*([\w:-]+)[\x60'"*]*( skill)?`;

/** A sentence whose main verb hands over. */
const OPENS_WITH_HAND_OVER = new RegExp(`^${SUBJECT}${MODAL}${VERB}${OBJECT}${TARGET}`, 'i');
const HAND_OVER = new RegExp(String.raw`(?:^|[,;:—] ?|\b(?:and|but) )${SUBJECT}${MODAL}${VERB}${OBJECT}${TARGET}`, 'i');
/** A sentence that only says what kind of request this is. */
const RECOGNISES = new RegExp(String.raw`^${SUBJECT}${MODAL}(?:recogni[sz]es?|identif(?:y|ies)|this is)\b`, 'i');
/** One that also says that it is not this skill's kind. */
const DISOWNS = /, not |\b(?:is|as) not\b|\brather than\b|\bout(?:side| of)\b.{0,30}\bscope\b/i;

/**
 * The skill to which a case's expected outcome hands the request, if handing over is the whole outcome. A case that
 * does the job first, and then points to a related skill, has none.
 */
export function handOverIn(skill: Skill, outcome: string): string | undefined {
  const [first = '', ...rest] = outcome.trim().split(/(?<=[.!?])\s+|\n+/);
  const isRecognition = RECOGNISES.test(first);
  const isDisowned = isRecognition && DISOWNS.test(first);
  const matches = isDisowned
    ? [first, ...rest].map((sentence) => HAND_OVER.exec(sentence))
    : [OPENS_WITH_HAND_OVER.exec(isRecognition ? (rest[0] ?? '') : first)];
  for (const match of matches) {
    const [name, isCalledSkill] = [withoutPlugin(match?.[1] ?? ''), match?.[2] !== undefined];
    // "The right skill" names none.
    const isSkill = name !== '' && (isNeighbour(skill, name) || (isCalledSkill && name.includes('-')));
    if (isSkill && !isNameOf(skill, name)) return name;
  }
  return undefined;
}
