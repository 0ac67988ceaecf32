import { unescape } from 'node:querystring';
import { memoize } from '../base/memoize';
import { escaped } from '../base/patterns';
import type { Location, Span } from '../base/source';
import type { Field } from '../base/yaml/field';
import { inKey, inValue } from '../base/yaml/written';
import { pointersIn } from '../descriptions/hand-overs';
import { pagesOf } from '../library/bundle/paths';
import { entryOf, entryOverrideIn, runsOwnEntry } from '../library/entry';
import { examplesOf, expectedFileFields, fixtureFields, fixturePath } from '../library/examples';
import { dependenciesOf, type Library } from '../library/library';
import { blocksOf, linksOf } from '../library/markdown';
import { parametersOf } from '../library/parameters';
import type { Skill } from '../library/skill';
import { dirname, resolve } from '../protocol/paths';
import { pathMentionsIn } from './bundle-mentions';
import { scriptFilesOf, registryEntriesOf } from './skill-files';

/** A place where a skill, a parameter or a file is named. */
export interface Mention {
  /** The name alone, without quotes or a version range. */
  location: Location;
  /** A skill's name, a parameter's path with dots, or a file's absolute path. */
  name: string;
  isDeclaration?: boolean;
  /** The versions that a dependency allows. */
  range?: string;
  /** The function that an entry names. */
  functionName?: string;
  /** A file is named without the folder that it is in. */
  isBareName?: boolean;
}

export function covers({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

export function matchesIn(path: string, text: string, pattern: RegExp, shift = 0): Location[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    path,
    start: shift + index,
    end: shift + index + match.length,
  }));
}

export function matchesInField(field: Field | undefined, pattern: RegExp): Location[] {
  if (!field) return [];
  const { path, start, end } = field.location;
  return matchesIn(path, field.source.text.slice(start, end), pattern, start);
}

export function dependantsOf(skill: Skill, library: Library): Skill[] {
  return library.skills.filter((each) => library.dependenciesOf(each).includes(skill));
}

const PROSE_FIELDS = ['description', 'when_to_use', 'when_not_to_use'];

/** The skills that one skill names in fields which are meant for that, its own name included. */
export const skillMentionsIn = memoize((skill: Skill): Mention[] => {
  const dependencies = dependenciesOf(skill);
  // Hosts want hyphens where a manifest may have underscores.
  const ownNames = [skill.name, skill.name.replaceAll('_', '-')];
  const declarations = [skill.manifest, skill.instructions?.frontMatter]
    .map((file) => file?.root?.get('name'))
    .flatMap((field) => (ownNames.includes(field?.text?.trim() ?? '') ? inValue(field, field?.text?.trim()) : []));
  const inExamples = examplesOf(skill).flatMap(({ field, instead = '' }) => [
    ...inValue(field?.get('instead')).map((location) => ({ location, name: instead })),
    ...(field?.get('stubs')?.children() ?? []).flatMap((stub) => {
      const { name, range } = dependencies.find((each) => each.name === stub.key) ?? {};
      return name ? inKey(stub).map((location) => ({ location, name, range })) : [];
    }),
  ]);
  return [
    ...declarations.map((location) => ({ location, name: skill.name, isDeclaration: true })),
    ...dependencies.flatMap(({ field, name, range }) =>
      inValue(field, name).map((location) => ({ location, name, range })),
    ),
    ...inExamples,
  ];
});

export function skillMeant({ name, range, isDeclaration }: Mention, owner: Skill, library: Library): Skill | undefined {
  return isDeclaration ? owner : (library.current(name, range) ?? library.current(name));
}

/** Every place in a library that names one skill. */
export function mentionsOfSkill(target: Skill, library: Library): Mention[] {
  const { name } = target;
  const inFields = library.skills.flatMap((skill) =>
    skillMentionsIn(skill).filter((mention) => mention.name === name && skillMeant(mention, skill, library) === target),
  );
  const others = [
    ...dependantsOf(target, library).flatMap((skill) => inCode(skill, name)),
    ...registryEntriesOf(target, library).flatMap((entry) => inValue(entry.get('name'))),
    ...(library.current(name) === target ? [...inSettings(library, name), ...inProse(library, name)] : []),
  ];
  return [...inFields, ...others.map((location) => ({ location, name }))];
}

