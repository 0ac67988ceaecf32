import { t } from '@vscode/l10n';
import exampleSchema from '../../../schemas/example.schema.json';
import { INPUT_LIMITS } from '../base/limits';
import { memoize, memoizeLatest } from '../base/memoize';
import { meantWord, nearMiss } from '../base/names';
import type { Problem } from '../base/problem';
import { firstLineOf, unreadableSource, type Location, type SourceFile } from '../base/source';
import { isValues, type Values } from '../base/values';
import type { Field } from '../base/yaml/field';
import { parseParts, type YamlFile } from '../base/yaml/parse';
import { typedValueOf } from '../base/yaml/typed-number';
import { examplesOwnerOf } from '../protocol/functions';
import { basename, dirname, resolve } from '../protocol/paths';
import { isIgnoredBy } from './discovery';
import { entryOf, entryOverrideIn, runsOwnEntry, type EntryOverride, type EntryPoint } from './entry';
import { nameInScratch } from './scratch';
import { EXAMPLES_FOLDER, type Skill } from './skill';

export const EXAMPLE_KEYS = Object.keys(exampleSchema.properties);
const NOTE_KEY = new RegExp(Object.keys(exampleSchema.patternProperties).join('|'));

/** Keys that only an agent's run can answer to. */
export const AGENT_KEYS = ['answer', 'commands', 'expect', 'follow_ups'];

