import { Scalar, YAMLSeq } from 'yaml';
import { Field } from '../base/yaml/field';
import { parseYaml } from '../base/yaml/parse';

// Strict hosts accept an author's own keys only under `metadata`, and only as text. `unsupported-field` advises that
// move, so a key means there what it means at the top.

/** The keys that say how a skill is chosen and run, each with the function that reads its value from text. */
const READERS = new Map<string, (field: Field) => Field>([
  ...['version', 'entry', 'call', 'enabled', 'disable-model-invocation'].map((key) => [key, asWritten] as const),
  ...['when_to_use', 'when_not_to_use', 'constraints', 'allowed_tools'].map((key) => [key, asWritten] as const),
  ...['timeout', 'cost_budget', 'parameters', 'return'].map((key) => [key, decoded] as const),
  ['depends_on', asNames],
]);

/** A range such as `a@>=1 <2` holds spaces too. */
const NAME_WITH_RANGE = /[^\s,，、;]+( +[\d<>=|^~-][^\s,，、;]*)*/g;

export function metadataOf(root: Field | undefined): Field | undefined {
  const metadata = root?.get('metadata');
  return metadata && decoded(metadata);
}

export function metadataField(root: Field | undefined, key: string): Field | undefined {
  const read = READERS.get(key);
  const field = read && metadataOf(root)?.get(key);
  return field && read(field);
}

/** Text as the YAML or JSON that it holds: "60" is a number, and "[]" a list. Other text stays as it is. */
export function decoded(field: Field): Field {
  if (typeof field.value !== 'string') return field;
  const { root, isBroken } = parseYaml({ ...field.source, text: field.value });
  return root && !isBroken
    ? new Field(field.source, root.value, field.node, field.parent, field.key, field.keyNode)
    : field;
}

function asWritten(field: Field): Field {
  return field;
}

/** A list may have become "[a, b]", "a, b" or "a b". */
function asNames(field: Field): Field {
  if (typeof field.value !== 'string') return field;
  const { value } = decoded(field);
  const names = Array.isArray(value) ? value.map(String) : (field.value.match(NAME_WITH_RANGE) ?? []);
  // Each name gets its own place, for findings and renames.
  const list = Object.assign(new YAMLSeq(), { range: field.node?.range });
  let { start: end } = field.location;
  for (const name of names) {
    const start = field.source.text.slice(0, field.location.end).indexOf(name, end);
    if (start !== -1) end = start + name.length;
    list.items.push(start === -1 ? null : Object.assign(new Scalar(name), { range: [start, end, end] }));
  }
  return new Field(field.source, names, list, field.parent, field.key, field.keyNode);
}
