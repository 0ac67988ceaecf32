import { t } from '@vscode/l10n';
import { isMap } from 'yaml';
import valueSchema from '../../../schemas/value.schema.json';
import { unknownKey, type Violation } from '../schema/explain';
import { locate } from '../schema/locate';
import * as validators from '../schema/own-validators';
import { compileError, violationsOf } from '../schema/validate';
import { memoize } from '../text/memoize';
import { nearMiss } from '../text/near-miss';
import { authorPattern } from '../text/pattern';
import { changeTo, type Problem } from '../text/problem';
import { firstLineOf } from '../text/source';
import { isValues } from '../text/values';
import type { Field } from '../yaml/field';
import { MANIFEST_KEYS } from './manifest';
import { parametersOf, returnOf, type Shape } from './parameters';
import type { Skill } from './skill';

/** A wrong value in one of these changes what a call does. */
const RUN_KEYS = new Set(['parameters', 'return', 'entry', 'call', 'depends_on', 'timeout', 'cost_budget']);
const SCHEMA_KEYWORDS = Object.keys(valueSchema.properties);

interface ManifestProblem extends Problem {
  key?: string;
}

/** How a manifest that parses breaks its schema. */
export const manifestProblems = memoize((skill: Skill): ManifestProblem[] => {
  const { manifest } = skill;
  if (!manifest || manifest.isBroken) return [];
  const { root, documents } = manifest;
  const violations = root ? violationsOf(validators.manifest, root.value, t('The manifest')) : [];
  if (root && !isValues(root.value)) return violations.map((violation) => locate(root, violation));

  const slips = (root?.children() ?? []).flatMap((field) => keySlip(field, MANIFEST_KEYS) ?? []);
  const missing = ['name', 'description'].filter((key) => !skill.field(key) && !skill.isBroken);
  return [
    ...documents.slice(1, 2).map((second) => ({
      message: t('A manifest holds one YAML document, so this second one is ignored. Remove the --- above it.'),
      location: second.keyLocation,
    })),
    ...slips.map((slip): ManifestProblem => ({
      ...slip,
      severity: missing.includes(slip.key ?? '') ? 'error' : 'warning',
    })),
    ...missing
      .filter((key) => !slips.some((slip) => slip.key === key))
      .map((key) => ({
        message: missingMessage(key),
        location: root?.children()[0]?.keyLocation ?? firstLineOf(manifest.source),
      })),
    ...violations.map((violation) => ({ ...explainField(root as Field, violation), key: violation.path[0] })),
    ...[parametersOf(skill), returnOf(skill)].flatMap((shape) =>
      shape?.field.source === manifest.source
        ? shapeProblems(shape).map((problem) => ({ ...problem, key: String(shape.field.key) }))
        : [],
    ),
  ];
});

/** What stops the skill's code from being called as its author declared, if anything does. */
export function blockingProblem(skill: Skill): Problem | undefined {
  const unreadable = [skill.manifest, skill.instructions?.frontMatter].find((file) => file?.isBroken);
  if (unreadable) return unreadable.faults.at(-1);
  const { source } = skill.instructions ?? {};
  if (source?.fault && !skill.manifest) return { message: source.fault, location: firstLineOf(source) };
  if (skill.manifest?.root && !isValues(skill.manifest.root.value)) return manifestProblems(skill)[0];
  return manifestProblems(skill).find(({ key = '', severity = 'error' }) => RUN_KEYS.has(key) && severity === 'error');
}

function missingMessage(key: string): string {
  return key === 'name'
    ? t('The skill has no name. Add "name:" with the name of its folder.')
    : t('The skill has no description. Add "description:" with what it does, when to use it and when not to.');
}

function keySlip(field: Field, known: string[]): ManifestProblem | undefined {
  const meant = nearMiss(String(field.key), known);
  if (!meant || field.parent?.get(meant)) return undefined;
  const location = field.keyLocation;
  return {
    message: unknownKey(String(field.key), [meant]).message,
    location,
    fixes: [changeTo(location, meant)],
    key: meant,
  };
}

function explainField(root: Field, violation: Violation): Problem {
  const field = root.closest(violation.path);
  const { location, text } = field;
  if (field.key === 'version' && text !== undefined) {
    const numbers = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?$/.exec(text);
    const meant = numbers
      ?.slice(1)
      .map((part = '0') => Number(part))
      .join('.');
    const message = t(
      'version is {0}, but a semantic version has three numbers. Write it as {1}.',
      text,
      meant ?? '1.0.0',
    );
    return { message, location, fixes: meant ? [changeTo(location, meant)] : [] };
  }
  if (violation.keyword !== 'pattern') return locate(root, violation);
  if (field.key !== 'name' || !text?.trim())
    return { message: t('{0} is empty. Fill it in.', String(field.key)), location };
  const meant = text
    .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join(text.includes('_') ? '_' : '-');
  const message = t(
    'The name {0} must be snake_case or kebab-case, such as {1}.',
    JSON.stringify(text),
    meant ?? 'query_order',
  );
  return { message, location, fixes: meant ? [changeTo(location, meant)] : [] };
}

