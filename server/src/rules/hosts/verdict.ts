import { t } from '@vscode/l10n';
import type { Problem, Severity } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import { HOST_FOLDERS, HOST_NAMES, type Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';
import { VALIDATORS, type Reaction, type Reactions } from './reactions';

const ALL_HOSTS = Object.keys(HOST_NAMES) as Host[];
const FATAL: readonly Reaction[] = ['refuses', 'skips', 'fails', 'keepsOne'];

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

/**
 * A fault as the skill's target hosts take it: graded, and with what each will do. Nothing, if all tolerate it.
 * Only a host that the author named makes an error, and the validators alone make only advice.
 */
export function judge(skill: Skill, fault: Reactions, problem: Problem): Problem[] {
  const targets = targetHosts(skill);
  const outcomes = (Object.entries(fault) as [Reaction, readonly Host[]][])
    .map(([reaction, hosts]) => ({ reaction, hosts: hosts.filter((host) => targets.includes(host)) }))
    .filter(({ hosts }) => hosts.length > 0);
  if (outcomes.length === 0) return [];

  let severity: Severity = 'warning';
  if (namedHosts(skill).length > 0) {
    if (outcomes.some(({ reaction }) => FATAL.includes(reaction))) severity = 'error';
  } else if (outcomes.every(({ hosts }) => hosts.every((host) => VALIDATORS.includes(host)))) severity = 'info';
  const sentences = outcomes.map(({ reaction, hosts }) => describe(reaction, listHosts(hosts)));
  return [{ ...problem, severity, message: [problem.message, ...sentences].join(' ') }];
}

/** For what is common and harmless unless the author aims at a host that minds. */
export function judgeIfNamed(skill: Skill, fault: Reactions, problem: Problem): Problem[] {
  return namedHosts(skill).length > 0 ? judge(skill, fault, problem) : [];
}

export function listHosts(hosts: readonly Host[]): string {
  return hosts.map((host) => HOST_NAMES[host]).join(', ');
}

function describe(reaction: Reaction, hosts: string): string {
  switch (reaction) {
    case 'refuses':
      return t('{0} will refuse the skill.', hosts);
    case 'skips':
      return t('{0} will skip the skill without a message.', hosts);
    case 'fails':
      return t('{0} will fail when the skill is invoked.', hosts);
    case 'probablySkips':
      return t('{0} will probably not load the skill.', hosts);
    case 'losesFields':
      return t('{0} will not know when to choose the skill.', hosts);
    case 'keepsOne':
      return t('{0} will keep only one of them.', hosts);
    case 'usesFolder':
      return t("{0} will use the folder's name instead.", hosts);
    case 'alters':
      return t('{0} will not show the model the text as written.', hosts);
    case 'ignoresField':
      return t('{0} will not use this field.', hosts);
  }
}
