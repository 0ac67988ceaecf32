import { t } from '@vscode/l10n';
import { meantWord, nearMiss } from '../base/names';
import type { Problem } from '../base/problem';
import { firstLineOf } from '../base/source';
import type { Field } from '../base/yaml/field';
import { ancestorsOf, basename, childOf, dirname, isInside } from '../protocol/paths';
import { CONFIG_FILE } from './config';
import type { Library } from './library';
import type { Skill } from './skill';

const CHOICE_KEYS = ['pin', 'candidate', 'percent'];
const HAS_VERSION = /(^|[\s:：@=])v?\d/;
/** A backup or a sample, such as `skillwright.yaml.bak`, does not fit. */
const SETTINGS_NAME = /^\.?([^.]+?)(rc|[-_.]config)?(\.(ya?ml|json|toml|txt))*$/;

/**
 * Why skillwright.yaml leaves it unknown which version of this skill is meant, if it does. `Library.current` then
 * gives the highest, and running that would turn a mistyped rollback into a release.
 */
export function doubtAboutVersion({ name }: Skill, library: Library): string | undefined {
  // Versions side by side may each have another file nearest.
  const configs = library.named(name).map(({ config }) => config);
  const pins = [...new Set(configs.flatMap(({ versions }) => versions.get(name)?.pinned ?? []))];
  const missing = pins.map((pin) => missingVersion(name, pin, library)).find(Boolean);
  if (missing || versionsOf(name, library).length < 2) return missing;
  if (configs.some(({ file }) => file?.isBroken) || pins.some((pin) => pin !== library.current(name)?.version))
    return t('{0} has an error, so the version of {1} to use is unknown.', CONFIG_FILE, name);
  return unreadPins(name, library)[0]?.message;
}

/** Entries and files that seem to pin one of a skill's versions, but that are not read as a pin. */
export function unreadPins(name: string, library: Library): Problem[] {
  if (versionsOf(name, library).length < 2) return [];
  const skill = library.current(name) as Skill;
  const { file } = skill.config;
  const entries = (file?.isBroken ? [] : (file?.documents ?? []))
    .flatMap((document) => document.descendants())
    .filter((field) => field.children().length === 0 && isUnreadPin(field, skill, library))
    .map(({ keyLocation }) => ({
      message: t(
        'The version of {0} to use is unknown, because an entry of {1} is not understood. Write "{0}: <version>", indented, under "versions:".',
        name,
        CONFIG_FILE,
      ),
      location: keyLocation,
    }));
  return [...entries, ...unreadFiles(skill)];
}

function isUnreadPin(field: Field, { name, config, libraryRoot, folder }: Skill, library: Library): boolean {
  const lineage = lineageOf(field);
  const path = lineage.slice(1).map(({ key }) => key);
  const [section, owner, key] = path;
  const isEntry = lineage[0] === config.file?.root && section === 'versions' && typeof owner === 'string';
  const isWellFormed = isEntry && (path.length === 2 || (path.length === 3 && CHOICE_KEYS.includes(String(key))));
  if (isEntry && owner === name) return !isWellFormed || !config.versions.has(name);
  if (isWellFormed && library.named(owner).length > 0) return false;
  if (section === 'ignore' ? typeof field.key === 'number' : section === 'limits' && typeof field.value === 'number')
    return false;

  const text = [...path.filter((each) => typeof each === 'string'), field.text ?? ''].join(' ');
  const words = text.split(/[\s:：@=/]+/);
  const isOurs = (word: string): boolean =>
    word === name || (library.named(word).length === 0 && (word === basename(folder) || !!nearMiss(word, [name])));
  if (words.some(isOurs)) return HAS_VERSION.test(text) || section === 'versions';
  // A file further up may serve other libraries, whose skills are unknown here.
  if (config.versions.has(name) || (isWellFormed && dirname(field.source.path) !== libraryRoot)) return false;
  const older = versionsOf(name, library).filter((version) => version !== library.current(name)?.version);
  return words.some((word) => older.includes(word)) && !words.some((word) => library.named(word).length > 0);
}

function unreadFiles({ name, folder, libraryRoot, workspaceRoot, files, config, location }: Skill): Problem[] {
  const isMisnamed = (file: string): boolean => {
    const stem = SETTINGS_NAME.exec(file.toLowerCase())?.[1] ?? '';
    return file !== CONFIG_FILE && meantWord(stem, ['skillwright']) !== undefined;
  };
  const problemWith = (path: string): Problem[] => {
    const file = basename(path);
    if (file === CONFIG_FILE && !files.kindOf(path)) {
      const message = t('The version of {0} to use is unknown, because {1} is a link to nothing.', name, file);
      return [{ message, location }];
    }
    const source = isMisnamed(file) && path !== config.file?.source.path && files.read(path);
    if (!source || !(source.ascii ?? source.text).includes(name)) return [];
    const message = t(
      'The version of {0} to use is unknown, because {1} names it but is not read. Move its settings to {2}.',
      name,
      file,
      CONFIG_FILE,
    );
    return [{ message, location: firstLineOf(source) }];
  };
  return [...ancestorsOf(folder)]
    .filter((each) => isInside(each, libraryRoot) || isInside(each, workspaceRoot))
    .flatMap((each) => files.list(each).flatMap((entry) => problemWith(childOf(each, entry.name))));
}

function lineageOf(field: Field): Field[] {
  return [...(field.parent ? lineageOf(field.parent) : []), field];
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
