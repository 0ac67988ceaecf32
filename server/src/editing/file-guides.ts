import { t } from '@vscode/l10n';
import configSchema from '../../../schemas/config.schema.json';
import exampleSchema from '../../../schemas/example.schema.json';
import frontMatterSchema from '../../../schemas/front-matter.schema.json';
import manifestSchema from '../../../schemas/manifest.schema.json';
import securitySchema from '../../../schemas/security.schema.json';
import valueSchema from '../../../schemas/value.schema.json';
import { isLinesFile, lineAt, type SourceFile, type Span } from '../base/source';
import { isValues, valuesOf } from '../base/values';
import type { Field } from '../base/yaml/field';
import { allOptionsOf } from '../library/bundle/given-flags';
import { optionsIn } from '../library/bundle/scripts';
import { sourceIn } from '../library/bundle/skill-files';
import { isConfigFile } from '../library/config';
import { entryOf, entryOverrideIn, runsOwnEntry } from '../library/entry';
import { isMatcher, MATCHER_KEYS } from '../library/example-problems';
import { EXAMPLE_KEYS, examplesOf, fixtureFields, isExamplePath } from '../library/examples';
import { dependenciesOf, type Library } from '../library/library';
import { isInputPath, isPathParameter, parametersOf, returnOf, type Property } from '../library/parameters';
import { SECURITY_FILE } from '../library/security';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { basename, dirname, isInside, relative } from '../protocol/paths';
import { RULES } from '../rules/rules';
import { escapeMarkdown, listOf, ownGuide, refined, schemaGuide, type Choice, type Guide } from './guide';
import { scriptFilesOf, filesUnder } from './skill-files';

/** The YAML or JSON around a position, and what may be written in it. */
export interface GuidedText {
  source: SourceFile;
  span: Span;
  guide: Guide;
}

/** Undefined in a file that is not a skill's, and in the body of a SKILL.md. */
export function guidedTextAt(workspace: Workspace, path: string, offset: number): GuidedText | undefined {
  const source = workspace.files.read(path);
  if (!source || source.fault) return undefined;
  const whole = { start: 0, end: source.text.length };
  if (isConfigFile(path)) return { source, span: whole, guide: configGuide(workspace, dirname(path)) };

  const skill = workspace.skillAt(path);
  if (!skill) return undefined;
  const library = workspace.libraryOf(skill);
  if (path === skill.manifest?.source.path) return { source, span: whole, guide: manifestGuide(skill, library) };
  if (path === `${skill.folder}/${SECURITY_FILE}`) return { source, span: whole, guide: ownGuide(securitySchema) };
  if (isExamplePath(skill, path)) {
    const span = isLinesFile(source) ? lineAt(source.text, offset) : whole;
    return { source, span, guide: examplesGuide(skill, library, path) };
  }

  const { opening, closing } = path === skill.instructions?.source.path ? skill.instructions : {};
  if (!opening || offset <= opening.end || (closing && offset >= closing.start)) return undefined;
  // Until the closing line is typed, the front matter is taken to end at the cursor.
  const span = { start: opening.end, end: closing?.start ?? lineAt(source.text, offset).end };
  return { source, span, guide: frontMatterGuide(skill, library) };
}

const STARTS_A_SCHEMA = ['type', 'properties', 'required'];

function manifestGuide(skill: Skill, library: Library): Guide {
  const dependencies = (): Guide => listOf(() => otherSkills(skill, library));
  return refined(ownGuide(manifestSchema), {
    name: () => nameGuide(skill),
    entry: () => ({ values: () => entryChoices(skill) }),
    depends_on: dependencies,
    dependencies,
    parameters: shapeGuide,
    return: shapeGuide,
  });
}

/** Only the keys that hosts know are offered. A manifest field that is written here is still explained. */
function frontMatterGuide(skill: Skill, library: Library): Guide {
  const manifest = manifestGuide(skill, library);
  const hosts = refined(ownGuide(frontMatterSchema), { name: () => nameGuide(skill) });
  return {
    ...hosts,
    // In front matter, `dependencies` lists packages.
    child: (key, parent) =>
      hosts.child?.(key, parent) ?? (key === 'dependencies' ? undefined : manifest.child?.(key, parent)),
  };
}

