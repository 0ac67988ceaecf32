import type { Field } from '../../base/yaml/field';
import { HOST_FOLDERS, HOST_NAMES, type Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';

const ALL_HOSTS = Object.keys(HOST_NAMES) as Host[];

/** The hosts that the author has chosen, in skillwright.yaml, by the folder or by a plugin's kind. Empty where there is no choice. */
export function namedHosts({ config, hostFolder, plugin }: Skill): readonly Host[] {
  if (config.hosts.length > 0) return config.hosts;
  const ofFolder = HOST_FOLDERS[hostFolder ?? ''] ?? [];
  // Somebody else's plugin could name one host to hide what another would do.
  return plugin && !config.isUntrusted ? [...new Set([...ofFolder, ...plugin.hosts])] : ofFolder;
}

/** The hosts that should load the skill. None, where it is written for a manifest loader alone. */
export function targetHosts(skill: Skill): readonly Host[] {
  const named = namedHosts(skill);
  if (named.length > 0) return named;
  return skill.instructions?.frontMatter || skill.hostFolder || !skill.manifest ? ALL_HOSTS : [];
}

/** A field as hosts see it: they read no manifest. */
export function hostField(skill: Skill, key: string): Field | undefined {
  return skill.instructions?.frontMatter?.root?.get(key);
}

export function listHosts(hosts: readonly Host[]): string {
  return hosts.map((host) => HOST_NAMES[host]).join(', ');
}
