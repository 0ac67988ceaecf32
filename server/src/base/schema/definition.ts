import { isValues, valuesOf, type Values } from '../values';

/** References may lead round in a circle. */
const MOST_STEPS = 10;

/**
 * All that a schema says of a value, also behind a `$ref` into `root`, or behind a choice between one schema and null,
 * which is how Pydantic writes nested and optional models.
 */
export function definitionOf(schema: unknown, root: unknown, steps = MOST_STEPS): Values {
  const own = valuesOf(schema);
  const inner = referredTo(own.$ref, root) ?? onlyBranchOf(own);
  return inner && steps > 0 ? { ...definitionOf(inner, root, steps - 1), ...own } : own;
}

function referredTo(reference: unknown, root: unknown): unknown {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference)) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce((schema, key) => valuesOf(schema)[key], root);
}

function onlyBranchOf({ anyOf, oneOf, allOf }: Values): unknown {
  const branches = [anyOf ?? oneOf ?? allOf].flat().filter((each) => isValues(each) && each.type !== 'null');
  return branches.length === 1 ? branches[0] : undefined;
}
