import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import { locate } from '../../base/schema/explain';
import { validate } from '../../base/schema/validate';
import type { Field } from '../../base/yaml/field';
import { parseYaml, type YamlFile } from '../../base/yaml/parse';
import type { Skill } from '../../library/skill';
import { isInside, resolve } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { targetHosts } from './targets';

export const CODEX_SETTINGS_FILE = 'agents/openai.yaml';

const TEXT = { type: ['string', 'null'] };
const ICON = { ...TEXT, pattern: '^(\\./)?assets/' };
const SCHEMA = {
  type: 'object',
  properties: {
    interface: {
      type: ['object', 'null'],
      properties: {
        display_name: { ...TEXT, maxLength: 64 },
        short_description: { ...TEXT, maxLength: 1024 },
        default_prompt: { ...TEXT, maxLength: 1024 },
        icon_small: ICON,
        icon_large: ICON,
        brand_color: { ...TEXT, pattern: '^#[0-9A-Fa-f]{6}$' },
      },
    },
    policy: {
      type: ['object', 'null'],
      properties: { allow_implicit_invocation: { type: 'boolean' }, products: { type: 'array' } },
    },
    dependencies: {
      type: ['object', 'null'],
      properties: { tools: { type: 'array', items: { type: 'object', required: ['type', 'value'] } } },
    },
  },
};

const codexSettingsOf = memoize(({ entries, files, folder }: Skill): YamlFile | undefined => {
  const source = entries.some(({ name }) => name === 'agents') && files.read(`${folder}/${CODEX_SETTINGS_FILE}`);
  return source ? parseYaml(source) : undefined;
});

export function implicitInvocationOf(skill: Skill): Field | undefined {
  return codexSettingsOf(skill)?.root?.get('policy')?.get('allow_implicit_invocation');
}

const library = (flag: string): Files => ({
  ...skillPage(),
  [`skills/tide-times/${CODEX_SETTINGS_FILE}`]: `policy:\n  allow_implicit_invocation: ${flag}\n`,
});

export const codexSettings: Rule = {
  name: 'codex-settings',
  severity: 'warning',
  summary: 'Codex cannot use what `agents/openai.yaml` says.',
  reason: `Codex drops a value that it cannot use. After a syntax or type error it drops the whole file and still loads the
skill, so a skill that was meant to be invoked only by name becomes available to the model. A value that only changes
how the skill looks gets advice.`,
  bad: library('never'),
  good: library('false'),
  checkSkill(skill) {
    const file = targetHosts(skill).includes('codex') ? codexSettingsOf(skill) : undefined;
    if (!file) return [];
    const { faults, root } = file;
    const dropsFile = t('Codex will ignore this whole file, its policy included.');
    if (faults.length > 0 || !root)
      return faults.map((fault) => ({ ...fault, message: `${fault.message} ${dropsFile}` }));
    return validate(SCHEMA, root.value, CODEX_SETTINGS_FILE).flatMap((violation): Problem | [] => {
      const problem = locate(root, violation);
      if (violation.keyword === 'type') return { ...problem, message: `${problem.message} ${dropsFile}` };
      const look = root
        .get('interface')
        ?.children()
        .find(({ location }) => location.start === problem.location.start);
      if (look && isPluginIcon(skill, look)) return [];
      const message = `${problem.message} ${t('Codex will ignore this value.')}`;
      return { ...problem, message, severity: look && look.key !== 'default_prompt' ? 'info' : 'warning' };
    });
  },
};

/** The skills of a plugin may share its icons. */
function isPluginIcon({ folder, plugin }: Skill, { key, text = '' }: Field): boolean {
  return (
    String(key).startsWith('icon_') && plugin !== undefined && isInside(resolve(folder, text), `${plugin.root}/assets`)
  );
}
