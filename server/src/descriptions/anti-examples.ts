import { lazy, memoize } from '../base/memoize';
import { lineAt } from '../base/source';
import type { Field } from '../base/yaml/field';
import type { Instructions } from '../library/instructions';
import type { Library } from '../library/library';
import { blockAt } from '../library/markdown';
import type { Skill } from '../library/skill';
import { scopeLimitsIn } from './scope-limits';

// Where a skill turns requests away outside its description: in a key, in a line of its body, or by naming a neighbour.

const REFUSING_KEY =
  /^(?:when_?not|(?:do_?)?not_?(?:use|for)|anti_?(?:patterns|examples|triggers)|negative_?triggers|out_?of_?scope)/;

/** A name after a word that sends the reader there. The library says whether it is a skill's. */
const POINTER =
  /(?:\b(?:[Uu]se|[Ss]ee|[Pp]refer|(?:[Rr]outes?|[Dd]efer|[Ss]witch|[Gg]o|belongs?|[Hh]and(?: off)?) to)|→|->|[用走见给])[ `*[/$]*(?:the [`*[/]*)?(?:[a-z][\w-]*:)?([a-z][a-z\d]*(?:[-_][a-z\d]+)+|(?<=[`*[/])[a-z][a-z\d]+)/g;
/** Without a case that it is for, a pointer is a step of the job: "Use `pdf` to read the file." */
const FOR_ANOTHER_CASE = /\b(?:for|if|when|instead)\b|→|->|如果|若|需要|时|请|改/i;
const AS_A_STEP = /^\W*\d+[.)] |\b(?:first|then|before|after|next|once)\b|先|然后|之[前后]/i;

/** Whether the skill's text hands some requests to a neighbour by name: "For refunds, see `refund-order`." */
export function handsOverToNeighbour(skill: Skill, library: Library): boolean {
  return namesPointedAt(skill).some((name) => name !== skill.name && library.named(name).length > 0);
}

const namesPointedAt = memoize(({ description, instructions }: Skill): string[] =>
  [description.replace(/[.。;；] /g, '\n'), instructions?.body ?? ''].flatMap(namesPointedAtIn),
);

function namesPointedAtIn(text: string): string[] {
  return [...text.matchAll(POINTER)].flatMap(({ index, 1: name = '' }) => {
    const { start, end } = lineAt(text, index);
    const line = text.slice(start, end);
    return FOR_ANOTHER_CASE.test(line) && !AS_A_STEP.test(line) ? name : [];
  });
}

/** Each loader has its own key for this, at its own depth. */
export function hasRefusingKey(field: Field | undefined, depth = 3): boolean {
  if (!field || depth === 0) return false;
  return field.children().some((child) => {
    const isRefusing = REFUSING_KEY.test(String(child.key).toLowerCase().replaceAll('-', '_'));
    return isRefusing ? child.texts().some((text) => text.trim() !== '') : hasRefusingKey(child, depth - 1);
  });
}

/** Whether SKILL.md says when not to pick the skill, outside its code blocks and comments. */
export function limitsItsScope(instructions: Instructions): boolean {
  const { body, bodyStart } = instructions;
  const firstFenceOrComment = lazy(() => body.search(/```|~~~|<!--/));
  const isProse = (offset: number): boolean => {
    if (firstFenceOrComment() === -1 || lineAt(body, offset).end < firstFenceOrComment()) return true;
    const block = blockAt(instructions, bodyStart + offset);
    return block?.kind !== 'code' && !block?.content.startsWith('<!--');
  };
  for (const { start } of scopeLimitsIn(body)) if (isProse(start)) return true;
  return false;
}
