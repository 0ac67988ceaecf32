import { t } from '@vscode/l10n';
import exampleSchema from '../../../schemas/example.schema.json';
import { memoize } from '../base/memoize';
import type { Problem } from '../base/problem';
import { keySlip, locate } from '../base/schema/explain';
import { ownValidator } from '../base/schema/own-validators';
import { compileError, validate, violationsOf, withDefaults } from '../base/schema/validate';
import { isValues } from '../base/values';
import type { Field } from '../base/yaml/field';
import { cutByComma } from '../base/yaml/misread';
import { ancestorsOf, isInside } from '../protocol/paths';
import { repositoryAround } from './discovery';
import { AGENT_KEYS, expectedFileFields, fixtureFields, fixturePath, type Example } from './examples';
import { parametersOf } from './parameters';
import { leavesFolder, nameInScratch } from './scratch';
import { patternProblems } from './shape-problems';
import type { Skill } from './skill';

export const MATCHER_KEYS = Object.keys(exampleSchema.$defs.matcher.properties);

/** Keys with a `$` that are data in results which hold schemas or MongoDB documents. */
const DATA_KEYS = /^\$(schema|id|ref|defs|comment|oid|date|\d.*)?$/;

/** Why an example cannot be run as written. The `invalid-example` rule and the runner both ask here. */
export function exampleProblems(skill: Skill, example: Example): Problem[] {
  const { field } = example;
  if (!field) return example.syntaxFaults;
  const cut = field.descendants().flatMap(cutByComma);
  if (cut.length > 0) return cut;
  const violations = violationsOf(ownValidator('example'), field.value, t('An example'));
  if (violations.length > 0) return violations.map((violation) => locate(field, violation));
  return [
    ...antiExampleProblems(example, field),
    ...agentKeyProblems(example, field),
    ...parameterProblems(skill, example, field),
    ...['result', 'stderr', 'answer', 'commands'].flatMap((key) => matcherProblems(field.get(key))),
    ...(field.get('outputs')?.children() ?? []).flatMap(matcherProblems),
    ...fileProblems(skill, example, field),
    ...entryProblems(skill, example, field),
    ...expectedFileProblems(skill, field),
  ];
}

/** Underlines a key. Where there is no such key, there is no problem. */
function onKey(field: Field | undefined, describe: (key: string) => string): Problem[] {
  return field ? [{ message: describe(String(field.key)), location: field.keyLocation }] : [];
}

function antiExampleProblems({ shouldTrigger, question }: Example, field: Field): Problem[] {
  if (shouldTrigger)
    return onKey(field.get('instead'), () => t('instead belongs in an anti-example. Add "trigger: false".'));
  if (!question?.trim())
    return onKey(field, () => t('An anti-example needs the question that must not pick this skill.'));
  const unused = ['result', 'outputs', 'exit', 'stderr', ...AGENT_KEYS].map((key) => field.get(key)).find(Boolean);
  return onKey(unused, (key) =>
    t('An anti-example is only about firing, so {0} would not be checked. Remove it, or "trigger: false".', key),
  );
}

function agentKeyProblems({ shouldTrigger, question, entry }: Example, field: Field): Problem[] {
  const first = AGENT_KEYS.map((key) => field.get(key)).find(Boolean);
  if (!first || !shouldTrigger) return [];
  if (!question?.trim())
    return onKey(first, (key) => t('{0} is about an agent, which needs a question. Add one.', key));
  if (entry || !field.get('answer')) return [];
  return onKey(field.get('result'), () =>
    t('This skill has no code, so result means the same as answer. Keep one of them.'),
  );
}

function parameterProblems(skill: Skill, example: Example, field: Field): Problem[] {
  const shape = parametersOf(skill);
  const written = field.get('parameters');
  if (!shape || !example.usesSkillSchema || !example.expectsRun || compileError(shape.schema)) return [];

  const names = shape.properties.map(({ name }) => name);
  const slips = (written?.children() ?? []).flatMap((each) => keySlip(each, names) ?? []);
  if (slips.length > 0) return slips;
  const violations = validate(shape.schema, withDefaults(shape.schema, example.parameters ?? {}), 'parameters');
  return violations.map((violation) => locate(written ?? field, written ? violation : { ...violation, path: [] }));
}

export function isMatcher(value: unknown): boolean {
  return isValues(value) && Object.keys(value).some((key) => key.startsWith('$') && !DATA_KEYS.test(key));
}

