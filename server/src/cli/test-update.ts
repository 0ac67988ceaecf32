import { t } from '@vscode/l10n';
import { acceptResult } from '../assist/accept-result';
import type { Difference, TestResult } from '../protocol/results';
import { examplesOf } from '../skill/examples';
import type { TextEdit } from '../text/changes';
import type { Workspace } from '../workspace/workspace';
import { writeChanges } from '../workspace/write';

/** Rewrites the examples that failed. One that differs in something a new result cannot mend stays failed. */
export function acceptResults(workspace: Workspace, results: TestResult[]): TestResult[] {
  const edits: TextEdit[] = [];
  const updated = results.map((result): TestResult => {
    const { kind, status, call, differences = [] } = result;
    const skill = workspace.skillAt(result.folder);
    if (kind !== 'run' || status !== 'failed' || !call || !skill) return result;
    const example = examplesOf(skill).find(({ id }) => id === result.exampleId);
    if (!example || call.violations?.length || differences.some(cannotBeAccepted)) return result;

    const { source } = example.field ?? {};
    const isEditedSince = source?.text !== skill.files.read(example.location.path)?.text;
    const proposal = isEditedSince
      ? { refusal: t('The file has changed since the run began.') }
      : acceptResult(skill, example, call, process.env);
    if ('refusal' in proposal)
      return { ...result, differences: undefined, message: `${result.message}\n${proposal.refusal}` };
    edits.push(...(proposal.changes.edits ?? []));
    return {
      ...result,
      status: 'passed',
      differences: undefined,
      message: `${t('Updated. It differed in:')}\n${result.message}`,
    };
  });
  writeChanges({ edits });
  return updated;
}

function cannotBeAccepted({ path, actual }: Difference): boolean {
  return path === 'stderr' || (/^outputs[.[]/.test(path) && actual === undefined);
}
