import { t } from '@vscode/l10n';
import { followReference } from '../base/schema/definition';
import { isValues, toJson, type Values } from '../base/values';
import type { Field } from '../base/yaml/field';

/** What may be written at one place in a file. Each function is given the field that stands there now. */
export interface Guide {
  /** Markdown. */
  about?: string;
  /** A few words of plain text, such as the type. */
  detail?: string;
  holds?: 'map' | 'list';
  keys?(map: Field): string[];
  values?(field: Field): Choice[];
  child?(key: string | number, parent: Field): Guide | undefined;
}

export interface Choice {
  value: unknown;
  /** Markdown. */
  about?: string;
}

const DEEPEST_REFERENCE = 8;

export function guideAt(root: Guide, field: Field): Guide | undefined {
  if (!field.parent || field.key === undefined) return root;
  return guideAt(root, field.parent)?.child?.(field.key, field.parent);
}

/** `describe` turns a schema's description into Markdown. */
export function schemaGuide(schema: unknown, describe: (text: string) => string, root = schema): Guide {
  const parts = partsOf(schema, root, 0);
  const first = (keyword: string): unknown => parts.map((part) => part[keyword]).find((each) => each !== undefined);
  const properties: Values = Object.assign({}, ...parts.map((part) => part.properties).filter(isValues));
  const types = [first('type') ?? []].flat().map(String);
  const listed = parts.flatMap((part) => (Array.isArray(part.enum) ? part.enum : 'const' in part ? [part.const] : []));
  const suggested = [types.includes('boolean') ? [true, false] : [], first('default') ?? [], first('examples') ?? []];
  const description = first('description');
  const fallback = first('default') === undefined ? '' : ` = ${toJson(first('default'))}`;
  return {
    about: typeof description === 'string' ? describe(description) : undefined,
    detail: (listed.length > 0 ? listed.map((value) => toJson(value)) : types).join(' | ') + fallback || undefined,
    holds: types[0] === 'object' ? 'map' : types[0] === 'array' ? 'list' : undefined,
    keys: () => Object.keys(properties),
    values: () => [...new Set(listed.length > 0 ? listed : suggested.flat())].map((value) => ({ value })),
    child(key) {
      const named = Object.hasOwn(properties, key) ? properties[key] : first('additionalProperties');
      const part = typeof key === 'number' ? first('items') : named;
      return isValues(part) ? schemaGuide(part, describe, root) : undefined;
    },
  };
}

/** A schema, and all that it refers to or offers as alternatives. */
function partsOf(schema: unknown, root: unknown, depth: number): Values[] {
  if (!isValues(schema) || depth > DEEPEST_REFERENCE) return [];
  const alternatives = depth > 2 ? [] : [schema.anyOf, schema.oneOf, schema.allOf, schema.else].flat();
  const others = [schema.$ref === '#' ? root : followReference(schema, root), ...alternatives];
  return [schema, ...others.flatMap((other) => partsOf(other, root, depth + 1))];
}

/** A guide in which some keys know more than their schema does. */
export function refined(guide: Guide, refinements: Record<string, (own: Guide, parent: Field) => Guide>): Guide {
  return {
    ...guide,
    child(key, parent) {
      const own = guide.child?.(key, parent);
      const refine = Object.hasOwn(refinements, key) ? refinements[key] : undefined;
      return own && refine ? { ...own, ...refine(own, parent) } : own;
    },
  };
}

/** For a list whose items come from some choices, each once. */
export function listOf(choices: () => Choice[]): Guide {
  const values = ({ parent }: Field): Choice[] =>
    choices().filter(({ value }) => !(Array.isArray(parent?.value) && parent.value.includes(value)));
  return { values: () => [], child: () => ({ values }) };
}

/** An author's text as Markdown that shows it as typed, with no link, image or tag. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>#|~&!:]/g, '\\$&');
}

/** A guide to one of Skillwright's own schemas, whose descriptions are Markdown. */
export function ownGuide(schema: unknown): Guide {
  return schemaGuide(schema, (description) => t(description));
}
