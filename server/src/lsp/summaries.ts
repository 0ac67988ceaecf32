import type { Library } from '../library/library';
import type { ExampleSummary, Place, SkillSummary } from '../protocol/skills';
import { evalCasesOf, type EvalCase } from '../routing/evals';
import { entryOf } from '../skill/entry';
import { examplesOf, type Example } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { rangeIn } from '../text/positions';
import type { Location, SourceFile } from '../text/source';
import { toJson } from '../text/values';

export function summarize(skill: Skill, library: Library): SkillSummary {
  return { ...ownSummaryOf(skill), uses: usesOf(skill, library) };
}

export function usesOf(skill: Skill, library: Library): string[] {
  return library.allDependenciesOf(skill).map(({ folder }) => folder);
}

/** Reads every example, so this is the slow part. */
export const ownSummaryOf = memoize((skill: Skill): Omit<SkillSummary, 'uses'> => {
  const { folder, name, description, version, libraryRoot, location, manifest, instructions } = skill;
  const source = [manifest?.source, instructions?.source].find((file) => file?.path === location.path);
  return {
    folder,
    name,
    description,
    version,
    libraryRoot,
    place: placeOf(source, location),
    entry: entryOf(skill)?.path,
    examples: [
      ...examplesOf(skill).map((example) => summarizeExample(skill, example)),
      ...evalCasesOf(skill).map((evalCase) => summarizeEvalCase(skill, evalCase)),
    ],
  };
});

function summarizeExample(skill: Skill, example: Example): ExampleSummary {
  const { id, name, location, field, question, shouldTrigger, instead } = example;
  const json = (key: string): string | undefined => field?.get(key) && toJson(field.get(key)?.value);
  return {
    id,
    name,
    place: placeOf(field?.source ?? skill.files.read(location.path), location),
    question,
    parameters: json('parameters') ?? json('args'),
    result: json('result') ?? json('outputs'),
    shouldTrigger,
    instead,
    expectsRun: example.expectsRun,
  };
}

function summarizeEvalCase(
  skill: Skill,
  { id, name, location, question, shouldTrigger, instead, assertions }: EvalCase,
): ExampleSummary {
  const place = placeOf(skill.files.read(location.path), location);
  return { id, name, place, question, shouldTrigger, instead, expectsRun: assertions.length > 0 };
}

function placeOf(source: SourceFile | undefined, location: Location): Place {
  return { path: location.path, line: rangeIn(source, location).start.line };
}
