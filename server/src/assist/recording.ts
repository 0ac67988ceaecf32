import { t } from '@vscode/l10n';
import type { ObservedCall } from '../protocol/authoring';
import type { Skill } from '../skill/skill';
import { secretsIn, type Environment } from '../text/secrets';
import { toJson } from '../text/values';
import type { CallCircumstances } from './expectation';
import type { Refusal } from './proposal';

export function circumstancesOf(
  skill: Skill,
  input: unknown,
  report: ObservedCall,
  environment: Environment,
): CallCircumstances {
  return {
    scratch: report.folder,
    localFolders: [skill.folder, skill.files.realPath(skill.folder)],
    secrets: secretsIn(environment),
    input: toJson(input),
    now: report.time === undefined ? Date.now() : Date.parse(report.time),
  };
}

/** Why a call is not one to expect again. An example that states `exit` takes any exit code, but never an uncaught error. */
export function whyUnfit(
  { outcome, exitCode, stack = [], violations = [] }: ObservedCall,
  expectedExit?: unknown,
): Refusal | undefined {
  const isErrorPath = expectedExit !== undefined && exitCode !== undefined && stack.length === 0;
  if (outcome !== 'returned' && !isErrorPath)
    return { refusal: t('The call did not return, so there is no result to keep. Fix it, and run it again.') };
  return violations[0] ? { refusal: t('The result breaks the return schema: {0}', violations[0]) } : undefined;
}
