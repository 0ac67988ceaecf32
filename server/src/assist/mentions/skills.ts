import type { Library } from '../../library/library';
import { dependenciesOf } from '../../skill/dependencies';
import { examplesOf } from '../../skill/examples';
import { blocksOf } from '../../skill/markdown';
import type { Skill } from '../../skill/skill';
import { memoize } from '../../text/memoize';
import type { Location } from '../../text/source';
import { registryEntriesOf } from '../registry';
import { escaped } from '../../text/regex';
import { codeFilesOf } from '../files';
import { inKey, inValue, matchesIn, type Mention } from './mention';

const PROSE_FIELDS = ['description', 'when_to_use', 'when_not_to_use'];

/** The skills that one skill names in fields which are meant for that, its own name included. */
export const skillMentionsIn = memoize((skill: Skill): Mention[] => {
  const dependencies = dependenciesOf(skill);
  // Hosts want hyphens where a manifest may have underscores.
  const spellings = [skill.name, skill.name.replaceAll('_', '-')];
  const declarations = [skill.manifest, skill.instructions?.frontMatter]
    .map((file) => file?.root?.get('name'))
    .flatMap((field) => (spellings.includes(field?.text?.trim() ?? '') ? inValue(field, field?.text?.trim()) : []));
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
  const dependants = library.skills.filter((skill) => library.dependenciesOf(skill).includes(target));
  const others = [
    ...dependants.flatMap((skill) => inCode(skill, name)),
    ...registryEntriesOf(target, library).flatMap((entry) => inValue(entry.get('name'))),
    ...(library.current(name) === target ? [...inSettings(library, name), ...inProse(library, name)] : []),
  ];
  return [...inFields, ...others.map((location) => ({ location, name }))];
}

/** `skills["name"]`, `skills.get("name")` and `skills.name`. */
function inCode(skill: Skill, name: string): Location[] {
  const access = String.raw`(?<=\bskills(?:["'][\])])?[!?]?(?:(?:\.?\[|\.get\()["'\`]|\.))`;
  const pattern = new RegExp(`${access}${escaped(name)}(?![\\w-])`, 'g');
  return codeFilesOf(skill).flatMap((path) => matchesIn(path, skill.files.read(path)?.text ?? '', pattern));
}

function inSettings({ skills }: Library, name: string): Location[] {
  return [...new Set(skills.map(({ config }) => config.file?.root))].flatMap((settings) => [
    ...(settings?.get('versions')?.children() ?? []).filter(({ key }) => key === name).flatMap(inKey),
    ...(settings?.get('callbacks')?.children() ?? []).flatMap((field) => (field.text === name ? inValue(field) : [])),
  ]);
}

/** As in "use other-skill instead". A name that is a plain word, such as `pdf`, may be no more than the word. */
function inProse(library: Library, name: string): Location[] {
  if (!/[-_]/.test(name)) return [];
  const word = new RegExp(`(?<![\\w/.-])${escaped(name)}(?![\\w/-]|\\.\\w)`, 'g');
  const codeSpanOrTitle = new RegExp(`(?<=\`)${escaped(name)}(?=\`)|(?<=^# )${escaped(name)}(?=\\s*$)`, 'gm');
  const listed = library.registry()?.root?.get('skills')?.children() ?? [];
  const maps = library.skills.flatMap(({ manifest, instructions }) => [
    manifest?.root,
    instructions?.frontMatter?.root,
  ]);
  const inFields = [...maps, ...listed]
    .flatMap((map) => PROSE_FIELDS.flatMap((key) => map?.get(key)?.scalars() ?? []))
    .flatMap(({ source, location: { path, start, end } }) =>
      matchesIn(path, source.text.slice(start, end), word, start),
    );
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
