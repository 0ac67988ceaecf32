import type { Location } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import { parseYaml } from '../../base/yaml/parse';
import type { Instructions } from '../../library/instructions';

const TOP_KEY = /^["']?([\w-]+)["']? *:.*(?:\r?\n(?![\w"']|---).*)*/gm;

/** Claude Code repairs some broken front matter, so there each entry is read by itself. One that cannot be has no field. */
export function frontMatterEntries(
  page: Instructions,
  key: string,
): { field: Field | undefined; location: Location }[] {
  const { source, frontMatter, opening, closing } = page;
  if (!frontMatter || !opening) return [];
  const field = frontMatter.root?.get(key);
  if (frontMatter.faults.length === 0) return field ? [{ field, location: field.location }] : [];
  return Array.from(source.text.slice(0, closing?.start).matchAll(TOP_KEY))
    .filter((match) => match[1] === key)
    .map(({ index: start, 0: entry }) => {
      const location = { path: source.path, start, end: start + entry.trimEnd().length };
      const { root, faults } = parseYaml(source, location);
      return { field: faults.length === 0 ? root?.get(key) : undefined, location };
    });
}
