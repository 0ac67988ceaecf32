import { memoize, memoizeByText } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import { repositoryAround } from '../../library/discovery';
import { HOST_FOLDERS, HOST_NAMES, isSpokenOfIn, type Host } from '../../library/hosts';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { ancestorsOf, childOf, dirname, isInside, isInsideAny } from '../../protocol/paths';

const ALL_HOSTS = Object.keys(HOST_NAMES) as Host[];

/** The hosts that the author has chosen, in skillwright.yaml, by the folder or by a plugin's kind. Empty where there is no choice. */
export function namedHosts(skill: Skill): readonly Host[] {
  const { config, hostFolder, plugin } = skill;
  if (config.hosts.length > 0) return config.hosts;
  const ofFolder = HOST_FOLDERS[hostFolder ?? ''] ?? [];
  // Somebody else's plugin could name one host to hide what another would do.
  if (!plugin || config.isUntrusted || !isLoadedFromPlugin(skill)) return ofFolder;
  return [...new Set([...ofFolder, ...plugin.hosts])];
}

/** Whether it lies where its plugin keeps skills, and not merely somewhere in the plugin's folder. */
export function isLoadedFromPlugin({ folder, plugin }: Skill): boolean {
  if (!plugin) return false;
  return folder === plugin.root || isInside(folder, `${plugin.root}/skills`) || isInsideAny(folder, plugin.listed);
}

/** The hosts that should load the skill. None, where it is written for a manifest loader alone or is only a page. */
export function targetHosts(skill: Skill): readonly Host[] {
  if (skill.registration || isOnlyPage(skill)) return [];
  const named = namedHosts(skill);
  if (named.length > 0) return named;
  return skill.instructions?.frontMatter || skill.hostFolder || !skill.manifest ? ALL_HOSTS : [];
}

const SIGN_OF_ANOTHER_AGENT =
  /~\/\.(?!agents\/|config\/)[\w-]+\/(?:agent\/)?skills\b|~\/\.hermes\b|\bhermes[ -](?:agent|skills)|\bantigravity\b/i;
/** The installer that copies each skill's folder by itself. */
export const SKILLS_ADD = /\bskills(?:@\w+)? add\b/;
/** The specification, and that installer, which serves every host unless it is told one. */
const FOR_ANY_HOST = new RegExp(String.raw`agentskills\.io|${SKILLS_ADD.source}(?!.* (?:-a|--agent)\b)`, 'i');

/** A long README lies above many skills, and each asks. */
const signsIn = memoizeByText(
  (readme) => ({
    hosts: ALL_HOSTS.filter((host) => isSpokenOfIn(readme, host)),
    isForAnyHost: FOR_ANY_HOST.test(readme),
    isForAnotherAgent: SIGN_OF_ANOTHER_AGENT.test(readme),
    speaksOfUpload: /claude\.ai/i.test(readme),
    copiesFolders: SKILLS_ADD.test(readme) || /\bcp -|\bCopy-Item\b/.test(readme),
  }),
  4,
);

/** The text of the README at the top of the skill's repository, which says how it is installed. Somebody else's is not believed. */
export function readmeOf({ folder, libraryRoot, files, config }: Skill): string {
  if (config.isUntrusted) return '';
  return files.read(childOf(repositoryAround(folder, files) ?? libraryRoot, 'README.md'))?.text ?? '';
}

/** Whether users may get the skill, or its plugin, without the rest of the repository. With no README, they may. */
export function mayBeInstalledAlone(skill: Skill): boolean {
  if (skill.plugin || skill.config.hosts.length > 0) return true;
  const readme = readmeOf(skill);
  return readme === '' || signsIn(readme).copiesFolders;
}

/** Whether users may upload the skill to claude.ai. With no README, they may. */
export function mayBeUploaded(skill: Skill): boolean {
  const readme = readmeOf(skill);
  return readme === '' || signsIn(readme).speaksOfUpload;
}

