import { t } from '@vscode/l10n';
import { memoize } from '../base/memoize';
import { firstLineOf, unreadableSource, type Location } from '../base/source';
import type { Field } from '../base/yaml/field';
import { parseYaml, type YamlFile } from '../base/yaml/parse';
import { basename } from '../protocol/paths';
import type { SharedPlaces } from './cases/places';
import type { Config } from './config';
import type { Placement } from './discovery';
import type { Entry, FileSystem } from './files/file-system';
import type { Registration } from './functions/registration';
import { readInstructions, type Instructions } from './instructions';
import { findManifest, MANIFEST_FILES } from './manifest';
import { metadataField } from './metadata';

export interface SkillSite extends Placement {
  /** Identifies the skill, since names collide. A registered function gets a made-up folder, which is not on disk. */
  folder: string;
  /** Where its entry and its examples are found: its folder, or the one that holds a registered function's file. */
  home: string;
  registration?: Registration;
  /** What the folder holds. */
  entries: Entry[];
  workspaceRoot: string;
  config: Config;
  files: FileSystem;
  sharedPlaces: SharedPlaces;
}

/**
 * One skill, whatever its layout. It is immutable, so what is derived from it can be memoized: see `parametersOf`,
 * `examplesOf`, `entryOf`, `dependenciesOf` and `sideEffectsOf`.
 */
export interface Skill extends SkillSite {
  manifest?: YamlFile;
  instructions?: Instructions;
  /** A top-level field: the manifest's, else the front matter's. */
  field(key: string): Field | undefined;
  /** The scalars of a field that is text or a list. */
  texts(key: string): string[];
  /** The folder's name where none is declared. */
  name: string;
  /** Empty where there is none. */
  description: string;
  version?: string;
  enabled: boolean;
  timeoutSeconds: number;
  /** A defining file cannot be read, so a field that seems absent may not be. */
  isBroken: boolean;
  /** Where a finding about the whole skill sits: its name, else the first line of its main file. */
  location: Location;
}

export const INSTRUCTIONS_FILE = 'SKILL.md';
export const EXAMPLES_FOLDER = 'examples';
/** The Agent Skills specification's limit for a skill's name, which is also its folder's. */
export const LONGEST_NAME = 64;

/** In any letter case, so that the wrong case can be reported. */
export function isInstructionsFileName(name: string): boolean {
  return name.length === INSTRUCTIONS_FILE.length && name.toLowerCase() === 'skill.md';
}

export function isSkillFileName(name: string): boolean {
  return isInstructionsFileName(name) || MANIFEST_FILES.includes(name);
}

export function holdsSkillFile(entries: readonly Entry[]): boolean {
  return entries.some(({ name }) => isSkillFileName(name));
}

const DEFAULT_TIMEOUT_SECONDS = 30;

/** Undefined where the folder's files only share their names with a skill's. */
export function readSkill(site: SkillSite): Skill | undefined {
  const instructions = findInstructions(site);
  const manifest =
    site.registration?.manifest ??
    findManifest(site, instructions !== undefined) ??
    (instructions && danglingManifest(site));
  const mainFile = manifest?.source ?? instructions?.source;
  if (!mainFile) return undefined;

  const frontMatter = instructions?.frontMatter;
  const field = (key: string): Field | undefined =>
    manifest?.root?.get(key) ?? frontMatter?.root?.get(key) ?? metadataField(frontMatter?.root, key);
  const timeout = field('timeout')?.value;
  return {
    // Were the spread first, V8 would give each skill a hidden class of its own, which slows every rule.
    registration: undefined,
    ...site,
    manifest,
    instructions,
    field,
    texts: (key) => field(key)?.texts() ?? [],
    name: field('name')?.text?.trim() || basename(site.folder),
    description: field('description')?.text?.trim() ?? '',
    version: field('version')?.text,
    enabled: !/^(false|no|off)$/i.test(field('enabled')?.text ?? ''),
    timeoutSeconds: typeof timeout === 'number' && timeout > 0 ? timeout : DEFAULT_TIMEOUT_SECONDS,
    isBroken: Boolean(manifest?.isBroken || frontMatter?.isBroken || (!manifest && instructions?.source.fault)),
    location: field('name')?.location ?? firstLineOf(mainFile),
  };
}

function findInstructions({ folder, entries, files, collection, libraryRoot }: SkillSite): Instructions | undefined {
  const names = entries.map((entry) => entry.name).filter(isInstructionsFileName);
  const name = names.includes(INSTRUCTIONS_FILE) ? INSTRUCTIONS_FILE : names[0];
  if (name === undefined) return undefined;
  const path = `${folder}/${name}`;
  const source =
    files.read(path) ?? (files.kindOf(path) ? undefined : unreadableSource(path, whyUnread(folder, files)));
  const instructions = source && readInstructions(source);
  if (name === INSTRUCTIONS_FILE) return instructions;
  // A `skill.md` elsewhere is usually a page about skills.
  const isInSkillsFolder = collection !== libraryRoot && folder === `${collection}/${basename(folder)}`;
  const hasManifest = entries.some((entry) => MANIFEST_FILES.includes(entry.name));
  return isInSkillsFolder || hasManifest || instructions?.frontMatter?.root?.get('name') ? instructions : undefined;
}

/** A manifest that is listed but leads nowhere. Passing over it would run the skill without what it declares. */
function danglingManifest({ folder, entries, files }: SkillSite): YamlFile | undefined {
  const lost = entries.find(({ name }) => MANIFEST_FILES.includes(name) && !files.kindOf(`${folder}/${name}`));
  return lost && parseYaml(unreadableSource(`${folder}/${lost.name}`, whyUnread(folder, files)));
}

function whyUnread(folder: string, files: FileSystem): string {
  return files.isLocked(folder)
    ? t('The folder {0} cannot be read. Check its permissions.', basename(folder))
    : t('This file is a link to nothing. Restore its target.');
}

export interface Keyword {
  skill: Skill;
  word: string;
  field: Field;
}

/** Each of `trigger_keywords` once, whether they are a list or one text with commas. */
export const keywordsOf = memoize((skill: Skill): Keyword[] => {
  const keywords = (skill.field('trigger_keywords')?.scalars() ?? []).flatMap((field) =>
    (field.text ?? '').split(/[,，、;；\n]/).map((word) => ({ skill, word: word.trim(), field })),
  );
  return [...new Map(keywords.filter(({ word }) => word).map((use) => [use.word.toLowerCase(), use])).values()];
});
