// A search for a description, for the editor. The edit itself comes from the language server, which has the buffers.
import { t } from '@vscode/l10n';
import { findAgent } from '../../agents/agent';
import { agentAsModel } from '../../agents/as-model';
import { whyUnconfined } from '../../agents/confine-writes';
import { toJson } from '../../base/values';
import { Reaper } from '../../execution/reaper';
import type { Skill } from '../../library/skill';
import type { Adviser, ShownSuggestion, Suggestion } from '../../protocol/suggestions';
import { DescriptionSearch } from '../../suggesting/suggest';
import {
  describeChoice,
  describeQuestion,
  draftedExamplesOf,
  missesOf,
  scoresOf,
  describeOutcome,
  type Side,
} from '../../suggesting/verdict';
import type { EditorJob } from './job';

/** Undefined if the author says no, or cancels. */
export async function suggest(job: EditorJob, folder: string, adviser: Adviser): Promise<ShownSuggestion | undefined> {
  const { signal } = job.options;
  const [skill] = job.workspace.read([folder]) as [Skill];
  const unconfined = 'agent' in adviser ? whyUnconfined() : undefined;
  const reaper = new Reaper();
  try {
    const model =
      'agent' in adviser
        ? agentAsModel(findAgent(adviser.agent), reaper, unconfined !== undefined)
        : await job.modelFor(adviser.model);
    const onStage = (stage: string): void => job.editor.reportStage(job.id, stage);
    const search = new DescriptionSearch(skill, job.workspace.current.libraryOf(skill), model, { signal, onStage });
    const outline = { details: search.outline(), whyUnconfined: unconfined };
    return (await job.editor.confirmSuggestion(job.id, outline)) ? shown(await search.run()) : undefined;
  } catch (error) {
    if (signal?.aborted) return undefined;
    throw error;
  } finally {
    await reaper.dispose();
  }
}

function shown(suggestion: Suggestion): ShownSuggestion {
  const summary = describeOutcome(suggestion);
  const sideOf = (side: Side): string =>
    [
      `# ${t('Held-out questions, put to {0}', suggestion.model)}`,
      summary,
      scoresOf(suggestion)
        .map((score) => `- ${score[side]}/${score.of} ${score.label}`)
        .join('\n'),
      missesOf(suggestion)
        .map((each) => `- ${describeQuestion(each)} → ${describeChoice(each[side])}`)
        .join('\n'),
    ]
      .filter(Boolean)
      .join('\n\n') + '\n';
  return {
    ...suggestion,
    summary,
    sides: { before: sideOf('before'), after: sideOf('after') },
    draftedExamples: draftedExamplesOf(suggestion).map((example) => toJson(example)),
  };
}
