import { digestOf } from '../../base/digest';
import { getOrCreate, memoize } from '../../base/memoize';
import { toJson } from '../../base/values';
import { basename } from '../../protocol/paths';
import { examplesOf } from '../examples';
import type { Skill } from '../skill';
import { evalCasesOf } from './cases';

interface Described {
  id: string;
  /** From what an edit is least likely to change, to what it is most likely to. */
  traits: unknown[];
}

/**
 * For each example and eval case, by id, a key that stays when others are inserted, moved or removed. An id is a
 * position, so a result that was kept by id would end up beside another example.
 */
export const keysOf = memoize((skill: Skill): Map<string, string> => {
  const examples = examplesOf(skill).map(({ id, name, entryOverride, parameters, args, fixtures, field }) => ({
    id,
    traits: [
      ...(name === basename(id) ? [] : [name]),
      [entryOverride?.entry, parameters, args, fixtures],
      field?.value,
    ],
  }));
  const cases = evalCasesOf(skill).map(({ id, name, question, shouldTrigger, checks }) => ({
    id,
    traits: [name, [question, shouldTrigger], checks.map(({ text }) => text)],
  }));
  return new Map(tellApart([...examples, ...cases], 1));
});

/** Uses as few traits as it takes. Items that are equal in every trait are numbered. */
function tellApart(items: Described[], depth: number): [id: string, key: string][] {
  const groups = new Map<string, Described[]>();
  for (const item of items) {
    const file = item.id.replace(/#[^#]*$/, '');
    getOrCreate(groups, toJson([file, item.traits.slice(0, depth)]), () => []).push(item);
  }
  return [...groups].flatMap(([shared, group]) =>
    group.length > 1 && group.some(({ traits }) => traits.length > depth)
      ? tellApart(group, depth + 1)
      : group.map(({ id }, index): [string, string] => [id, digestOf(shared, index).slice(0, 16)]),
  );
}
