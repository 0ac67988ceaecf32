import type { Library } from '../library/library';
import { examplesOf } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { candidatesOf, isCandidate } from './candidates';
import { summaryOf } from './claims';
import { areSiblings } from './siblings';
import { spaceOf, type Neighbour } from './similarity';

export interface Rival extends Neighbour {
  /** So close that a model has little to tell them apart by. */
  isOverlapping: boolean;
  pointsAtRival: boolean;
}

const CLOSE = 0.35;
const OVERLAPPING = 0.55;
const MOST_RIVALS = 3;

const rivalsIn = memoize((library: Library) => memoize((skill: Skill) => findRivals(skill, library)));

/** The skills that a model may confuse with this one, closest first. Most skills have none. */
export function rivalsOf(skill: Skill, library: Library): Rival[] {
  return library.skills.length > 1 && isCandidate(skill) ? rivalsIn(library)(skill) : [];
}

function findRivals(skill: Skill, library: Library): Rival[] {
  return spaceOf(candidatesOf(library))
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
  const spellings = [name, name.replace(/[-_]/g, ' ')].map((spelling) => spelling.toLowerCase());
  // A name such as `pdf` is also a word, so elsewhere it counts only where it is marked as a name.
  const marked = /[-_:]/.test(name)
    ? [name]
    : [`\`${name}\``, `**${name}**`, `${name} skill`, `${name} 技能`, `${name} instead`];
  return (
    spellings.some((spelling) => mentions(refusals, spelling)) ||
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
