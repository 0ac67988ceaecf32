import { t } from '@vscode/l10n';
import { doubtAboutVersion } from '../library/pins';
import { basename } from '../protocol/paths';
import { dependenciesOf } from '../skill/dependencies';
import { blockingProblem } from '../skill/manifest-problems';
import type { Skill } from '../skill/skill';
import type { CallRequest } from './request';
import { reachableFrom } from './side-effect-gate';

type PlannedCall = Pick<CallRequest, 'skill' | 'library' | 'stubs' | 'callbacks'>;

/** A dependency that cannot be read might have side effects, so it stops the call before anything runs. */
export function whyUncallable(call: PlannedCall): string | undefined {
  return reachableFrom(call.skill, call.library, call)
    .map((skill) => obstacleIn(skill, call))
    .find(Boolean);
}

function obstacleIn(skill: Skill, { skill: called, library, stubs = {} }: PlannedCall): string | undefined {
  const problem = blockingProblem(skill);
  if (problem) return t('{0} of {1} has an error: {2}', basename(problem.location.path), skill.name, problem.message);
  const missing = dependenciesOf(skill).find((each) => !Object.hasOwn(stubs, each.name) && !library.resolve(each));
  if (missing)
    return t(
      '{0} depends on {1}, which is not in this library. Add it, or stub it.',
      skill.name,
      missing.field.text ?? '',
    );
  // The called skill was chosen by its folder, as when each version's examples run.
  return skill === called ? undefined : doubtAboutVersion(skill, library);
}
