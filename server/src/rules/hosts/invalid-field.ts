import { t } from '@vscode/l10n';
import { isCollection } from 'yaml';
import { asAdvice, changeTo, quoteAs, type Fix, type Problem } from '../../base/problem';
import { suggest } from '../../base/schema/explain';
import { isValues } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { flagOf, frontMatterFields, KEY_SCHEMAS, type KeySchema } from './front-matter-keys';
import { FAULTS, grade, VALIDATORS, type Reactions } from './reactions';

/** Hosts put up with another type for any other key that should be text. */
const FAULT_OF_COLLECTION: Partial<Record<string, Reactions>> = {
  name: FAULTS.collectionAsName,
  description: FAULTS.collectionAsDescription,
  compatibility: FAULTS.collectionAsCompatibility,
  'argument-hint': FAULTS.hintNotText,
  'short-description': FAULTS.collectionAsShortDescription,
};
const FAULT_OF_NUMBER: Partial<Record<string, Reactions>> = {
  name: FAULTS.numberAsText,
  description: FAULTS.numberAsText,
  'argument-hint': FAULTS.hintNotText,
};

export const invalidField: Rule = {
  name: 'invalid-field',
  severity: 'warning',
  summary: 'A front matter value has a form that its hosts do not expect.',
  reason: `YAML reads \`[port]\` as a list, not as text, and Copilot CLI drops a skill whose \`argument-hint\` is one, or
whose \`user-invocable\` is \`"false"\` in quotes. Other wrong values, such as a misspelt \`effort\`, leave
the setting without effect.`,
  bad: skillPage({ fields: 'argument-hint: [port]' }),
  good: skillPage({ fields: 'argument-hint: "[port]"' }),
  checkSkill: (skill) =>
    frontMatterFields(skill).flatMap((field) => {
      const schema = KEY_SCHEMAS.get(String(field.key));
      if (field.key === 'allowed-tools') return toolListProblems(skill, field);
      if (schema?.type === 'boolean') return booleanProblems(skill, field, schema);
      if (!schema || field.value === null) return [];
      const summary = field.key === 'metadata' && field.get('short-description');
      if (summary && summary.value !== null) return textProblems(skill, summary, {});
      if (schema.type === 'string') return textProblems(skill, field, schema);
      return otherProblems(skill, field, schema);
    }),
};

function textProblems(skill: Skill, field: Field, { maxLength = Infinity }: KeySchema): Problem[] {
  const { text, value, location } = field;
  const key = String(field.key);
  if (text === undefined) {
    return grade(skill, FAULT_OF_COLLECTION[key] ?? {}, {
      message: t('YAML reads {0} as a list or a map, but it must be text. Write it on one line, in quotes.', key),
      location: field.keyLocation,
      fixes: quoteBrackets(field),
      repeatsVsCode: key in FAULT_OF_NUMBER,
    });
  }
  if (typeof value !== 'string') {
    const fixes = [quoteAs(location, text, { safe: true })];
    const message = t('YAML does not read {0} as text. Put it in quotes.', text);
    return grade(skill, FAULT_OF_NUMBER[key] ?? {}, { message, location, fixes });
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
  const { key, value, location } = field;
  if (typeof value === 'boolean') return [];
  const meant = flagOf(field)?.toString();
  const refuses = hosts.filter((host) => host === 'copilot-cli');
  // Claude Code understands yes and no; the others are only known to take true and false.
  const ignoresField = hosts.filter((host) => host !== 'copilot-cli' && !(meant && host === 'claude-code'));
  const fault = value === null ? { refuses } : { refuses, ignoresField };
  return grade(skill, fault, {
    message: t('{0} must be true or false, without quotes.', String(key)),
    location,
    fixes: meant ? [changeTo(location, meant)] : [],
    repeatsVsCode: hosts.includes('vscode'),
  });
}

function toolListProblems(skill: Skill, field: Field): Problem[] {
  const wrong = (Array.isArray(field.value) ? field.children() : [field]).find(
    ({ value }) => typeof value !== 'string',
  );
  if (!wrong) return [];
  return grade(skill, FAULTS.toolsNotText, {
    message: t('allowed-tools must be text or a list of text. Quote a tool that holds ": ", or remove the empty key.'),
    location: wrong.keyLocation,
  });
}

function otherProblems(skill: Skill, field: Field, schema: KeySchema): Problem[] {
  const { value, text = '', location } = field;
  const key = String(field.key);
  const fault = { ignoresField: schema['x-hosts'] ?? [] };
  if (schema.type === 'object' && !isValues(value)) {
    const message = t('{0} must be a map: indented lines of "key: value".', key);
    return grade(skill, key === 'metadata' ? FAULTS.metadataNotMap : fault, { message, location: field.keyLocation });
  }
  if (!schema.enum || schema.enum.includes(text)) return [];
  const meant = suggest(text, schema.enum);
  const message = t('{0} must be one of: {1}.', key, schema.enum.join(', '));
  const graded = grade(skill, fault, { message, location, fixes: meant ? [changeTo(location, meant)] : [] });
  // Where a field has one value, any other word says "not that", which is what happens.
  return meant || schema.enum.length > 1 ? graded : graded.map(asAdvice);
}