function nameGuide({ folder }: Skill): Guide {
  return { values: () => [{ value: basename(folder) }] };
}

/** `parameters` or `return`, in whichever of the three forms the author has begun. */
function shapeGuide(): Guide {
  const schema = valueGuide(false);
  const entries = ({ value }: Field): [string, unknown][] => Object.entries(valuesOf(value));
  const isSchema = (field: Field): boolean =>
    entries(field).some(([key, value]) => key === 'properties' || (STARTS_A_SCHEMA.includes(key) && !isValues(value)));
  return {
    keys: (field) =>
      isSchema(field) ? (schema.keys?.(field) ?? []) : entries(field).length > 1 ? [] : STARTS_A_SCHEMA,
    child(key, parent) {
      if (typeof key === 'number') return listItemGuide();
      const isKeyword = isSchema(parent) || (STARTS_A_SCHEMA.includes(key) && !parent.get(key));
      return isKeyword ? schema.child?.(key, parent) : valueGuide(true);
    },
  };
}

function listItemGuide(): Guide {
  const value = valueGuide(true);
  return {
    keys: (field) => ['name', ...(value.keys?.(field) ?? [])],
    child: (key, parent) => (key === 'name' ? { about: t("The parameter's name.") } : value.child?.(key, parent)),
  };
}

/** JSON Schema's keywords. In the short forms, `required` is `true` or `false`. */
function valueGuide(isShort: boolean): Guide {
  const nested = (): Guide => structureOf(valueGuide(isShort));
  const eachNested = (): Guide => ({ child: nested });
  const namesIn = (field: Field | undefined): Choice[] => (field?.children() ?? []).map(({ key }) => ({ value: key }));
  return refined(
    { ...ownGuide(valueSchema), about: undefined, detail: undefined, values: undefined },
    {
      required: (_, parent) =>
        isShort
          ? { detail: 'boolean', holds: undefined, values: () => [{ value: true }, { value: false }] }
          : listOf(() => namesIn(parent.get('properties'))),
      default: (_, parent) => ({
        values: () => (parent.get('enum')?.children() ?? []).map(({ value }) => ({ value })),
      }),
      items: () => ({ ...nested(), values: undefined }),
      properties: eachNested,
      $defs: eachNested,
      anyOf: eachNested,
      oneOf: eachNested,
      allOf: eachNested,
    },
  );
}

