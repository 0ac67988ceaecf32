import { t } from '@vscode/l10n';
import { CONFIG_FILE } from '../config/config';
import type { Skill } from '../skill/skill';
import type { Library } from './library';

/**
 * Why skillwright.yaml leaves it unknown which version of this skill is meant, if it does. `Library.current` then
 * gives the highest, and running that would turn a mistyped rollback into a release.
 */
export function doubtAboutVersion({ name, config }: Skill, library: Library): string | undefined {
  const pinned = config.versions.get(name)?.pinned;
  if (pinned !== undefined) return missingVersion(name, pinned, library);
  const isUnreadable = config.file?.isBroken || config.file?.root?.get('versions')?.get(name);
  return isUnreadable && versionsOf(name, library).length > 1
    ? t('{0} has an error, so the version of {1} to use is unknown.', CONFIG_FILE, name)
    : undefined;
}

export function missingVersion(name: string, version: string, library: Library): string | undefined {
  const versions = versionsOf(name, library);
  if (versions.includes(version)) return undefined;
  return versions.length > 0
    ? t('{0} asks for {1} {2}, but its versions are: {3}.', CONFIG_FILE, name, version, versions.join(', '))
    : t('{0} asks for {1} {2}, but that skill has no version. Give it one.', CONFIG_FILE, name, version);
}

function versionsOf(name: string, library: Library): string[] {
  return [...new Set(library.named(name).flatMap(({ version }) => version ?? []))];
}