function matcherProblems(field: Field | undefined): Problem[] {
  if (typeof field?.value !== 'object') return [];
  const violations = isMatcher(field.value)
    ? violationsOf(ownValidator('matcher'), field.value, String(field.key))
    : [];
  return [
    ...violations.map((violation) => locate(field, violation)),
    ...patternProblems(field.get('$regex')),
    ...field.children().flatMap(matcherProblems),
  ];
}

function fileProblems(skill: Skill, example: Example, field: Field): Problem[] {
  const fixtures = fixtureFields(field);
  const outsideScratch = (fields: Field[] = []): Field[] =>
    fields.filter(({ key }) => leavesFolder(nameInScratch(String(key))));
  return [
    ...fixtures.flatMap((fixture) => fixtureProblem(skill, fixture) ?? []),
    ...outsideScratch(example.fixturePlaces && fixtures).flatMap((place) =>
      onKey(place, (key) => t('The place {0} lies outside the scratch folder. Give a path inside it.', key)),
    ),
    ...outsideScratch(field.get('outputs')?.children()).flatMap((output) =>
      onKey(output, (key) => t('The output {0} lies outside the scratch folder. Give a path inside it.', key)),
    ),
  ];
}

function fixtureProblem(skill: Skill, fixture: Field): Problem | undefined {
  const { location, text = '' } = fixture;
  const path = fixturePath(fixture);
  if (!skill.files.kindOf(path))
    return { message: t('The fixture {0} does not exist. Its path is relative to this file.', text), location };
  if (isInWorkspace(skill, path)) return undefined;
  return { message: t('The fixture {0} lies outside the workspace. Copy it into examples/.', text), location };
}

function entryProblems({ files }: Skill, { entry }: Example, field: Field): Problem[] {
  const written = field.get('entry');
  if (!written || !entry?.field || files.kindOf(entry.path) === 'file') return [];
  const message = t("The entry {0} does not exist. Its path is relative to the skill's folder.", written.text ?? '');
  return [{ message, location: written.location }];
}

function expectedFileProblems(skill: Skill, field: Field): Problem[] {
  const named = expectedFileFields(field);
  const misplaced = ['result', 'stderr', 'answer', 'commands', 'outputs']
    .flatMap((key) => field.get(key)?.descendants() ?? [])
    .filter(({ key, location }) => key === '$file' && !named.some((each) => each.location.start === location.start))
    .flatMap((each) => onKey(each, () => t('$file compares a whole file. Put it under the name of one in outputs.')));
  const unfit = named.flatMap((each) => {
    const { location, text = '' } = each;
    const path = fixturePath(each);
    // Accept Result writes there, so a link on the way to a file that is yet to be made counts too.
    const existing = [path, ...ancestorsOf(path)].find((place) => skill.files.kindOf(place)) ?? path;
    if (!isInWorkspace(skill, existing))
      return {
        message: t('The expected file {0} lies outside the workspace. Copy it into examples/.', text),
        location,
      };
    return skill.files.kindOf(path) === 'folder' ? { message: t('{0} is a folder. Name a file.', text), location } : [];
  });
  return [...misplaced, ...unfit];
}

/** Not among `exampleProblems`, because the example must still run for its result to be accepted. */
export function missingExpectedFiles(skill: Skill, example: Example): Problem[] {
  if (!example.field || example.expectedFiles.length === 0 || exampleProblems(skill, example).length > 0) return [];
  return expectedFileFields(example.field)
    .filter((each) => !skill.files.kindOf(fixturePath(each)))
    .map(({ text = '', location }) => ({
      message: t('The expected file {0} does not exist. To create it, accept the result or run test --update.', text),
      location,
    }));
}

/** Where a skill's fixtures may lie. The library and the repository count too, so that the verdict is the same whichever folder was opened. */
const workspaceFolders = memoize(({ home, workspaceRoot, libraryRoot, collection, files }: Skill): string[] => {
  const repository = repositoryAround(home, files);
  const folders = [home, workspaceRoot, collection === libraryRoot ? undefined : libraryRoot, repository];
  return folders.flatMap((each) => (each === undefined ? [] : files.realPath(each)));
});

/** Links are resolved first. */
export function isInWorkspace(skill: Skill, path: string): boolean {
  const real = skill.files.realPath(path);
  return workspaceFolders(skill).some((folder) => isInside(real, folder));
}
