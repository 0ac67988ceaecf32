import { t } from '@vscode/l10n';
import type { Proposal, TextEdit } from '../base/changes';
import { digestOf } from '../base/digest';
import { isValues } from '../base/values';
import { addEntry, setValue } from '../base/yaml/edit';
import type { Library } from '../library/library';
import type { Skill } from '../library/skill';
import type { SetDescriptionParams } from '../protocol/authoring';
import { copiesOf } from '../rules/description/fixes';
import { registryEntriesOf } from './skill-files';

/** Changes with the manifest and SKILL.md, but not with the line endings that an editor gives them. */
export function definitionDigestOf({ manifest, instructions }: Skill): string {
  return digestOf([manifest, instructions].map((file) => file?.source.text.replace(/\r\n?/g, '\n')));
}

/** Writes a description wherever the present one stands, unless the skill has changed since it was tried. */
export function setDescription(
  skill: Skill,
  library: Library,
  { description, digest }: Omit<SetDescriptionParams, 'folder'>,
): Proposal {
  if (definitionDigestOf(skill) !== digest)
    return { refusal: t('{0} has changed since this description was tried, so nothing was written.', skill.name) };
  const listed = registryEntriesOf(skill, library)
    .flatMap((entry) => entry.get('description') ?? [])
    .filter(({ text }) => text?.trim() === skill.description);
  const edits = [...descriptionEdits(skill, description), ...listed.map((field) => setValue(field, description))];
  return { changes: { edits } };
}

/** In the skill's own files. Empty where they have no place for one. */
export function descriptionEdits(skill: Skill, description: string): TextEdit[] {
  const field = skill.field('description');
  if (field) return (skill.description ? copiesOf(skill) : [field]).map((each) => setValue(each, description));
  const root = (skill.manifest ?? skill.instructions?.frontMatter)?.root;
  return root && isValues(root.value) ? [addEntry(root, 'description', description)] : [];
}
