import manifestSchema from '../../../schemas/manifest.schema.json';
import { memoize } from '../base/memoize';
import { meantWord } from '../base/names';
import { isValues, type Values } from '../base/values';
import { parseYaml, type YamlFile } from '../base/yaml/parse';
import { basename, dirname } from '../protocol/paths';
import { entryOf } from './entry';
import type { Skill, SkillSite } from './skill';

export const MANIFEST_FILES = ['manifest.yaml', 'manifest.yml', 'skill.yaml', 'skill.yml'];
export const MANIFEST_KEYS = Object.keys(manifestSchema.properties);

const SKILL_ONLY_KEYS = MANIFEST_KEYS.filter((key) => !['name', 'description', 'version'].includes(key));

/** Top-level keys that, all together, mark another tool's file. */
const OTHER_TOOLS: Record<string, string[][]> = {
  Kubernetes: [['apiVersion', 'kind']],
  Slack: [['display_information'], ['oauth_config'], ['_metadata', 'settings']],
  Dify: [
    ['plugins', 'meta'],
    ['plugins', 'resource'],
    ['label', 'resource'],
    ['identity', 'extra'],
  ],
  'Cloud Foundry': [['applications'], ['buildpack'], ['buildpacks'], ['memory', 'instances']],
  Alexa: [['manifest'], ['skillManifest'], ['publishingInformation'], ['interactionModel']],
  BOSH: [['instance_groups'], ['stemcells']],
  OpenAPI: [['openapi'], ['swagger']],
  Airbyte: [['streams', 'check']],
  Snowflake: [['manifest_version', 'artifacts']],
  Forge: [['modules', 'app']],
  OpenWhisk: [['packages', 'project']],
  Flatpak: [['sdk', 'modules']],
  CloudFormation: [['AWSTemplateFormatVersion']],
};

export function findManifest(
  { folder, entries, files }: Pick<SkillSite, 'folder' | 'entries' | 'files'>,
  hasInstructions: boolean,
): YamlFile | undefined {
  const isInSkillsPlace = hasInstructions || basename(dirname(folder)) === 'skills';
  for (const name of MANIFEST_FILES) {
    const source = entries.some((entry) => entry.name === name) ? files.read(`${folder}/${name}`) : undefined;
    if (!source) continue;
    const manifest = parseYaml(source);
    const keys = topLevelKeys(manifest);
    if (!isOtherTools(keys) && (isInSkillsPlace || describesSkill(keys, manifest.root?.value))) return manifest;
  }
  return undefined;
}

/** A file that does not parse, such as a Helm template, still shows its keys. */
function topLevelKeys({ documents, isBroken, source }: YamlFile): Set<string> {
  if (isBroken) return new Set(source.text.match(/^[\w-]+(?=[:：])/gm));
  return new Set(documents.flatMap(({ value }) => (isValues(value) ? Object.keys(value) : [])));
}

function isOtherTools(keys: Set<string>): boolean {
  return Object.values(OTHER_TOOLS).some((marks) => marks.some((mark) => mark.every((key) => keys.has(key))));
}

function describesSkill(keys: Set<string>, value: unknown): boolean {
  // Package manifests have `dependencies` too, but as a map of versions.
  const isSkillKey = (key: string): boolean =>
    key !== 'dependencies' || !isValues((value as Values | undefined)?.[key]);
  return keys.has('name') && keys.has('description') && SKILL_ONLY_KEYS.some((key) => keys.has(key) && isSkillKey(key));
}

/** Whether a decorator gives this field a value that is known only when the code runs. */
export function isUnread({ registration }: Skill, key: string): boolean {
  return registration?.unread.some((each) => each.key === key) ?? false;
}

/** A Markdown or text entry is no code: some loaders name the prompt there. */
export function hasCode(skill: Skill): boolean {
  const entry = entryOf(skill);
  return entry !== undefined && !/\.(?:md|txt)$/i.test(entry.path);
}

/** A manifest with parameters or code. Any other only describes its skill, so our conventions do not apply to it. */
export const hasCallableManifest = memoize(
  (skill: Skill): boolean => skill.manifest !== undefined && isCallable(skill),
);

/** It has parameters or code. Any other skill is only read. */
export function isCallable(skill: Skill): boolean {
  return (skill.field('parameters')?.children().length ?? 0) > 0 || hasCode(skill);
}

/** A manifest for another loader, where a key that we share may mean something else: it has more keys of its own. */
export const hasForeignManifest = memoize((skill: Skill): boolean => {
  if (hasCode(skill)) return false;
  const keys = (skill.manifest?.root?.children() ?? []).map(({ key }) => String(key));
  const meant = keys.map((key) => meantWord(key, MANIFEST_KEYS));
  return meant.filter((key) => !key).length > meant.filter((key) => key && SKILL_ONLY_KEYS.includes(key)).length;
});
