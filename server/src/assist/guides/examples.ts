import exampleSchema from '../../../../schemas/example.schema.json';
import type { Library } from '../../library/library';
import { dirname, relative } from '../../protocol/paths';
import { dependenciesOf } from '../../skill/dependencies';
import { entryOf, entryOverrideIn } from '../../skill/entry';
import { isMatcher, MATCHER_KEYS } from '../../skill/example-problems';
import { EXAMPLE_KEYS, examplesOf } from '../../skill/examples';
import { EXAMPLES_FOLDER } from '../../skill/file-names';
import { parametersOf, returnOf } from '../../skill/parameters';
import type { Skill } from '../../skill/skill';
import type { Field } from '../../yaml/field';
import { filesUnder } from '../files';
import { listOf, literal, refined, schemaGuide, type Choice, type Guide } from '../guide';
import { entryChoices, otherSkills, ownGuide } from './choices';

/** A file that holds one example, or a list. */
export function examplesGuide(skill: Skill, library: Library, path: string): Guide {
  const exampleFiles = new Set(examplesOf(skill).map(({ location }) => location.path));
  const fixtures = (): Choice[] =>
    filesUnder(skill, `${skill.folder}/${EXAMPLES_FOLDER}`)
      .filter((file) => file !== path && !exampleFiles.has(file))
      .map((file) => ({ value: relative(dirname(path), file) }));
  const example = refined(ownGuide(exampleSchema), {
    parameters: (_, parent) =>
      runsOwnEntry(skill, parent) ? shapeOf(schemaGuide(parametersOf(skill)?.schema, literal)) : {},
    result: (_, parent) => expectationGuide(runsOwnEntry(skill, parent) ? resultGuide(skill) : {}),
    stderr: () => expectationGuide({}),
    outputs: () => ({ child: () => expectationGuide({}) }),
    instead: () => ({ values: () => otherSkills(skill, library) }),
    entry: () => ({ values: () => entryChoices(skill) }),
    files: () => listOf(fixtures),
    stubs: () => ({
      keys: () => [...dependenciesOf(skill).map(({ name }) => name), ...skill.config.callbacks.keys()],
      child(name) {
        const dependency = library.current(String(name));
        return dependency ? { ...resultGuide(dependency), about: literal(dependency.description) } : {};
      },
    }),
  });
  // Data files lie under examples/ too. In one of those, no key but the one being typed is an example's.
  const isData = (map: Field): boolean =>
    !exampleFiles.has(path) && map.children().filter(({ key }) => !EXAMPLE_KEYS.includes(String(key))).length > 1;
  const item: Guide = {
    keys: (map) => (isData(map) ? [] : EXAMPLE_KEYS),
    child: (key, parent) => (isData(parent) ? undefined : example.child?.(key, parent)),
  };
  return { ...item, child: (key, parent) => (typeof key === 'number' ? item : item.child?.(key, parent)) };
}

/** The skill's schemas say nothing of another script that an example names. */
export function runsOwnEntry(skill: Skill, example: Field): boolean {
  const own = entryOf(skill);
  return !own || own.path === entryOf(skill, entryOverrideIn(example))?.path;
}

const shapeOf = ({ keys, child }: Guide): Guide => ({ keys, child });

/** `return` describes `data`, or the whole result where there is none. */
function resultGuide(skill: Skill): Guide {
  const data = returnOf(skill)?.schema;
  if (!data) return {};
  const envelope = { properties: { success: { type: 'boolean' }, data }, allOf: [data] };
  return shapeOf(schemaGuide(envelope, literal, data));
}

/** A value to expect: the value itself, or a matcher, at any depth. */
function expectationGuide(value: Guide): Guide {
  const matchers = ownGuide(exampleSchema.$defs.matcher);
  return {
    ...value,
    keys(map) {
      if (isMatcher(map.value)) return MATCHER_KEYS;
      return [...(value.keys?.(map) ?? []), ...(map.children().length > 1 ? [] : MATCHER_KEYS)];
    },
    child(key, parent) {
      if (!MATCHER_KEYS.includes(String(key))) return expectationGuide(value.child?.(key, parent) ?? {});
      const matcher = matchers.child?.(key, parent);
      if (key === '$exact' || key === '$unordered') return { ...matcher, ...shapeOf(expectationGuide(value)) };
      return key === '$contains'
        ? { ...matcher, ...shapeOf(expectationGuide(value.child?.(0, parent) ?? {})) }
        : matcher;
    },
  };
}