const CALL_KEYS = ['parameters', 'args', 'exit', 'stderr'];
const EXAMPLE_FILE = /\.(ya?ml|jsonl?)$/i;
const WRITTEN_KEY = /(?:^|[\s{,｛，–—-])["'“”„‘’]?([A-Za-z]{4,12})["'“”‘’]?[ \t]*[:：]/g;

/** What an example asks of a run. A key that it leaves out is `undefined`. */
interface Expectations {
  result?: unknown;
  exit?: unknown;
  stderr?: unknown;
  /** By file name. */
  outputs: Values;
  /** Of an agent's last message. It is `result` too, where there is no code to give one. */
  answer?: unknown;
  commands?: unknown;
  /** For a judge. */
  statements: string[];
}

/** One saved example. Its values can be trusted only where `exampleProblems` finds nothing. */
export interface Example {
  /** Unique within the skill: the file and the place in it. */
  id: string;
  name: string;
  /** Its first line. */
  location: Location;
  /** Its YAML, for findings and edits. Absent where the text does not parse. */
  field?: Field;
  syntaxFaults: Problem[];
  question?: string;
  /** False for an anti-example. */
  shouldTrigger: boolean;
  instead?: string;
  followUps: string[];
  /** Whether it describes a call, rather than only a question and what an agent makes of it. */
  expectsRun: boolean;
  hasAgentKeys: boolean;
  /** The code that it runs: the skill's own entry, unless it names another. */
  entry?: EntryPoint;
  entryOverride?: EntryOverride;
  parameters?: Values;
  args?: string[];
  /** False for another script, literal arguments or an error path, of which the skill's schema says nothing. */
  usesSkillSchema: boolean;
  /** Absolute paths of its `files`. */
  fixtures: string[];
  /** Where each fixture goes in the scratch folder, if `files` is a map that says so. */
  fixturePlaces?: string[];
  /** Absolute paths of the files that `$file` names. */
  expectedFiles: string[];
  context?: Values;
  env?: Record<string, string>;
  stubs?: Values;
  expected: Expectations;
}

export const examplesOf = memoize((skill: Skill): Example[] => {
  if (!skill.registration && !skill.entries.some(({ name }) => name === EXAMPLES_FOLDER)) return [];
  const examples = readAll(skill, exampleFilesOf(skill));
  const limit = INPUT_LIMITS.examplesPerSkill;
  const excess = examples[limit];
  if (!excess) return examples;
  const message = t('This skill has more than {0} examples. Those from here on are not read.', limit);
  return [...examples.slice(0, limit), unreadable(excess.id, [{ message, location: excess.location }])];
});

/** Small files come first, so that a large file which they name as a fixture is never parsed. Reading ends at the limit. */
function readAll(skill: Skill, sources: SourceFile[]): Example[] {
  const byFile = new Map<SourceFile, Example[]>();
  const fixtures = new Set<string>();
  let count = 0;
  for (const source of sources.toSorted((a, b) => a.text.length - b.text.length)) {
    if (count > INPUT_LIMITS.examplesPerSkill) break;
    const examples = fixtures.has(source.path) ? [] : readExamples(skill, source);
    const named = examples.flatMap((example) => [...example.fixtures, ...example.expectedFiles]);
    for (const path of named) if (path !== source.path) fixtures.add(path);
    byFile.set(source, examples);
    count += examples.length;
  }
  return sources.flatMap((source) => (fixtures.has(source.path) ? [] : (byFile.get(source) ?? [])));
}

/** The same for questions that differ only in letter case, spacing or their closing punctuation. */
export function questionKey(question: string): string {
  const words = question.normalize('NFKC').toLowerCase().trim().split(/\s+/).join(' ');
  return words.replace(/[ .?!。]{1,9}$/, '');
}

export function isExamplePath(skill: Skill, path: string): boolean {
  const isOwn = !skill.registration || examplesOwnerOf(path)?.name === basename(skill.folder);
  return isOwn && path.startsWith(`${skill.home}/${EXAMPLES_FOLDER}/`) && EXAMPLE_FILE.test(path);
}

/** An example's FILE#N, with the file's whole path. */
export function addressOf(skill: Skill, exampleId: string): string {
  return `${skill.home}/${exampleId}`;
}

/** Data files among them may be large, so they are not kept for every skill. */
export const exampleFilesOf = memoizeLatest((skill: Skill) => exampleFilesIn(skill, EXAMPLES_FOLDER));

/** The files that may hold examples, at any depth of one of the skill's folders. */
export function exampleFilesIn(skill: Skill, within: string): SourceFile[] {
  const folder = `${skill.home}/${within}`;
  if (skill.files.isLocked(folder) && skill.files.kindOf(folder) === 'folder')
    return [unreadableSource(folder, t('The folder {0} cannot be read. Check its permissions.', basename(folder)))];
  const entries = skill.files.list(folder);
  // A demo project or a sample skill kept under examples/ has files of its own.
  if (within.includes('/') && entries.some(({ name }) => name === 'SKILL.md')) return [];
  return entries.flatMap(({ name, isFolder, isLink }) => {
    const path = `${folder}/${name}`;
    if (name.startsWith('.') || name === 'node_modules' || isIgnoredBy(skill.config, path)) return [];
    // The functions of one folder share its examples/, where each has the file and the folder of its name.
    if (skill.registration && examplesOwnerOf(path)?.name !== basename(skill.folder)) return [];
    if (isFolder) return isLink ? [] : exampleFilesIn(skill, `${within}/${name}`);
    return (EXAMPLE_FILE.test(name) && skill.files.read(path)) || [];
  });
}

function readExamples(skill: Skill, source: SourceFile): Example[] {
  const idAt = (index: number): string => `${source.path.slice(skill.home.length + 1)}#${index}`;
  if (source.ascii !== undefined && !hasExampleKeys(writtenKeys(source.ascii))) return [];
  // Nothing shows what an unreadable file is, and a broken example must not be passed over.
  if (source.fault && source.text === '')
    return [unreadable(idAt(0), [{ message: source.fault, location: firstLineOf(source) }])];
  if (!hasExampleKeys(writtenKeys(source.text))) return [];

  const parts = parseParts(source);
  const isExampleFile = parts.some((part) => part.faults.length > 0 || itemsOf(part).some(isExampleItem));
  if (!isExampleFile) return [];
  return parts
    .flatMap((part): (Field | Problem[])[] => (part.faults.length > 0 ? [part.faults] : itemsOf(part)))
    .map((item, index) =>
      Array.isArray(item) ? unreadable(idAt(index), item) : readExample(skill, idAt(index), item),
    );
}

export function itemsIn(source: SourceFile): Field[] {
  return parseParts(source).flatMap(itemsOf);
}

function itemsOf({ documents }: YamlFile): Field[] {
  return documents.flatMap((document) => (Array.isArray(document.value) ? document.children() : [document]));
}

function writtenKeys(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(WRITTEN_KEY), (match) => match[1] ?? ''))];
}

function isExampleItem(item: Field): boolean {
  const fields = item.children();
  // A model's input lists its `outputs` by name, among keys of its own.
  const listsOutputs = !item.get('question') && Array.isArray(item.get('outputs')?.value);
  if (listsOutputs && fields.some(({ key }) => !EXAMPLE_KEYS.includes(String(key)))) return false;
  // A quiz's list of `questions` is no slip for `question`.
  const names = fields
    .filter(({ key, value }) => typeof value !== 'object' || !nearMiss(String(key), ['question']))
    .map(({ key }) => String(key));
  if (names.includes('question')) return true;
  // A script's sample output echoes its `parameters` beside its `results`, among keys of its own.
  const hasOwnKeys = names.some((name) => !meantWord(name, EXAMPLE_KEYS) && !NOTE_KEY.test(name));
  const isOutput =
    hasOwnKeys && item.key === undefined && !hasExampleKeys(names.filter((name) => EXAMPLE_KEYS.includes(name)));
  // A cloud template has `parameters` and `outputs` too, beside its `resources`.
  return hasExampleKeys(names) && !isOutput && !names.some((name) => /^resources$/i.test(name));
}

