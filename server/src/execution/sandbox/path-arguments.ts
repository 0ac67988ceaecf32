import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isValues, valuesOf } from '../../base/values';
import { isPathParameter } from '../../library/parameters';
import { accessAt, realPathFrom, type Grant } from './permissions';

interface Argument {
  name: string;
  text: string;
  isDeclaredPath: boolean;
}

/**
 * The first parameter that leads outside the grants. A value counts as a path when its name or `format` says so, or
 * when it names something that exists. This gives the early, clear refusal; the sandbox stops whatever it misses.
 */
export function forbiddenArgument(
  parameters: unknown,
  schema: unknown,
  folder: string,
  grants: readonly Grant[],
): Argument | undefined {
  const start = realPathFrom('/', folder);
  return argumentsIn(parameters, schema, '').find(({ text, isDeclaredPath }) => {
    if (!isDeclaredPath && !/[^/]\/|\/[^/]/.test(text)) return false;
    const path = realPathFrom(start, text.replace(/^~(?=\/|$)/, homedir));
    return accessAt(path, grants) === 'none' && (isDeclaredPath || existsSync(path));
  });
}

function argumentsIn(value: unknown, schema: unknown, name: string): Argument[] {
  const { items, properties } = valuesOf(schema);
  if (Array.isArray(value)) return value.flatMap((item) => argumentsIn(item, items, name));
  if (isValues(value)) {
    return Object.entries(value).flatMap(([key, each]) =>
      argumentsIn(each, isValues(properties) ? properties[key] : undefined, key),
    );
  }
  // An address, several lines or more than a path can hold are no path, whatever the name.
  if (typeof value !== 'string' || !/^(?![a-z]{2,}:\/\/).{1,4096}$/i.test(value)) return [];
  return [{ name, text: value, isDeclaredPath: isPathParameter(name, schema) }];
}
