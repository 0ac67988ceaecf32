import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import type { RunOptions } from '../execution/call';
import { pythonChosenFor } from '../execution/interpreters';
import type { Runner } from '../execution/runner';
import { entryOf } from '../library/entry';
import { exampleProblems } from '../library/example-problems';
import { examplesOf, type Example } from '../library/examples';
import { semver, type Library } from '../library/library';
import type { Skill } from '../library/skill';
import { isLower, parseVersion, rangesBrokenBy } from '../library/versions';
import type { Workspace } from '../library/workspace';
import type { Comparison } from '../protocol/results';
import { compareExample, type ExampleComparison } from './compare-example';
import { versionsAt, type Version } from './old-versions';
import { obstacleTo, SKILLS_AT_ONCE } from './suite';
import { exampleRequest } from './verdict';

interface CompareOptions extends Omit<RunOptions, 'debug'> {
  /** All of the workspace's if absent. */
  skills?: Skill[];
}

type Conclusion = Pick<Comparison, 'status' | 'message' | 'suggestedVersion' | 'breaks' | 'needsConfirmation'>;

const MOST_DIFFERENCES = 100;
const IGNORED_IN_MESSAGE = 10;

/** Runs today's examples on the working copy and on a git ref. Throws a GitError where that version cannot be had. */
export async function compareWith(
  runner: Runner,
  workspace: Workspace,
  ref: string,
  options: CompareOptions = {},
): Promise<Comparison[]> {
  const { skills = workspace.skills } = options;
  return runner.inScratchFolder(async (folder) => {
    const oldVersions = await versionsAt(ref, skills, folder);
    return pLimit(SKILLS_AT_ONCE).map(skills, (skill) =>
      compareSkill(runner, { skill, workspace }, oldVersions.get(skill), options),
    );
  });
}

async function compareSkill(
  runner: Runner,
  current: Version,
  old: Version | undefined,
  { signal, allowSideEffects, python }: CompareOptions,
): Promise<Comparison> {
  const { skill } = current;
  const about = { skill: skill.name, folder: skill.folder, version: skill.version, oldVersion: old?.skill.version };
  if (!old) return { ...about, status: 'new', message: t('It did not exist yet.'), changes: [] };

  const chosen = pythonChosenFor(skill, python?.(skill));
  const outcomes = new Map<Example, ExampleComparison>();
  for (const example of examplesOf(skill).filter(({ expectsRun }) => expectsRun)) {
    const obstacle = obstacleTo(skill, example);
    if (obstacle) {
      const isBroken = exampleProblems(skill, example).length > 0;
      outcomes.set(example, isBroken ? { errored: obstacle.message } : { skipped: obstacle.message });
      continue;
    }
    const call = exampleRequest(skill, current.workspace.libraryOf(skill), example);
    const request = {
      ...call,
      // Each Python process orders a set in its own way, and keeps to it, so a second run would not show it as noise.
      env: { PYTHONHASHSEED: '0', ...call.env },
      readsAllFiles: true,
      signal,
      allowSideEffects,
      python: () => chosen,
    };
    const oldRequest = {
      ...request,
      skill: old.skill,
      library: old.workspace.libraryOf(old.skill),
      entry: entryOf(old.skill, example.entryOverride),
    };
    outcomes.set(example, await compareExample(runner, example, oldRequest, request));
  }
  const changes = [...outcomes].flatMap(([{ name, id }, outcome]) =>
    'differences' in outcome && outcome.differences.length > 0
      ? { example: name, exampleId: id, differences: outcome.differences.slice(0, MOST_DIFFERENCES) }
      : [],
  );
  const ignored = [
    ...new Set([...outcomes.values()].flatMap((outcome) => ('ignored' in outcome ? outcome.ignored : []))),
  ];
  const concluded =
    versionFault(skill, current.workspace.libraryOf(skill), about.oldVersion, changes) ??
    conclusion(skill, changes, outcomes);
  return { ...about, changes, ignored, ...concluded, message: [concluded.message, ...namesOf(ignored)].join(' ') };
}

function namesOf(ignored: string[]): string[] {
  const named = ignored.slice(0, IGNORED_IN_MESSAGE).join('; ');
  if (ignored.length > IGNORED_IN_MESSAGE)
    return [t('Ignored: {0}; and {1} more.', named, ignored.length - IGNORED_IN_MESSAGE)];
  return ignored.length > 0 ? [t('Ignored: {0}.', named)] : [];
}

/** A version must never go down, and must go up when behaviour changes. */
function versionFault(
  skill: Skill,
  library: Library,
  oldVersion: string | undefined,
  changes: Comparison['changes'],
): Conclusion | undefined {
  const { version } = skill;
  // An older version may be put beside the newer.
  const isLowered = library.named(skill.name).every((each) => isLower(each.version, oldVersion));
  const [was, is] = [oldVersion, version].map((text) => parseVersion(text));
  const isUnraised =
    version === undefined || (was && is ? semver().compareBuild(was, is) === 0 : version === oldVersion);
  if (!isLowered && !(isUnraised && changes.length > 0)) return undefined;

  const next = nextVersion(oldVersion, changes);
  let message = t('Its behaviour has changed, but its version is still {0}. Change it to {1}.', version ?? '', next);
  if (isLowered)
    message = t('Its version has gone down, from {0} to {1}. Change it to {2}.', oldVersion ?? '', version ?? '', next);
  else if (version === undefined && skill.registration)
    message = t(
      'Its behaviour has changed, and it has no version to say so. Add version="{0}" to its decorator.',
      next,
    );
  else if (version === undefined)
    message = skill.manifest
      ? t('Its behaviour has changed, and it has no version to say so. Add "version: {0}".', next)
      : t('Its behaviour has changed, and it has no version to say so. Add "version: {0}" under "metadata:".', next);
  const breaks = rangesBrokenBy(skill, library, next);
  const warnings = breaks.map((each) => t('That will break {0}, which asks for {1}.', each.skill, each.range));
  return { status: 'unversioned', message: [message, ...warnings].join(' '), suggestedVersion: next, breaks };
}

function conclusion(
  { version }: Skill,
  changes: Comparison['changes'],
  outcomes: Map<Example, ExampleComparison>,
): Conclusion {
  const errors = [...outcomes].flatMap(([{ name }, outcome]) =>
    'errored' in outcome ? `${name}: ${outcome.errored}` : [],
  );
  if (errors.length > 0) return { status: 'errored', message: errors.join('\n') };
  if (changes.length > 0)
    return { status: 'changed', message: t('Its behaviour has changed, and its version is now {0}.', version ?? '') };
  const compared = [...outcomes.values()].filter((outcome) => 'differences' in outcome).length;
  if (compared > 0)
    return { status: 'same', message: t('Examples that give the same result: {0} of {1}.', compared, outcomes.size) };
  const [first] = outcomes.values();
  return first && 'skipped' in first
    ? { status: 'skipped', message: first.skipped, needsConfirmation: first.needsConfirmation }
    : { status: 'skipped', message: t('It has no example to run.') };
}

/** Callers survive a new field, but not a changed or missing one. Before 1.0.0 the minor number takes both. */
function nextVersion(version: string | undefined, changes: Comparison['changes']): string {
  const parsed = parseVersion(version);
  if (!parsed) return '1.0.0';
  if (changes.length === 0) return parsed.version;
  const onlyAdds = changes.every(({ differences }) => differences.every(({ expected }) => expected === undefined));
  return parsed.inc(onlyAdds || parsed.major === 0 ? 'minor' : 'major').version;
}
