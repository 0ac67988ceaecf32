import type { Field } from '../../base/yaml/field';
import { HOST_FOLDERS, HOST_NAMES, type Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';

const ALL_HOSTS = Object.keys(HOST_NAMES) as Host[];

/** The hosts that the author has chosen, in skillwright.yaml or by the folder. Empty where there is no choice. */
export function namedHosts({ config, hostFolder }: Skill): readonly Host[] {
  return config.hosts.length > 0 ? config.hosts : (HOST_FOLDERS[hostFolder ?? ''] ?? []);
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
