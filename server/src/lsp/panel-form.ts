import { codeFilesOf } from '../assist/files';
import type { CallForm, FormField } from '../protocol/panel';
import { relative } from '../protocol/paths';
import { entryOf } from '../skill/entry';
import { parametersOf, type Property } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { isValues, toJson, type Values } from '../text/values';

const NOT_FOR_CALLING = /(^|\/)(evals|tests?)\/|(^|\/)(__init__\.|test_|conftest\.)|\.(d|test|spec|min)\./i;

export function callFormOf(skill: Skill): CallForm {
  const code = entryOf(skill) ? [] : codeFilesOf(skill).map((path) => relative(skill.folder, path));
  const scripts = code.filter((path) => !NOT_FOR_CALLING.test(path));
  // Those directly in scripts/ are the ones meant to be called; the rest are often their helpers.
  const isMain = (path: string): number => Number(/^scripts\/[^/]+$/.test(path));
  return {
    fields: parametersOf(skill)?.properties.map(fieldOf) ?? [],
    scripts: scripts.sort((a, b) => isMain(b) - isMain(a)),
  };
}

function fieldOf({ name, required, schema }: Property): FormField {
  const choices = Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' ? [true, false] : [];
  return {
    name,
    description: typeof schema.description === 'string' ? schema.description.trim() : '',
    required,
    control: choices.length > 0 ? 'choice' : controlFor(schema),
    choices: choices.map((choice) => toJson(choice)),
    default: 'default' in schema ? toJson(schema.default) : undefined,
  };
}

function controlFor({ type, items }: Values): FormField['control'] {
  if (type === 'string') return 'text';
  if (type === 'number' || type === 'integer') return type;
  return type === 'array' && isValues(items) && items.type === 'string' ? 'lines' : 'json';
}