/** Hermes Agent lists its own skills in its folder of skills. Undefined if the skill lies in no such folder. */
export function skillsBundledWithHermes({ folder, collection, files }: Skill): string[] | undefined {
  const listIn = (each: string): SourceFile | undefined => files.read(childOf(each, '.bundled_manifest'));
  const top = repositoryAround(folder, files) ?? collection;
  const list = listIn(collection) ?? (top === collection ? undefined : listIn(top));
  return list && (list.text.match(/^[^:\s]+/gm) ?? []);
}

/** As in `codex-skills/` or `platforms/cursor/`, inside a repository. Skills under `github` are about that site. */
function hostsOfCopy({ folder, files }: Skill): readonly Host[] {
  const below = dirname(folder).slice((repositoryAround(folder, files) ?? folder).length);
  const name = /(?<=\/)(?!github)\w+(?=(?:-code)?-skills(?:\/|$)|\/skills$)/.exec(below)?.[0];
  return HOST_FOLDERS[`.${name}`] ?? [];
}

/**
 * The hosts that a skill seems to be for: by where it lies and by the README, else by the folder that it expects to be
 * in or by its `metadata`. With no sign, all; for an agent that we do not know, none. These signs are too weak to make an error.
 */
export const likelyHosts = memoize((skill: Skill): readonly Host[] => {
  const { config, instructions } = skill;
  if (config.isUntrusted) return ALL_HOSTS;
  if (skillsBundledWithHermes(skill)) return [];
  const readme = signsIn(readmeOf(skill));
  if (readme.isForAnyHost) return ALL_HOSTS;
  const aroundIt = [...hostsOfCopy(skill), ...readme.hosts];
  if (aroundIt.length > 0) return aroundIt;
  const inPage = Object.entries(HOST_FOLDERS).flatMap(([name, hosts]) =>
    instructions?.body.includes(`~/${name}/skills/`) ? hosts : [],
  );
  if (inPage.length > 0) return inPage;
  if (isKeptForClaudeCode(skill)) return ['claude-code'];
  const metadata = hostField(skill, 'metadata');
  if (metadata?.get('openclaw')) return ['openclaw'];
  return metadata?.get('hermes') || readme.isForAnotherAgent ? [] : ALL_HOSTS;
});

/** Its repository has nothing for readers, and instructions for that one agent, as a copy of `~/.claude` does. */
function isKeptForClaudeCode({ folder, files }: Skill): boolean {
  const top = repositoryAround(folder, files);
  const has = (name: string): boolean => top !== undefined && files.kindOf(childOf(top, name)) !== undefined;
  return has('CLAUDE.md') && !has('README.md') && !has('AGENTS.md');
}

export function isLikelyFor(host: Host, skill: Skill): boolean {
  return (namedHosts(skill).length > 0 ? targetHosts(skill) : likelyHosts(skill)).includes(host);
}

/** A SKILL.md inside another skill is a page of that skill, which hosts need not find by themselves. */
export function isInsideAnotherSkill({ folder, collection, files }: Skill): boolean {
  return [...ancestorsOf(folder)].some(
    (above) => above.length > collection.length && files.kindOf(`${above}/${INSTRUCTIONS_FILE}`),
  );
}

/** Claude Code looks for no skill inside another, unless a plugin lists it. The model reads it as any other file. */
export const isOnlyPage = memoize((skill: Skill): boolean => {
  const { config, folder, plugin } = skill;
  if (config.isUntrusted || config.hosts.length > 0 || namedHosts(skill).join() !== 'claude-code') return false;
  return ![folder, dirname(folder)].some((each) => plugin?.listed.has(each)) && isInsideAnotherSkill(skill);
});

/** A field as hosts see it: they read no manifest. */
export function hostField(skill: Skill, key: string): Field | undefined {
  return skill.instructions?.frontMatter?.root?.get(key);
}

export function listHosts(hosts: readonly Host[]): string {
  return hosts.map((host) => HOST_NAMES[host]).join(', ');
}
