import { t } from '@vscode/l10n';
import { basename } from '../protocol/paths';
import { firstLineOf, unreadableSource } from '../text/source';
import type { FileSystem } from '../workspace/file-system';
import type { Field } from '../yaml/field';
import { parseYaml, type YamlFile } from '../yaml/parse';
import { INSTRUCTIONS_FILE, isInstructionsFileName, MANIFEST_FILES } from './file-names';
import { readInstructions, type Instructions } from './instructions';
import { findManifest } from './manifest';
import { metadataField } from './metadata';
import type { Skill, SkillSite } from './skill';

const DEFAULT_TIMEOUT_SECONDS = 30;

/** Undefined where the folder's files only share their names with a skill's. */
export function readSkill(site: SkillSite): Skill | undefined {
  const instructions = findInstructions(site);
  const manifest = findManifest(site, instructions !== undefined) ?? (instructions && lostManifest(site));
  const mainFile = manifest?.source ?? instructions?.source;
  if (!mainFile) return undefined;

  const frontMatter = instructions?.frontMatter;
  const field = (key: string): Field | undefined =>
    manifest?.root?.get(key) ?? frontMatter?.root?.get(key) ?? metadataField(frontMatter?.root, key);
  const timeout = field('timeout')?.value;
  // Far faster than spreading `site` into a literal of this size.
  return Object.assign({}, site, {
    manifest,
    instructions,
    field,
    texts: (key: string) =>
      field(key)
        ?.scalars()
        .map((scalar) => scalar.text ?? '') ?? [],
    name: field('name')?.text?.trim() || basename(site.folder),
    description: field('description')?.text?.trim() ?? '',
    version: field('version')?.text,
    enabled: !/^(false|no|off)$/i.test(field('enabled')?.text ?? ''),
    timeoutSeconds: typeof timeout === 'number' && timeout > 0 ? timeout : DEFAULT_TIMEOUT_SECONDS,
    isBroken: Boolean(manifest?.isBroken || frontMatter?.isBroken || (!manifest && instructions?.source.fault)),
    location: field('name')?.location ?? firstLineOf(mainFile),
  });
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
function lostManifest({ folder, entries, files }: SkillSite): YamlFile | undefined {
  const lost = entries.find(({ name }) => MANIFEST_FILES.includes(name) && !files.kindOf(`${folder}/${name}`));
  return lost && parseYaml(unreadableSource(`${folder}/${lost.name}`, whyUnread(folder, files)));
}

function whyUnread(folder: string, files: FileSystem): string {
  return files.isLocked(folder)
    ? t('The folder {0} cannot be read. Check its permissions.', basename(folder))
    : t('This file is a link to nothing. Restore its target.');
}
