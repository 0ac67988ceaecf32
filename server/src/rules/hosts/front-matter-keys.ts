import schema from '../../../../schemas/front-matter.schema.json';
import { memoize } from '../../base/memoize';
import { nearMiss } from '../../base/names';
import type { Field } from '../../base/yaml/field';
import type { Host } from '../../library/hosts';
import type { Skill } from '../../library/skill';

export interface KeySchema {
  type?: string | string[];
  enum?: string[];
  maxLength?: number;
  default?: boolean;
  'x-hosts'?: Host[];
}

export const KEY_SCHEMAS: ReadonlyMap<string, KeySchema> = new Map(
  Object.entries(schema.properties as Record<string, KeySchema>),
);

/** The others differ from an author's own keys by a letter (`mode`, `content`, `agents`), or do next to nothing. */
const WORTH_CORRECTING = [...KEY_SCHEMAS.keys(), 'when_not_to_use', 'trigger_keywords', 'side_effects'].filter(
  (key) => key === 'name' || (key.length > 7 && !['display-name', 'arguments', 'fallback', 'homepage'].includes(key)),
);

export const frontMatterFields = memoize(
  (skill: Skill): Field[] =>
    skill.instructions?.frontMatter?.root?.children().filter(({ key }) => typeof key === 'string') ?? [],
);

/** The fields whose key is a slip for a known key that is absent. */
export const misspeltFields = memoize((skill: Skill): { field: Field; meant: string }[] =>
  frontMatterFields(skill).flatMap((field) => {
    const key = String(field.key);
    // Beside a manifest, `allowed_tools` is the manifest's field of that name.
    if (KEY_SCHEMAS.has(key) || (skill.manifest && key === 'allowed_tools')) return [];
    const meant = KEY_SCHEMAS.has(key.toLowerCase()) ? key.toLowerCase() : nearMiss(key, WORTH_CORRECTING);
    return meant && !field.parent?.get(meant) ? [{ field, meant }] : [];
  }),
);

/** A setting that is on or off, in any of the words that Claude Code takes for that. */
export function flagOf(field: Field | undefined): boolean | undefined {
  const text = field?.text ?? '';
  return /^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

/** VS Code's own check warns of every other key. */
export function isKnownToVsCode(key: string): boolean {
  const hosts = KEY_SCHEMAS.get(key)?.['x-hosts'];
  return KEY_SCHEMAS.has(key) && key !== 'context' && (!hosts || hosts.includes('vscode') || key === 'metadata');
}

/** VS Code's own check looks at the name only once both required keys are there. */
export function vsCodeChecksName(skill: Skill): boolean {
  return ['name', 'description'].every((key) => skill.instructions?.frontMatter?.root?.get(key));
}