/** A file that holds one example, or a list. */
function examplesGuide(skill: Skill, library: Library, path: string): Guide {
  const exampleFiles = new Set(examplesOf(skill).map(({ location }) => location.path));
  const fixtures = (): Choice[] =>
    filesUnder(skill, `${skill.home}/${EXAMPLES_FOLDER}`)
      .filter((file) => file !== path && !exampleFiles.has(file))
      .map((file) => ({ value: relative(dirname(path), file) }));
  const example = refined(ownGuide(exampleSchema), {
    parameters: (_, parent) => (runsOwnEntry(skill, parent) ? parametersGuide(skill, parent) : {}),
    args: (_, parent) => listOf(() => [...namedFixtures(parent), ...scriptFlags(skill, parent)]),
    result: (_, parent) => expectationGuide(runsOwnEntry(skill, parent) ? resultGuide(skill) : {}),
    stderr: () => expectationGuide({}),
    answer: () => expectationGuide({}),
    commands: () => expectationGuide({}),
    outputs: () => ({ child: () => expectationGuide({}) }),
    instead: () => ({ values: () => otherSkills(skill, library) }),
    entry: () => ({ values: () => entryChoices(skill) }),
    files: () => ({ ...listOf(fixtures), values: fixtures }),
    stubs: () => ({
      keys: () => [...dependenciesOf(skill).map(({ name }) => name), ...skill.config.callbacks.keys()],
      child(name) {
        const dependency = library.current(String(name));
        return dependency ? { ...resultGuide(dependency), about: escapeMarkdown(dependency.description) } : {};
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

/** A parameter that takes a file offers those that the example names. */
function parametersGuide(skill: Skill, example: Field): Guide {
  const { schema, properties = [] } = parametersOf(skill) ?? {};
  const withFixtures = (own: Guide): Guide =>
    own.holds === 'list'
      ? listOf(() => namedFixtures(example))
      : { values: (field) => [...namedFixtures(example), ...(own.values?.(field) ?? [])] };
  const paths = properties.filter(takesFile).map(({ name }) => [name, withFixtures]);
  return structureOf(refined(schemaGuide(schema, escapeMarkdown), Object.fromEntries(paths)));
}

function takesFile({ name, schema }: Property): boolean {
  if (schema.enum || !/string|array/.test(String(schema.type ?? 'string'))) return false;
  if (isPathParameter(name, schema)) return isInputPath(name, schema);
  return /\b(?:path|file)s?\b|路径|文件/i.test(String(schema.description));
}

/** As the call finds them in its scratch folder. */
function namedFixtures(example: Field): Choice[] {
  const hasPlaces = isValues(example.get('files')?.value);
  return fixtureFields(example).map(({ key, text = '' }) => ({
    value: hasPlaces ? key : text.replace(/^(?:\.\.?\/)+/, ''),
  }));
}

function scriptFlags(skill: Skill, example: Field): Choice[] {
  const entry = entryOf(skill, entryOverrideIn(example));
  const script = entry && sourceIn(skill, entry.path);
  return (script ? allOptionsOf(optionsIn(script)) : []).flatMap(({ flags, help }) =>
    flags.map((value) => ({ value, about: help && escapeMarkdown(help) })),
  );
}

/** The keys and children alone, so that the enclosing key keeps its own description. */
const structureOf = ({ keys, child }: Guide): Guide => ({ keys, child });

/** `return` describes `data`, or the whole result where there is none. */
function resultGuide(skill: Skill): Guide {
  const data = returnOf(skill)?.schema;
  if (!data) return {};
  const envelope = { properties: { success: { type: 'boolean' }, data }, allOf: [data] };
  const holds = schemaGuide(data, escapeMarkdown).holds === 'map' ? 'map' : undefined;
  return { ...structureOf(schemaGuide(envelope, escapeMarkdown, data)), holds };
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
      if (key === '$all' || key === '$any') return { ...matcher, child: () => expectationGuide(value) };
      if (key === '$exact' || key === '$unordered' || key === '$not')
        return { ...matcher, ...structureOf(expectationGuide(value)) };
      return key === '$contains'
        ? { ...matcher, ...structureOf(expectationGuide(value.child?.(0, parent) ?? {})) }
        : matcher;
    },
  };
}

function configGuide(workspace: Workspace, folder: string): Guide {
  const skills = workspace.skills.filter((skill) => isInside(skill.folder, folder));
  const versionsOf = (name: string | number): Choice[] =>
    skills.flatMap((skill) => (skill.name === name && skill.version ? [{ value: skill.version }] : []));
  return refined(ownGuide(configSchema), {
    rules: (own) => ({
      keys: () => RULES.map(({ name }) => name),
      child(name, parent) {
        const rule = RULES.find((each) => each.name === name);
        return { ...own.child?.(name, parent), about: rule && t(rule.summary), detail: rule?.severity };
      },
    }),
    versions: (own) => ({
      keys: () => [...new Set(skills.map(({ name }) => name))],
      child(name, parent) {
        const version = (): Guide => ({ values: () => versionsOf(name) });
        return refined({ ...own.child?.(name, parent), ...version() }, { pin: version, candidate: version });
      },
    }),
    callbacks: () => ({ child: () => ({ values: () => skillChoices(skills) }) }),
  });
}

function skillChoices(skills: readonly Skill[]): Choice[] {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return Array.from(byName, ([value, { description }]) => ({ value, about: escapeMarkdown(description) }));
}

function otherSkills(skill: Skill, library: Library): Choice[] {
  return skillChoices(library.skills.filter(({ name }) => name !== skill.name));
}

function entryChoices(skill: Skill): Choice[] {
  return scriptFilesOf(skill).map((path) => ({ value: relative(skill.folder, path) }));
}
