// A skill as it would be with another description, in memory.
import { t } from '@vscode/l10n';
import { applyEdits } from '../base/changes';
import { descriptionEdits } from '../editing/set-description';
import { inMemory } from '../library/files/file-system';
import { LONGEST_DESCRIPTION } from '../library/hosts';
import { Library } from '../library/library';
import { candidatesWith } from '../library/overview';
import { readSkill, type Skill } from '../library/skill';
import { checkAmongNeighbours, checkSkill } from '../rules/check';
import type { Finding } from '../rules/rule';

export interface Variant {
  skill: Skill;
  /** The skills among which a model chooses, with this one in its place. */
  listing: readonly Skill[];
  /** What `check` says of the description. */
  findings: Finding[];
}

export function variantOf(skill: Skill, library: Library): Variant {
  const listing = [...candidatesWith(skill, library).filter(({ name }) => name !== skill.name), skill];
  const place = skill.field('description')?.location;
  const findings = [
    ...checkSkill(skill),
    ...checkAmongNeighbours(skill, new Library(library.root, listing, skill.files)),
  ].filter(({ location: { path, start } }) => path === place?.path && place.start <= start && start < place.end);
  return { skill, listing, findings };
}

/** Makes the very edit that accepting would, and reads the result. Undefined unless that has the description. */
export function describedAs(skill: Skill, description: string): Skill | undefined {
  const edits = descriptionEdits(skill, description);
  const texts = [skill.manifest, skill.instructions]
    .flatMap((file) => file?.source ?? [])
    .map(({ path, text }) => {
      const own = edits.filter((edit) => edit.path === path);
      return [path, applyEdits(text, own)] as const;
    });
  const edited = readSkill({ ...skill, files: inMemory(new Map(texts), skill.files) });
  return edited && !edited.isBroken && edited.description === description ? edited : undefined;
}

/** Why a candidate is not worth a request: `check` would warn of it, and does not of the current one. */
export function faultOf(candidate: Variant, current: Variant): string | undefined {
  if (candidate.skill.description.length > LONGEST_DESCRIPTION)
    return t('It has more than {0} characters.', LONGEST_DESCRIPTION);
  return findingsOnlyIn(candidate, current).find(({ severity }) => severity !== 'info')?.message;
}

export function findingsOnlyIn({ findings }: Variant, other: Variant): Finding[] {
  return findings.filter(({ rule }) => !other.findings.some((each) => each.rule === rule));
}
