import { t } from '@vscode/l10n';
import configSchema from '../../../../schemas/config.schema.json';
import securitySchema from '../../../../schemas/security.schema.json';
import { isInside } from '../../protocol/paths';
import { RULES } from '../../rules/rules';
import type { Workspace } from '../../workspace/workspace';
import { refined, type Choice, type Guide } from '../guide';
import { ownGuide, skillChoices } from './choices';

export function configGuide(workspace: Workspace, folder: string): Guide {
  const skills = workspace.skills.filter((skill) => isInside(skill.folder, folder));
  const versionsOf = (name: string | number): Choice[] =>
    skills.flatMap((skill) => (skill.name === name && skill.version ? [{ value: skill.version }] : []));
  return refined(ownGuide(configSchema), {
    rules: (own) => ({
      keys: () => RULES.map(({ name }) => name),
      child(name, parent) {
        const rule = RULES.find((each) => each.name === name);
        return { ...own.child?.(name, parent), about: rule && t(rule.summary), detail: rule?.severity };
      },
    }),
    versions: (own) => ({
      keys: () => [...new Set(skills.map(({ name }) => name))],
      child(name, parent) {
        const version = (): Guide => ({ values: () => versionsOf(name) });
        return refined({ ...own.child?.(name, parent), ...version() }, { pin: version, candidate: version });
      },
    }),
    callbacks: () => ({ child: () => ({ values: () => skillChoices(skills) }) }),
  });
}

export function securityGuide(): Guide {
  return ownGuide(securitySchema);
}
