import { t } from '@vscode/l10n';
import { isCollection } from 'yaml';
import type { Problem } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import type { Skill } from '../../library/skill';
import { skillPage, type Rule } from '../rule';
import { CODEX_SETTINGS_FILE, codexSettingsOf } from './codex-settings';
import { frontMatterFields, isKnownToVsCode, KEY_SCHEMAS, misspeltFields } from './front-matter-keys';
import { FAULTS, gradeIfNamed } from './reactions';
import { listHosts, namedHosts } from './targets';

const forUpload = { 'skillwright.yaml': 'hosts: [claude-upload]\n' };

export const unsupportedField: Rule = {
  name: 'unsupported-field',
  severity: 'error',
  summary: 'A host that you named does not accept a front matter field.',
  reason: `skills-ref and the Claude upload accept only the six fields of the Agent Skills specification; keep your own under
\`metadata\`. Skillwright reads \`side_effects\`, \`depends_on\`, \`timeout\` and its other run settings there too, also as
text, but hosts read their own fields only at the top. skills-ref also refuses lists and maps in brackets. Codex takes no notice of \`disable-model-invocation\`.
Other hosts load all of these, so the rule speaks only where [hosts](../hosts.md) are named.`,
  bad: { ...forUpload, ...skillPage({ fields: 'author: Ada' }) },
  good: { ...forUpload, ...skillPage({ fields: 'metadata:\n  author: Ada' }) },
  checkSkill: (skill) =>
    namedHosts(skill).length === 0
      ? []
      : frontMatterFields(skill).flatMap((field) => [
          ...keyProblems(skill, field),
          ...invocationProblems(skill, field),
        ]),
};

function keyProblems(skill: Skill, field: Field): Problem[] {
  const key = String(field.key);
  if (key === 'name' || key === 'description' || misspeltFields(skill).some((slip) => slip.field === field)) return [];
  const readers = KEY_SCHEMAS.get(key)?.['x-hosts'] ?? [];
  if (!readers.includes('agent-skills')) {
    return gradeIfNamed(skill, FAULTS.unknownKey, {
      message:
        readers.length > 0
          ? t(
              '{0} is not a field of the Agent Skills specification. Removing it, or moving it under metadata, changes how the skill runs in {1}.',
              key,
              listHosts(readers),
            )
          : t('{0} is not a field of the Agent Skills specification. Move it under metadata, or remove it.', key),
      location: field.keyLocation,
      repeatsVsCode: !isKnownToVsCode(key),
    });
  }
  const flow = [field, ...field.children()].find(({ node }) => isCollection(node) && node.flow);
  const message = t('This value is written in brackets. Write one item a line.');
  return flow ? gradeIfNamed(skill, FAULTS.flowStyle, { message, location: flow.location }) : [];
}

function invocationProblems(skill: Skill, { key, value, keyLocation }: Field): Problem[] {
  if (key !== 'disable-model-invocation' || value !== true) return [];
  if (codexSettingsOf(skill)?.root?.get('policy')?.get('allow_implicit_invocation')) return [];
  return gradeIfNamed(skill, FAULTS.invocationFlag, {
    message: t(
      'The model can still invoke this skill. Set policy.allow_implicit_invocation to false in {0}.',
      CODEX_SETTINGS_FILE,
    ),
    location: keyLocation,
  });
}
