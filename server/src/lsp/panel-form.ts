import type { CallForm, FormField } from '../protocol/panel';
import { entryOf } from '../skill/entry';
import { parametersOf, type Property } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import { isValues, toJson, type Values } from '../text/values';

const SCRIPT =
  /^(?!__init__\.|test_|conftest\.)(?!.*\.(d|test|spec|min)\.).*\.(py|[cm]?[jt]s|(ba|z)?sh|ps1|rb|pl|php|lua|r)$/i;
const OTHER_FOLDERS = new Set(['examples', 'evals', 'test', 'tests', 'node_modules', 'venv', '__pycache__']);
const DEEPEST_FOLDER = 4;

export function callFormOf(skill: Skill): CallForm {
  const scripts = entryOf(skill) ? [] : scriptsIn(skill, '', 0);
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

function scriptsIn(skill: Skill, prefix: string, depth: number): string[] {
  return skill.files.list(`${skill.folder}/${prefix}`.replace(/\/$/, '')).flatMap(({ name, isFolder, isLink }) => {
    if (name.startsWith('.')) return [];
    if (!isFolder) return SCRIPT.test(name) ? prefix + name : [];
    const isPassedOver = isLink || depth === DEEPEST_FOLDER || OTHER_FOLDERS.has(name);
    return isPassedOver ? [] : scriptsIn(skill, `${prefix}${name}/`, depth + 1);
  });
}
