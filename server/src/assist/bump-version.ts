import { t } from '@vscode/l10n';
import { dirname, resolve } from 'pathe';
import increment from 'semver/functions/inc';
import type { Library } from '../library/library';
import type { Release } from '../protocol/authoring';
import type { Skill } from '../skill/skill';
import type { TextEdit } from '../text/changes';
import { addEntry, setValue } from '../yaml/edit';
import type { Field } from '../yaml/field';
import type { Proposal } from './proposal';

/** Raises the version in every place that states it. */
export function bumpVersion(skill: Skill, library: Library, release: Release): Proposal {
  const frontMatter = skill.instructions?.frontMatter?.root;
  const stated = [skill.manifest?.root, frontMatter, frontMatter?.get('metadata')].flatMap(
    (map) => map?.get('version') ?? [],
  );
  const current = stated[0]?.text;
  if (current === undefined && skill.manifest?.root && !skill.isBroken)
    return { changes: { edits: [addEntry(skill.manifest.root, 'version', '0.1.0')] } };
  const next = increment(current ?? '', release);
  if (!next) return { refusal: t('Give {0} a semantic version first, such as 1.0.0.', skill.name) };

  const listed = registryEntriesOf(skill, library).flatMap((entry) => entry.get('version') ?? []);
  const edits: TextEdit[] = [...stated, ...listed].map((field) => setValue(field, next));
  return { changes: { edits } };
}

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
