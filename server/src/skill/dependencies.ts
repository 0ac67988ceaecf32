import { memoize } from '../text/memoize';
import type { Field } from '../yaml/field';
import type { Skill } from './skill';

export interface Dependency {
  name: string;
  /** The semantic version range after `@`. */
  range?: string;
  field: Field;
}

export const dependenciesOf = memoize((skill: Skill): Dependency[] => {
  // In front matter, `dependencies` lists packages.
  const declared = skill.field('depends_on') ?? skill.manifest?.root?.get('dependencies');
  return (declared?.scalars() ?? []).map((field) => {
    const [, name = '', range] = /^(.?[^@]*)(?:@(.*))?$/s.exec(field.text ?? '') ?? [];
    return { name: name.trim(), range: range?.trim(), field };
  });
});