function shapeProblems(shape: Shape): Problem[] {
  const problems =
    shape.form === 'schema'
      ? schemaProblems(shape.field, shape)
      : shape.field.children().flatMap((field) => shortFormProblems(field, shape));
  if (problems.some(({ severity }) => severity !== 'warning')) return problems;
  const location = shape.field.keyLocation;
  const type = shape.field.get('type');
  if (shape.form === 'schema' && shape.field.key === 'parameters' && type?.text && type.text !== 'object') {
    return [
      {
        message: t('Parameters are passed by name, so their type must be object. List them under properties.'),
        location: type.location,
      },
    ];
  }
  const error = compileError(shape.schema);
  if (!error) return problems;
  const reference = 'missingRef' in error ? String(error.missingRef) : undefined;
  return reference
    ? [
        {
          message: t(
            '{0} points at nothing in this schema. Define it under $defs, or write the schema in place.',
            reference,
          ),
          location: shape.field.find(reference),
        },
      ]
    : [{ message: t('{0} is not a usable JSON Schema: {1}.', String(shape.field.key), error.message), location }];
}

function shortFormProblems(field: Field, shape: Shape): Problem[] {
  const location = field.keyLocation;
  if (!isValues(field.value)) {
    const label = shape.form === 'map' ? String(field.key) : (field.text ?? String(shape.field.key));
    return [{ message: t('{0} needs a schema, such as { type: string, description: ... }.', label), location }];
  }
  const name = field.get('name');
  if (shape.form === 'list' && name?.text === undefined)
    return [{ message: t('This parameter has no name. Add "name:".'), location }];
  const first = shape.properties.find((property) => property.name === name?.text);
  if (shape.form === 'list' && name && first?.field.key !== field.key) {
    return [{ message: t('{0} is written twice here. Keep one.', name.text ?? ''), location: name.location }];
  }
  return schemaProblems(field, shape);
}

function schemaProblems(schema: Field, shape: Shape): Problem[] {
  const violations = violationsOf(validators.value, schema.value, String(schema.key)).flatMap((violation) => {
    const field = schema.closest(violation.path);
    if (field.key !== 'required' || field.text === undefined || violation.keyword !== 'type')
      return [locate(schema, violation)];
    if (shape.form !== 'schema' && typeof field.value === 'boolean') return [];
    const message =
      shape.form === 'schema'
        ? t('In JSON Schema, required is a list of names beside properties, such as required: [order_id].')
        : t('required must be true or false.');
    return [{ message, location: field.location }];
  });
  return [...violations, ...keywordProblems(schema)];
}

/** What the meta-schema lets through, and a call would silently suffer from. */
function keywordProblems(schema: Field): Problem[] {
  if (!isMap(schema.node)) return [];
  const nested = [...(schema.get('properties')?.children() ?? []), ...[schema.get('items') ?? []].flat()];
  const slips = schema
    .children()
    .flatMap((field) => (field.key === 'example' ? [] : (keySlip(field, SCHEMA_KEYWORDS) ?? [])));
  const joined = ['enum', 'required']
    .flatMap((key) => schema.get(key)?.scalars() ?? [])
    .filter(isJoinedByFullWidthComma);
  return [
    ...slips.map(({ message, location, fixes }): Problem => ({ message, location, fixes, severity: 'warning' })),
    ...joined.map(({ location }) => ({
      message: t('The full-width comma (，) does not separate items, so this is one item. Use an ordinary comma.'),
      location,
    })),
    ...patternProblems(schema.get('pattern')),
    ...nested.flatMap(keywordProblems),
  ];
}

function isJoinedByFullWidthComma({ source, location, parent }: Field): boolean {
  const isOnlyFlowItem = source.text[parent?.location.start ?? 0] === '[' && parent?.children().length === 1;
  return isOnlyFlowItem && /^[^"'].*[，、]/.test(source.text.slice(location.start, location.end));
}

export function patternProblems(field: Field | undefined): Problem[] {
  if (typeof field?.value !== 'string') return [];
  try {
    authorPattern(field.value);
    return [];
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1) ?? '';
    return [{ message: t('This is not a valid regular expression: {0}.', reason), location: field.location }];
  }
}
