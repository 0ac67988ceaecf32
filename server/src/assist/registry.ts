import type { Library } from '../library/library';
import { dirname, resolve } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import type { Field } from '../yaml/field';

/** By its path where an entry has one, since versions of one skill may lie side by side. */
export function registryEntriesOf(skill: Skill, library: Library): Field[] {
  const entries = library.registry()?.root?.get('skills')?.children() ?? [];
  const named = entries.filter((entry) => entry.get('name')?.text === skill.name);
  const here = entries.filter((entry) => {
    const path = entry.get('path')?.text;
    return path !== undefined && resolve(dirname(entry.source.path), path) === skill.folder;
  });
  return here.length > 0 || library.named(skill.name).length > 1 ? here : named;
}
