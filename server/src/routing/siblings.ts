import type { Skill } from '../skill/skill';
import { hasCjk } from '../text/measure';
import { lazy, memoize } from '../text/memoize';
import { summaryOf } from './claims';
import { synonymsOf } from './glossary';
import { isPlain } from './plain-terms';
import { termsIn, wordsIn, type Word } from './terms';

/** The terms that can stand for one word. */
type Meaning = string[];

/** To check a menu and to review it is one job, but to read a file and to write it are two. */
const ACTIONS = [
  'check review audit inspect verify validate examine assess evaluate analyze analyse analysis scan screen lint flag',
  'read get fetch retrieve find search look lookup query list show view display track trace extract parse pull',
  'write create make generate build draft compose produce prepare plan',
  'update edit change modify revise rewrite improve polish fix correct',
  'delete remove cancel clear clean',
  'import upload',
  'export download',
];
const ACRONYM = /^[A-Z][A-Z\d]+$/;
const CAPITALIZED = /^[A-Z]/;
/** How often a description repeats a word before it counts as stressed. */
const REPEATS = { plainWordOfName: 2, otherWord: 3 };

const actions = lazy(() => ACTIONS.map((verbs) => [...termsIn(verbs)]));

/** Whether each skill is about something that the other never mentions, as with one for CT and one for MRI. */
export function areSiblings(first: Skill, second: Skill): boolean {
  return hasOwnSubject(first, second) && hasOwnSubject(second, first);
}

function hasOwnSubject(skill: Skill, other: Skill): boolean {
  const described = termCountsOf(other);
  // Names cannot tell pasted descriptions apart.
  if ([...termCountsOf(skill).keys()].every((term) => described.has(term))) return false;
  const named = termsIn(other.name);
  // In names that have nothing in common, two words are as likely to be synonyms that the glossary lacks.
  const isNamedAlike = [...termsIn(skill.name)].some((term) => named.has(term));
  const subjects = [...actionsOf(skill), ...stressedWordsOf(skill), ...(isNamedAlike ? nameWordsOf(skill) : [])];
  return subjects.some((meaning) => !meaning.some((term) => described.has(term) || named.has(term)));
}

/** The verbs of the name that the description bears out. A Chinese or Japanese one is taken on trust. */
function actionsOf(skill: Skill): Meaning[] {
  const isTrusted = hasCjk(summaryOf(skill).takes);
  return wordsIn(skill.name)
    .filter(({ term }) => actionOf(term))
    .map((word) => meaningOf(skill.name, word))
    .filter((meaning) => isTrusted || meaning.some((term) => countIn(skill, term) > 0));
}

/** Acronyms, products that the skill is named after, and words that its description keeps repeating. */
function stressedWordsOf(skill: Skill): Meaning[] {
  const description = summaryOf(skill).takes;
  const named = termsIn(skill.name);
  const isStressed = ({ term, start, end }: Word): boolean => {
    const written = description.slice(start, end);
    if (named.has(term) && start > 0 && CAPITALIZED.test(written)) return true;
    return !isPlain(term) && (ACRONYM.test(written) || countIn(skill, term) >= REPEATS.otherWord);
  };
  return wordsIn(description)
    .filter(isStressed)
    .map((word) => meaningOf(description, word));
}

/** The words of the name that the description bears out. */
function nameWordsOf(skill: Skill): Meaning[] {
  return wordsIn(skill.name)
    .filter(({ term }) => !isPlain(term) || countIn(skill, term) >= REPEATS.plainWordOfName)
    .map((word) => meaningOf(skill.name, word))
    .filter((meaning) => meaning.some((term) => countIn(skill, term) > 0));
}

function meaningOf(text: string, word: Word): Meaning {
  return [word.term, ...synonymsOf(text, word), ...(actionOf(word.term) ?? [])];
}

function actionOf(term: string): Meaning | undefined {
  return actions().find((verbs) => verbs.includes(term));
}

function countIn(skill: Skill, term: string): number {
  return termCountsOf(skill).get(term) ?? 0;
}

const termCountsOf = memoize((skill: Skill) => {
  const counts = new Map<string, number>();
  for (const { term } of wordsIn(summaryOf(skill).takes)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
});
