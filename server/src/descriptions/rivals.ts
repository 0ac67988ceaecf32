import { hasCjk } from '../base/measure';
import { lazy, memoize } from '../base/memoize';
import { examplesOf } from '../library/examples';
import type { Library } from '../library/library';
import { candidatesOf, isCandidate } from '../library/overview';
import type { Skill } from '../library/skill';
import { summaryOf } from './claims';
import { isPlain, synonymsOf } from './ranking/glossary';
import { termsIn, wordsIn, type Word } from './ranking/terms';
import { similarityIndexOf, type Neighbour } from './similarity';

interface Rival extends Neighbour {
  /** So close that a model has little to tell them apart by. */
  isOverlapping: boolean;
  pointsAtRival: boolean;
}

const CLOSE = 0.35;
const OVERLAPPING = 0.55;
const MOST_RIVALS = 3;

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

const rivalsIn = memoize((library: Library) => memoize((skill: Skill) => findRivals(skill, library)));

/** The skills that a model may confuse with this one, closest first. Most skills have none. */
export function rivalsOf(skill: Skill, library: Library): Rival[] {
  const all = library.withRivals();
  return all.skills.length > 1 && isCandidate(skill) ? rivalsIn(all)(skill) : [];
}

function findRivals(skill: Skill, library: Library): Rival[] {
  return similarityIndexOf(candidatesOf(library))
    .neighboursOf(skill, CLOSE, MOST_RIVALS)
    .map((neighbour) => ({
      ...neighbour,
      isOverlapping: neighbour.similarity >= OVERLAPPING && !areSiblings(skill, neighbour.skill),
      pointsAtRival: pointsAt(skill, neighbour.skill),
    }));
}

function pointsAt(skill: Skill, { name }: Skill): boolean {
  const { takes, refuses } = summaryOf(skill);
  const refusals = [refuses, ...skill.texts('when_not_to_use')].join('\n').toLowerCase();
  const forms = [name, name.replace(/[-_]/g, ' ')].map((form) => form.toLowerCase());
  // A name such as `pdf` is also a word, so elsewhere it counts only where it is marked as a name.
  const marked = /[-_:]/.test(name)
    ? [name]
    : [`\`${name}\``, `**${name}**`, `${name} skill`, `${name} 技能`, `${name} instead`];
  return (
    forms.some((form) => mentions(refusals, form)) ||
    [takes, skill.instructions?.body ?? ''].some((text) => marked.some((form) => mentions(text, form))) ||
    examplesOf(skill).some(({ instead }) => instead === name)
  );
}

/** `refund` is not mentioned by `refund-status`. */
function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1))
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  return false;
}

/** Whether each skill is about something that the other never mentions, as with one for CT and one for MRI. */
function areSiblings(first: Skill, second: Skill): boolean {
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
