import { isValues, valuesOf, type Values } from '../values';

/** References may lead round in a circle. */
const MOST_STEPS = 10;

/**
 * All that a schema says of a value, also behind a `$ref` into `root`, or behind a choice between one schema and null,
 * which is how Pydantic writes nested and optional models.
 */
export function definitionOf(schema: unknown, root: unknown, steps = MOST_STEPS): Values {
  const own = valuesOf(schema);
  const inner = own.$ref === '#' ? root : (followReference(own, root) ?? onlyBranchOf(own));
  if (!inner || steps === 0) return own;
  const behind = definitionOf(inner, root, steps - 1);
  return { ...behind, ...own, properties: { ...valuesOf(behind.properties), ...valuesOf(own.properties) } };
}

export function followReference({ $ref }: Values, root: unknown): unknown {
  if (typeof $ref !== 'string' || !$ref.startsWith('#/')) return undefined;
  const keys = $ref
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce((part, key) => (isValues(part) ? part[key] : undefined), root);
}

/** Whether it may have keys that `definitionOf` does not list. */
export function takesOtherKeys(definition: Values): boolean {
  const branches = branchesOf(definition);
  const hasUnreadBranch = branches.length > 1 && branches.some(({ properties, $ref }) => properties ?? $ref);
  return Boolean(definition.additionalProperties || definition.patternProperties || hasUnreadBranch);
}

function branchesOf({ anyOf, oneOf, allOf }: Values): Values[] {
  return [anyOf, oneOf, allOf]
    .flat()
    .filter(isValues)
    .filter(({ type }) => type !== 'null');
}

function onlyBranchOf(schema: Values): unknown {
  const branches = branchesOf(schema);
  return branches.length === 1 ? branches[0] : undefined;
}
