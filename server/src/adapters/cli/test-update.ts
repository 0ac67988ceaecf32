import { t } from '@vscode/l10n';
import type { Changes, Proposal } from '../../base/changes';
import type { SourceFile } from '../../base/source';
import { acceptResult, cannotBeAccepted, hasBecomeFailure } from '../../editing/accept-result';
import { addressOf, examplesOf } from '../../library/examples';
import { copyFiles, writeEdits, type WriteFailure } from '../../library/files/write';
import type { Skill } from '../../library/skill';
import type { Workspace } from '../../library/workspace';
import { absolute } from '../../protocol/paths';
import type { TestResult } from '../../protocol/results';
import { displayPath, shellWord } from './shared';

type Update = Proposal & { source: SourceFile };

/**
 * Rewrites the examples that failed. One stays failed if a new result cannot mend it, if its file cannot be written,
 * or if its success has become a failure and `acceptedFailures` does not name it.
 */
export async function acceptResults(
  workspace: Workspace,
  results: TestResult[],
  acceptedFailures: string[] = [],
): Promise<TestResult[]> {
  const updates = results.map((result) => updateFor(workspace, result, acceptedFailures.map(absolute)));
  const sources = new Map(updates.map((update) => [update?.source.path, update?.source]));
  const changes = updates.flatMap((update) => (update && 'changes' in update ? update.changes : []));
  const edits = changes.flatMap((each) => each.edits ?? []);
  const failures = await writeEdits(edits, { read: (path) => sources.get(path) });
  // Example by example: where two expect one file, the second must not be called updated by the first's copy.
  const uncopied = new Map<Changes, WriteFailure[]>();
  for (const each of changes) if (each.copies) uncopied.set(each, await copyFiles(each.copies));

  return results.map((original, index): TestResult => {
    const update = updates[index];
    if (!update) return original;
    const result = { ...original, differences: undefined };
    if ('refusal' in update) return { ...result, message: `${result.message}\n${update.refusal}` };
    const unedited = update.changes.edits?.length
      ? failures.find(({ path }) => path === update.source.path)
      : undefined;
    const failure = unedited ?? uncopied.get(update.changes)?.[0];
    if (!failure)
      return { ...result, status: 'passed', message: `${t('Updated. It differed in:')}\n${result.message}` };
    const unwritten = t('{0} could not be written: {1}', displayPath(failure.path), failure.reason);
    return { ...result, message: `${result.message}\n${unwritten}` };
  });
}

/** The first of `addresses`, each a FILE#N, at which none of `skills` has an example. */
export function unknownExample(skills: Skill[], addresses: string[] = []): string | undefined {
  const isKnown = (address: string): boolean =>
    skills.some((skill) => examplesOf(skill).some(({ id }) => addressOf(skill, id) === address));
  return addresses.find((address) => !isKnown(absolute(address)));
}

function updateFor(workspace: Workspace, result: TestResult, acceptedFailures: string[]): Update | undefined {
  const { kind, status, call } = result;
  const skill = workspace.skillAt(result.folder);
  if (kind !== 'run' || status !== 'failed' || !call || !skill) return undefined;
  const example = examplesOf(skill).find(({ id }) => id === result.exampleId);
  if (!example?.field || call.violations?.length || result.differences?.some(cannotBeAccepted)) return undefined;

  const { source } = example.field;
  const proposal = acceptResult(skill, example, call, process.env, result.differences);
  const address = addressOf(skill, example.id);
  if ('refusal' in proposal || !hasBecomeFailure(example, call) || acceptedFailures.includes(address))
    return { ...proposal, source };
  const option = `--accept-failure ${shellWord(displayPath(address))}`;
  return { source, refusal: t('Not updated: the call now fails. If this example should expect that, add {0}', option) };
}
