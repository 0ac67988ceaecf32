import { t } from '@vscode/l10n';
import { isCollection } from 'yaml';
import { changeTo, quoteAs, type Fix, type Problem } from '../../base/problem';
import { suggest } from '../../base/schema/explain';
import { isValues } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import type { Skill } from '../../library/skill';
import { skillPage, type Rule } from '../rule';
import { frontMatterFields, KEY_SCHEMAS, type KeySchema } from './front-matter-keys';
import { FAULTS, grade, VALIDATORS, type Reactions } from './reactions';

const FAULT_OF_NON_TEXT: Partial<Record<string, Reactions>> = {
  name: FAULTS.noName,
  description: FAULTS.noDescription,
  'argument-hint': FAULTS.hintAsList,
};

export const invalidField: Rule = {
  name: 'invalid-field',
  severity: 'warning',
  summary: 'A front matter value has a form that its hosts do not expect.',
  reason: `YAML reads \`[port]\` as a list, not as text, and Copilot CLI drops a skill whose \`argument-hint\` is one. Other
wrong values, such as a misspelt \`effort\`, leave the setting without effect.`,
  bad: skillPage({ fields: 'argument-hint: [port]' }),
  good: skillPage({ fields: 'argument-hint: "[port]"' }),
  checkSkill: (skill) =>
    frontMatterFields(skill).flatMap((field) => {
      const schema = KEY_SCHEMAS.get(String(field.key));
      if (!schema || field.value === null) return [];
      if (schema.type === 'boolean') return booleanProblems(skill, field, schema);
      if (schema.type === 'string') return textProblems(skill, field, schema);
      return otherProblems(skill, field, schema);
    }),
};

function textProblems(skill: Skill, field: Field, { maxLength = Infinity, 'x-hosts': hosts }: KeySchema): Problem[] {
  const { text, value, location } = field;
  const key = String(field.key);
  if (text === undefined) {
    const fault = FAULT_OF_NON_TEXT[key];
    return grade(skill, fault ?? { probablySkips: hosts?.filter((host) => VALIDATORS.includes(host)) ?? [] }, {
      message: t('YAML reads {0} as a list or a map, but it must be text. Write it on one line, in quotes.', key),
      location: field.keyLocation,
      fixes: quoteBrackets(field),
      repeatsVsCode: fault !== undefined,
    });
  }
  if (key === 'name' && typeof value !== 'string') {
    const fixes = [quoteAs(location, text, { safe: true })];
    const message = t('YAML does not read the name {0} as text. Put it in quotes.', text);
    return grade(skill, FAULTS.nameNotText, { message, location, fixes });
  }
  const length = text.length > maxLength ? Array.from(text.trim()).length : 0;
  if (length <= maxLength) return [];
  const message = t('{0} has {1} characters, and the limit is {2}. Shorten it.', key, length, maxLength);
  return grade(skill, { refuses: VALIDATORS }, { message, location });
}

function quoteBrackets({ node, key, source, location }: Field): Fix[] {
  const written = source.text.slice(location.start, location.end);
  if (!isCollection(node) || !node.flow || written.includes('\n')) return [];
  // A hint is only ever shown, so its brackets were meant as text.
  const safe = key === 'argument-hint' && !/["']/.test(written);
  return [quoteAs(location, written, { safe })];
}

function booleanProblems(skill: Skill, field: Field, { 'x-hosts': hosts = [] }: KeySchema): Problem[] {
  const { key, value, text = '', location } = field;
  if (typeof value === 'boolean') return [];
  const meant = /^(true|yes|on|1)$/i.test(text) ? 'true' : /^(false|no|off|0)$/i.test(text) ? 'false' : undefined;
  // Claude Code understands these words; the others are only known to take true and false.
  const fault = { ignoresField: hosts.filter((host) => !meant || host !== 'claude-code') };
  return grade(skill, fault, {
    message: t('{0} must be true or false, without quotes.', String(key)),
    location,
    fixes: meant ? [changeTo(location, meant)] : [],
    repeatsVsCode: hosts.includes('vscode'),
  });
}

function otherProblems(skill: Skill, field: Field, schema: KeySchema): Problem[] {
  const { value, text = '', location } = field;
  const key = String(field.key);
  const fault = { ignoresField: schema['x-hosts'] ?? [] };
  if (schema.type === 'object' && !isValues(value)) {
    const message = t('{0} must be a map: indented lines of "key: value".', key);
    return grade(skill, fault, { message, location: field.keyLocation });
  }
  if (!schema.enum || schema.enum.includes(text)) return [];
  const meant = suggest(text, schema.enum);
  const message = t('{0} must be one of: {1}.', key, schema.enum.join(', '));
  return grade(skill, fault, { message, location, fixes: meant ? [changeTo(location, meant)] : [] });
}
