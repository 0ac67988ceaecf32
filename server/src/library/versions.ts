import type { SemVer } from 'semver';
import { dependenciesOf, semver, type Library } from './library';
import type { Skill } from './skill';

/** Under `metadata` a version is free text, and is often as short as "1.0". */
export function parseVersion(text: string | undefined): SemVer | undefined {
  return (/^v?\d+(\.\d+)?$/.test(text ?? '') ? semver().coerce(text) : semver().parse(text)) ?? undefined;
}

/** False where either cannot be put in order. */
export function isLower(version: string | undefined, than: string | undefined): boolean {
  const [a, b] = [parseVersion(version), parseVersion(than)];
  return a !== undefined && b !== undefined && a.compare(b) < 0;
}

/** The skills that can use this one today, and would find no version in their range if it became `version`. */
export function rangesBrokenBy(skill: Skill, library: Library, version: string): { skill: string; range: string }[] {
  const others = library.named(skill.name).filter(({ folder }) => folder !== skill.folder);
  const after = [version, ...others.map((other) => other.version ?? '')];
  const breaks = (range: string): boolean =>
    semver().satisfies(skill.version ?? '', range) && !after.some((each) => semver().satisfies(each, range));
  return library.skills.flatMap((dependant) =>
    dependenciesOf(dependant).flatMap(({ name, range }) =>
      name === skill.name && range && breaks(range) ? { skill: dependant.name, range } : [],
    ),
  );
}