export const JAVASCRIPT_FILE = /\.[cm]?[jt]s$/;

/** `skills["name"]`, `skills.get("name")`, `skills.name`, `{ name } = skills` and `skills: { name }`. */
function inCode(skill: Skill, name: string): Location[] {
  const access = String.raw`(?<=\bskills(?:["'][\])])?[!?]?(?:(?:\.?\[|\.get\()["'\`]|\.))`;
  const word = `${escaped(name)}(?![\\w-])`;
  const key = String.raw`${word}(?<=[{,]\s*["']?${word})(?=["']?\s*[,:}=])`;
  const unpacked = String.raw`${key}(?:(?=[^{}]*\}\s*=\s*(?:[\w?!]+\.)*skills\b(?![.[]))|(?<=\bskills\s*:\s*\{[^{}([]*))`;
  return scriptFilesOf(skill).flatMap((path) => {
    const forms = [access + word, ...(JAVASCRIPT_FILE.test(path) ? [unpacked] : [])];
    return matchesIn(path, skill.files.read(path)?.text ?? '', new RegExp(forms.join('|'), 'g'));
  });
}

function inSettings({ skills }: Library, name: string): Location[] {
  return [...new Set(skills.map(({ config }) => config.file?.root))].flatMap((settings) => [
    ...(settings?.get('versions')?.children() ?? []).filter(({ key }) => key === name).flatMap(inKey),
    ...(settings?.get('callbacks')?.children() ?? []).flatMap((field) => (field.text === name ? inValue(field) : [])),
  ]);
}

/** As in "use other-skill instead". A name that is a plain word, such as `pdf`, counts only where it is pointed to. */
function inProse(library: Library, name: string): Location[] {
  const listed = library.registry()?.root?.get('skills')?.children() ?? [];
  const maps = library.skills.flatMap(({ manifest, instructions }) => [
    manifest?.root,
    instructions?.frontMatter?.root,
  ]);
  const fields = [...maps, ...listed].flatMap((map) => PROSE_FIELDS.flatMap((key) => map?.get(key)?.scalars() ?? []));
  if (!/[-_]/.test(name))
    return fields.flatMap(pointersIn).flatMap((pointer) => (pointer.name === name ? pointer.location : []));

  const word = new RegExp(`(?<![\\w/.-])${escaped(name)}(?![\\w/-]|\\.\\w)`, 'g');
  const codeSpanOrTitle = new RegExp(`(?<=\`)${escaped(name)}(?=\`)|(?<=^# )${escaped(name)}(?=\\s*$)`, 'gm');
  const inFields = fields.flatMap((field) => matchesInField(field, word));
  const inBodies = library.skills.flatMap(({ instructions }) =>
    instructions?.body.includes(name)
      ? matchesIn(instructions.source.path, instructions.body, codeSpanOrTitle, instructions.bodyStart)
      : [],
  );
  const inSentences = library.skills
    .filter((skill) => skillMentionsIn(skill).some((mention) => mention.name === name && !mention.isDeclaration))
    .flatMap((skill) => inParagraphs(skill, name, word));
  return [...inFields, ...inBodies, ...inSentences];
}

