import { t } from '@vscode/l10n';
import { asAdvice, type Problem } from '../../base/problem';
import { isFlow } from '../../base/yaml/edit';
import type { Field } from '../../base/yaml/field';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { CODEX_SETTINGS_FILE, implicitInvocationOf } from './codex-settings';
import { flagOf, frontMatterFields, isKnownToVsCode, KEY_SCHEMAS, misspeltFields } from './front-matter-keys';
import { exceptFor, FAULTS, gradeIfNamed } from './reactions';
import { hostField, listHosts, namedHosts } from './targets';

const forUpload = { 'skillwright.yaml': 'hosts: [claude-upload]\n' };

export const unsupportedField: Rule = {
  name: 'unsupported-field',
  severity: 'error',
  summary: 'A host that you named does not accept a front matter field.',
  reason: `skills-ref and the Claude upload accept only the six fields of the Agent Skills specification; keep your own under
\`metadata\`. Skillwright reads \`side_effects\`, \`depends_on\`, \`timeout\` and its other run settings there too, also as
text, but hosts read their own fields only at the top. skills-ref also refuses brackets, anchors and tags.
Codex, Gemini CLI and OpenCode take no notice of \`disable-model-invocation\`, which is advice in a plugin that is also for Claude Code.
Other hosts load all of these, so the rule speaks only where [hosts](../hosts.md) are named.`,
  bad: { ...forUpload, ...skillPage({ fields: 'author: Ada' }) },
  good: { ...forUpload, ...skillPage({ fields: 'metadata:\n  author: Ada' }) },
  checkSkill: (skill) =>
    namedHosts(skill).length === 0
      ? []
      : [
          ...frontMatterFields(skill).flatMap((field) => keyProblems(skill, field)),
          ...styleProblems(skill),
          ...invocationProblems(skill),
        ],
};

function keyProblems(skill: Skill, field: Field): Problem[] {
  const key = String(field.key);
  if (key === 'name' || key === 'description' || misspeltFields(skill).some((slip) => slip.field === field)) return [];
  const readers = KEY_SCHEMAS.get(key)?.['x-hosts'] ?? [];
  if (readers.includes('agent-skills')) return [];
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

/** skills-ref reads YAML with no brackets, anchors or tags. */
function styleProblems(skill: Skill): Problem[] {
  const root = namedHosts(skill).includes('agent-skills') ? skill.instructions?.frontMatter?.root : undefined;
  const field = root?.descendants().find((each) => isFlow(each) || each.node?.anchor || each.node?.tag);
  if (!field) return [];
  const message = isFlow(field)
    ? t('This value is written in brackets. Write one item a line.')
    : t('This value has an anchor or a tag. Write it out as plain text.');
  return gradeIfNamed(skill, FAULTS.richYaml, { message, location: field.location });
}

function invocationProblems(skill: Skill): Problem[] {
  const field = hostField(skill, 'disable-model-invocation');
  if (!field || !flagOf(field)) return [];
  const isCodexTold = implicitInvocationOf(skill);
  const graded = gradeIfNamed(skill, isCodexTold ? exceptFor('codex', FAULTS.invocationFlag) : FAULTS.invocationFlag, {
    message:
      namedHosts(skill).includes('codex') && !isCodexTold
        ? t(
            'In Codex, the model can still invoke this skill. Set policy.allow_implicit_invocation to false in {0}.',
            CODEX_SETTINGS_FILE,
          )
        : t(
            'In some hosts, the model can still invoke this skill. Say in its description that it is only for use on request.',
          ),
    location: field.keyLocation,
  });
  // Claude Code heeds the field, and may be the only host that it was written for.
  const isHeeded = skill.config.hosts.length === 0 && namedHosts(skill).includes('claude-code');
  return isHeeded ? graded.map(asAdvice) : graded;
}
