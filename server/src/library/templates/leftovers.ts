// Finds the stand-ins of the templates in a skill's files. Snippets are made of the same parts, so theirs are found too.
import { getOrCreate, lazy, memoize } from '../../base/memoize';
import { escapedPhrase } from '../../base/patterns';
import type { Location, SourceFile } from '../../base/source';
import { sourceIn } from '../bundle/skill-files';
import { entryOf } from '../entry';
import { examplesOf } from '../examples';
import { parametersOf } from '../parameters';
import { EXAMPLES_FOLDER, INSTRUCTIONS_FILE, type Skill } from '../skill';
import { TEMPLATES } from '.';
import { blankQuestion } from './parts';
import { LANGUAGES, sayIn, standInsOf, type Step } from './template';

type Part = 'instructions' | 'manifest' | 'code' | 'examples';

export interface Leftover {
  part: Part;
  step: Step;
  location: Location;
  text: string;
}

/** In the order in which an author works: SKILL.md, the manifest, the code, the examples. */
export const leftoversOf = memoize((skill: Skill): Leftover[] => {
  const entry = entryOf(skill);
  const exampleFiles = new Set(examplesOf(skill).map(({ field }) => field?.source));
  const inManifest = leftoversIn('manifest', skill.manifest?.source);
  const all = [
    ...leftoversIn('instructions', skill.instructions?.source),
    ...inManifest,
    ...leftoversIn('code', entry && sourceIn(skill, entry.path)),
    ...[...exampleFiles].flatMap((source) => leftoversIn('examples', source)),
  ];
  return inManifest.length > 0 ? all : all.filter((leftover) => !isAboutOwnParameter(leftover, skill));
});

/** Whether the example runs the skill's entry, and both that code and an example's call are still the template's. */
export function testsOnlyTheTemplate(skill: Skill, exampleId: string): boolean {
  const leftovers = leftoversOf(skill);
  return (
    leftovers.some(({ part }) => part === 'code') &&
    leftovers.some(({ step }) => step === 'call') &&
    examplesOf(skill).some(({ id, entry }) => id === exampleId && entry?.path === entryOf(skill)?.path)
  );
}

/** "Take `text` from the user's message" is right for a finished skill that has such a parameter. */
function isAboutOwnParameter({ step, text }: Leftover, skill: Skill): boolean {
  if (step !== 'steps' && step !== 'call') return false;
  const named = /(?<=`(?:--)?)\w+(?=`[^`]*$)|(?<=^parameters:\s+)\w+/.exec(text)?.[0];
  return parametersOf(skill)?.properties.some(({ name }) => name === named) ?? false;
}

function leftoversIn(part: Part, source: SourceFile | undefined): Leftover[] {
  if (!source) return [];
  const { path, text } = source;
  const { any, standIns } = getOrCreate(searches, part, searchFor);
  if (!any.test(text)) return [];
  return standIns
    .flatMap(({ step, pattern }) =>
      Array.from(text.matchAll(pattern), ({ index: start, 0: match }): Leftover => {
        return { part, step, location: { path, start, end: start + match.length }, text: match };
      }),
    )
    .sort((a, b) => a.location.start - b.location.start);
}

const ANY_NAME = 'any-skill-name';

/** What stands before and after a stand-in. Outside code it is a whole line, item or value, and never a quotation. */
const SURROUNDINGS: Record<Part, [string, string]> = {
  instructions: [String.raw`(?<=^[ \t]*(?:[-*+] +|\d+\. +)?)`, String.raw`(?=[ \t]*$)`],
  manifest: [String.raw`(?<=(?:description:|-)\s+["']?)`, String.raw`(?=["']?[ \t]*(?:$|[,}#]))`],
  code: ['', ''],
  examples: [String.raw`(?<=^[ \t]*|question:\s+["']?)`, String.raw`(?=["']?[ \t]*(?:$|[,}#]))`],
};

const searches = new Map<Part, ReturnType<typeof searchFor>>();

/** `any` rules out nearly every file in one pass. */
function searchFor(part: Part): { any: RegExp; standIns: { step: Step; pattern: RegExp }[] } {
  const marked = templateFiles()
    .filter(([path]) => partAt(path) === part)
    .flatMap(([, template]) => standInsOf(template));
  const steps = [...new Map(marked.map(({ step, text }) => [patternFor(text), step]))];
  const [before, after] = SURROUNDINGS[part];
  return {
    any: new RegExp(steps.map(([source]) => source).join('|')),
    standIns: steps.map(([source, step]) => ({ step, pattern: new RegExp(before + source + after, 'gm') })),
  };
}

const templateFiles = lazy(() =>
  LANGUAGES.map(sayIn).flatMap((say): [path: string, template: string][] => [
    ...TEMPLATES.flatMap(({ files }) => Object.entries(files({ name: ANY_NAME, description: '', say }))),
    [`${EXAMPLES_FOLDER}/added.yaml`, blankQuestion(say)],
  ]),
);

function partAt(path: string): Part {
  if (path === INSTRUCTIONS_FILE) return 'instructions';
  if (path.startsWith(`${EXAMPLES_FOLDER}/`)) return 'examples';
  return path.endsWith('.yaml') ? 'manifest' : 'code';
}

/** A formatter may change white space and quotes, and the skill may have been renamed. */
function patternFor(text: string): string {
  return escapedPhrase(text)
    .replace(/["']/g, String.raw`\\?["']`)
    .replaceAll(ANY_NAME, String.raw`[\w-]+`);
}

/** A skill that a template brings along for its own code to call, and that the author has not made their own. */
export function isDemo({ name, description }: Skill): boolean {
  return demos().some((demo) => demo.name === name && demo.description === description);
}

const demos = lazy(() =>
  LANGUAGES.flatMap((language) => TEMPLATES.flatMap(({ dependencies }) => dependencies?.(sayIn(language)) ?? [])),
);
