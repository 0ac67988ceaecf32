import { t } from '@vscode/l10n';
import type { Library } from '../../library/library';
import { relative } from '../../protocol/paths';
import type { Skill } from '../../skill/skill';
import { codeFilesOf } from '../files';
import { literal, schemaGuide, type Choice, type Guide } from '../guide';

/** A guide to one of Skillwright's own schemas, whose descriptions are Markdown. */
export function ownGuide(schema: unknown): Guide {
  return schemaGuide(schema, (description) => t(description));
}

export function skillChoices(skills: readonly Skill[]): Choice[] {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return Array.from(byName, ([value, { description }]) => ({ value, about: literal(description) }));
}

export function otherSkills(skill: Skill, library: Library): Choice[] {
  return skillChoices(library.skills.filter(({ name }) => name !== skill.name));
}

export function entryChoices(skill: Skill): Choice[] {
  return codeFilesOf(skill).map((path) => ({ value: relative(skill.folder, path) }));
}
