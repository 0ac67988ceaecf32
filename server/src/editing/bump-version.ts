import { t } from '@vscode/l10n';
import type { Proposal, TextEdit } from '../base/changes';
import { addEntry, setValue } from '../base/yaml/edit';
import { semver, type Library } from '../library/library';
import type { Skill } from '../library/skill';
import type { Release } from '../protocol/authoring';
import { registryEntriesOf } from './skill-files';
import { brokenAmong, refusalFor, unreadableDefinitions } from './unreadable';

/** Raises the version in every place that states it. */
export function bumpVersion(skill: Skill, library: Library, release: Release): Proposal {
  const unreadable =
    refusalFor(unreadableDefinitions(skill), ['version'], library.root, skill.files) ??
    refusalFor(brokenAmong([library.registry()]), [skill.name], library.root, skill.files);
  if (unreadable) return unreadable;

  const frontMatter = skill.instructions?.frontMatter?.root;
  const stated = [skill.manifest?.root, frontMatter, frontMatter?.get('metadata')].flatMap(
    (map) => map?.get('version') ?? [],
  );
  const current = stated[0]?.text;
  if (current === undefined && skill.manifest?.root && !skill.isBroken)
    return { changes: { edits: [addEntry(skill.manifest.root, 'version', '1.0.0')] } };
  const next = semver().inc(current ?? '', release);
  if (!next) return { refusal: t('Give {0} a semantic version first, such as 1.0.0.', skill.name) };

  const listed = registryEntriesOf(skill, library).flatMap((entry) => entry.get('version') ?? []);
  const edits: TextEdit[] = [...stated, ...listed].map((field) => setValue(field, next));
  return { changes: { edits } };
}
