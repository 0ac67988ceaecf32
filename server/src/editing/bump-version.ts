import { t } from '@vscode/l10n';
import { insert, type Proposal, type TextEdit } from '../base/changes';
import { lineAt, lineEndingOf } from '../base/source';
import { isValues } from '../base/values';
import { addEntry, setValue } from '../base/yaml/edit';
import { columnAt } from '../base/yaml/entry-lines';
import type { Library } from '../library/library';
import type { Skill } from '../library/skill';
import { isLower, parseVersion } from '../library/versions';
import { registryEntriesOf } from './skill-files';
import { brokenAmong, refusalFor, unreadableDefinitions } from './unreadable';

/** Raises the version in every place that states it. A skill that has none gets one. */
export function bumpVersion(skill: Skill, library: Library, to: string): Proposal {
  const unreadable =
    refusalFor(unreadableDefinitions(skill), ['version'], library.root, skill.files) ??
    refusalFor(brokenAmong([library.registry()]), [skill.name], library.root, skill.files);
  if (unreadable) return unreadable;

  const frontMatter = skill.instructions?.frontMatter?.root;
  const stated = [skill.manifest?.root, frontMatter, frontMatter?.get('metadata')].flatMap(
    (map) => map?.get('version') ?? [],
  );
  const current = skill.version;
  const next = parseVersion(to)?.version;
  if (!next) return { refusal: t('Give {0} a semantic version first, such as 1.0.0.', skill.name) };
  if (isLower(next, current))
    return { refusal: t('{0} is lower than {1}. A version can only be raised.', next, current ?? '') };

  const added = stated.length > 0 ? [] : versionEntry(skill, next);
  if (stated.length + added.length === 0) return { refusal: t('Write the version of {0} by hand.', skill.name) };
  const listed = registryEntriesOf(skill, library).flatMap((entry) => entry.get('version') ?? []);
  return { changes: { edits: [...added, ...[...stated, ...listed].map((field) => setValue(field, next))] } };
}

/** In front matter it goes under `metadata`, since strict hosts refuse a key of the author's own anywhere else. */
function versionEntry({ manifest, instructions, isBroken, registration }: Skill, version: string): TextEdit[] {
  const root = manifest ? manifest.root : instructions?.frontMatter?.root;
  // A decorator may take no version.
  if (isBroken || registration || !root || !isValues(root.value)) return [];
  if (manifest) return [addEntry(root, 'version', version)];
  const metadata = root.get('metadata');
  if (!metadata) return [addEntry(root, 'metadata', { version })];
  if (isValues(metadata.value)) return [addEntry(metadata, 'version', version)];
  const { path, text } = metadata.source;
  const { start } = metadata.keyLocation;
  const isBlank = metadata.location.start === start;
  const line = `${lineEndingOf(text)}${' '.repeat(columnAt(text, start) + 2)}version: ${version}`;
  return isBlank ? [insert(path, lineAt(text, start).end, line)] : [];
}