function hasExampleKeys(keys: string[]): boolean {
  const meant = new Set(keys.map((key) => meantWord(key, EXAMPLE_KEYS)));
  return (
    meant.has('question') ||
    ((meant.has('result') || meant.has('outputs')) && (meant.has('parameters') || meant.has('args'))) ||
    (meant.has('exit') && meant.has('entry') && meant.has('args'))
  );
}

function readExample(skill: Skill, id: string, field: Field): Example {
  const valueOf = (key: string): unknown => {
    const child = field.get(key);
    // `result:` with nothing after it is unfinished, where `result: null` is a value.
    const isBlank = child?.value === null && child.node?.range?.[0] === child.node?.range?.[1];
    return child && !isBlank ? typedValueOf(child) : undefined;
  };
  const mapOf = (key: string): Values | undefined => [valueOf(key)].find(isValues);
  const textsOf = (key: string): string[] => field.get(key)?.texts() ?? [];
  const question = field.get('question')?.text;
  const shouldTrigger = field.get('trigger')?.value !== false;
  const entryOverride = entryOverrideIn(field);
  const parameters = mapOf('parameters');
  const args = field.get('args')?.children();
  const variables = field.get('env')?.children() ?? [];
  const entry = entryOf(skill, entryOverride);
  const has = (key: string): boolean => field.get(key) !== undefined;
  const hasAgentKeys = AGENT_KEYS.some(has);
  // With a question, `result` and `outputs` may be about the agent's work. A broken skill may have code that we cannot see.
  const isForAgent = has('question') && !entry && !skill.isBroken;
  const checksCall = !isForAgent && (has('result') || (has('outputs') && !hasAgentKeys));
  return {
    id,
    name: field.get('name')?.text?.trim() || question?.trim() || basename(id),
    location: field.keyLocation,
    field,
    syntaxFaults: [],
    question,
    shouldTrigger,
    instead: field.get('instead')?.text,
    followUps: textsOf('follow_ups'),
    expectsRun: shouldTrigger && (checksCall || CALL_KEYS.some(has)),
    hasAgentKeys,
    entry,
    entryOverride,
    parameters,
    args: args?.map(({ text = '' }) => text),
    usesSkillSchema: runsOwnEntry(skill, field) && valueOf('invalid') !== true && !(args && !parameters),
    fixtures: fixtureFields(field).map(fixturePath),
    fixturePlaces: mapOf('files') && fixtureFields(field).map(({ key }) => nameInScratch(String(key))),
    expectedFiles: expectedFileFields(field).map(fixturePath),
    context: mapOf('context'),
    env: Object.fromEntries(variables.map(({ key, text = '' }) => [key, text])),
    stubs: mapOf('stubs'),
    expected: {
      result: valueOf('result'),
      exit: valueOf('exit'),
      stderr: valueOf('stderr'),
      outputs: mapOf('outputs') ?? {},
      answer: valueOf(entry || has('answer') ? 'answer' : 'result'),
      commands: valueOf('commands'),
      statements: textsOf('expect').filter((text) => text.trim()),
    },
  };
}

/** `files` is one path, a list of them, or a map from places to them. */
export function fixtureFields(example: Field): Field[] {
  const files = example.get('files');
  return isValues(files?.value) ? files.children().filter(({ text }) => text !== undefined) : (files?.scalars() ?? []);
}

/** Each `$file` that is about a whole output, rather than a value inside it. */
export function expectedFileFields(example: Field): Field[] {
  const within = (expected: Field | undefined): Field[] => {
    if (!expected || !isValues(expected.value)) return [];
    const listed = ['$all', '$any'].flatMap((key) => expected.get(key)?.children() ?? []);
    return [...(expected.get('$file')?.scalars() ?? []), ...[...listed, expected.get('$not')].flatMap(within)];
  };
  return example.get('outputs')?.children().flatMap(within) ?? [];
}

export function fixturePath({ source, text = '' }: Field): string {
  return resolve(dirname(source.path), text);
}

function unreadable(id: string, syntaxFaults: Problem[]): Example {
  const { location } = syntaxFaults[0] as Problem;
  return {
    id,
    name: basename(location.path),
    location,
    syntaxFaults,
    shouldTrigger: true,
    followUps: [],
    expectsRun: true,
    hasAgentKeys: false,
    usesSkillSchema: false,
    fixtures: [],
    expectedFiles: [],
    expected: { outputs: {}, statements: [] },
  };
}