/** Only for a skill that is known to refer to the other, and never in code: `docker-compose` is also a program. */
function inParagraphs({ instructions }: Skill, name: string, word: RegExp): Location[] {
  if (!instructions?.body.includes(name)) return [];
  return blocksOf(instructions)
    .filter(({ kind }) => kind === 'text')
    .flatMap(({ path, start, end }) => {
      const written = instructions.source.text.slice(start, end);
      const prose = written.replace(/(`+)[^]*?\1|\]\([^)]*\)/g, (codeOrTarget) => ' '.repeat(codeOrTarget.length));
      return matchesIn(path, prose, word, start);
    });
}

/** Keywords whose schemas describe the same value as their parent, or its items. */
const SAME_VALUE = ['items', 'anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else'];

/** Where a skill's parameters are declared, required and given, at any depth. */
export const parameterMentionsIn = memoize((skill: Skill): Mention[] => {
  const shape = parametersOf(skill);
  if (!shape) return [];
  const inSchema = shape.form === 'schema' ? inKeywords(shape.field, '') : inProperties(shape.field, '');
  const declared = new Set(inSchema.filter(({ isDeclaration }) => isDeclaration).map(({ name }) => name));
  const inExamples = examplesOf(skill).flatMap(({ field }) =>
    field && runsOwnEntry(skill, field) ? inGiven(field.get('parameters'), '') : [],
  );
  return [...inSchema, ...inExamples].filter(({ name }) => declared.has(name));
});

function inProperties(properties: Field | undefined, prefix: string): Mention[] {
  return (properties?.children() ?? []).flatMap((property) => {
    const nameField = typeof property.key === 'number' ? property.get('name') : undefined;
    const name = prefix + (nameField?.text ?? property.key);
    const locations = nameField ? inValue(nameField) : inKey(property);
    return [
      ...locations.map((location) => ({ location, name, isDeclaration: true })),
      ...inKeywords(property, `${name}.`),
    ];
  });
}

function inKeywords(schema: Field | undefined, prefix: string): Mention[] {
  if (!schema) return [];
  if (Array.isArray(schema.value)) return schema.children().flatMap((each) => inKeywords(each, prefix));
  const conditions = schema.get('dependentRequired')?.children() ?? [];
  const named = [schema.get('required'), ...conditions].flatMap((list) => list?.children() ?? []);
  return [
    ...inProperties(schema.get('properties'), prefix),
    ...named.flatMap((field) => inValue(field).map((location) => ({ location, name: prefix + field.text }))),
    ...conditions.flatMap((field) => inKey(field).map((location) => ({ location, name: prefix + field.key }))),
    ...inGiven(schema.get('default'), prefix),
    ...SAME_VALUE.flatMap((keyword) => inKeywords(schema.get(keyword), prefix)),
  ];
}

function inGiven(value: Field | undefined, prefix: string): Mention[] {
  return (value?.children() ?? []).flatMap((child) => {
    if (typeof child.key === 'number') return inGiven(child, prefix);
    const name = prefix + child.key;
    return [...inKey(child).map((location) => ({ location, name })), ...inGiven(child, `${name}.`)];
  });
}

/** The entries, fixtures and linked files of a skill. They need not exist. */
export const fileMentionsIn = memoize((skill: Skill): Mention[] => {
  const examples = examplesOf(skill).flatMap(({ field }) => field ?? []);
  const entries = [undefined, ...examples.filter((example) => example.get('entry'))].flatMap((example) => {
    const { field, path = '', functionName } = entryOf(skill, entryOverrideIn(example)) ?? {};
    return inValue(field).map((location) => ({ location, name: path, functionName }));
  });
  const fixtures = examples
    .flatMap((example) => [...fixtureFields(example), ...expectedFileFields(example)])
    .flatMap((field) => inValue(field).map((location) => ({ location, name: fixturePath(field) })));
  const links = pagesOf(skill)
    .flatMap(linksOf)
    .flatMap(({ target, path, start, end }) => {
      const url = /^([a-z][\w+.-]*:|[#/${])/i.test(target) ? undefined : target.replace(/[#?].*/s, '');
      return url ? [{ location: { path, start, end }, name: resolve(dirname(path), unescape(url)) }] : [];
    });
  return [...entries, ...fixtures, ...links];
});

/** The same, and every other path in the skill's pages and scripts that leads to a file. */
export const allFileMentionsIn = memoize((skill: Skill): Mention[] => {
  const paths = pathMentionsIn(skill);
  const isAt = (a: Mention, b: Mention): boolean =>
    a.location.path === b.location.path && covers(a.location, b.location.end);
  // A link in a referred page may count from the skill's folder, and then only the search for paths finds its file.
  const declared = fileMentionsIn(skill).filter(
    (each) => skill.files.kindOf(each.name) || !paths.some((other) => isAt(each, other)),
  );
  return [...declared, ...paths.filter((each) => !declared.some((other) => isAt(other, each)))];
});
