import { t } from '@vscode/l10n';
import type { Proposal } from '../../base/changes';
import { fromExactJson, isValues } from '../../base/values';
import { acceptResult, hasBecomeFailure } from '../../editing/accept-result';
import { bumpVersion } from '../../editing/bump-version';
import { declarePackages } from '../../editing/declare-packages';
import { draftExample, saveExamples, saveQuestion } from '../../editing/save-example';
import { newSkill, templatesFor } from '../../editing/scaffold/new-skill';
import { setDescription } from '../../editing/set-description';
import { examplesOf } from '../../library/examples';
import { copyFiles } from '../../library/files/write';
import type { Skill } from '../../library/skill';
import { carryQuestions } from '../../library/templates/questions';
import {
  ACCEPT_RESULTS,
  ADD_EXAMPLE,
  BUMP_VERSION,
  CARRY_QUESTIONS,
  COPY_FILES,
  DECLARE_PACKAGES,
  LIST_TEMPLATES,
  PLAN_SKILL,
  SAVE_EXAMPLES,
  SAVE_QUESTION,
  SET_DESCRIPTION,
  type AcceptResultsParams,
  type EditRequests,
  type PlanSkillParams,
  type ProposedEdit,
  type SkillPlan,
  type TemplateSummary,
} from '../../protocol/authoring';
import { refuse } from './convert';
import type { EditorSession } from './session';

/** The extension's requests for edits: saved examples, versions and new skills. */
export function registerAuthoringRequests(session: EditorSession): void {
  const { connection, convert } = session;
  const onEdit = <Method extends keyof EditRequests>(
    method: Method,
    propose: (skill: Skill, params: EditRequests[Method]) => Proposal & { notes?: string[] },
  ): void => {
    connection.onRequest(method, async (params: EditRequests[Method]): Promise<ProposedEdit> => {
      await session.whenIndexed();
      const skill =
        session.workspace.skillAround(params.folder) ?? refuse(t('There is no skill in {0} any more.', params.folder));
      const proposal = propose(skill, params);
      if ('refusal' in proposal) return refuse(proposal.refusal);
      return { ...convert.workspaceEdit(proposal.changes), copies: proposal.changes.copies, notes: proposal.notes };
    });
  };

  onEdit(SAVE_QUESTION, (skill, params) => saveQuestion(skill, params, process.env));
  onEdit(SAVE_EXAMPLES, (skill, { examples }) => saveExamples(skill, examples.map(fromExactJson).filter(isValues)));
  onEdit(ACCEPT_RESULTS, (skill, { results }) => acceptAll(skill, results));
  connection.onRequest(COPY_FILES, ({ copies = [] }: ProposedEdit) => copyFiles(copies));
  onEdit(DECLARE_PACKAGES, declarePackages);
  onEdit(ADD_EXAMPLE, draftExample);
  onEdit(CARRY_QUESTIONS, (skill) => ({ changes: { edits: carryQuestions(skill) } }));
  onEdit(SET_DESCRIPTION, (skill, params) => setDescription(skill, session.workspace.libraryOf(skill), params));
  onEdit(BUMP_VERSION, (skill, { to }) => bumpVersion(skill, session.workspace.libraryOf(skill), to));

  connection.onRequest(LIST_TEMPLATES, async ({ start }: { start: string }): Promise<TemplateSummary[]> => {
    await session.whenIndexed();
    const templates = templatesFor(start, session.workspace);
    return templates.map(({ name, title, detail }) => ({ name, title: title(), detail: detail() }));
  });
  connection.onRequest(PLAN_SKILL, async (params: PlanSkillParams): Promise<SkillPlan> => {
    await session.whenIndexed();
    const planned = newSkill(params, session.workspace);
    if ('refusal' in planned) return refuse(planned.refusal);
    const { folder, changes, snippet } = planned;
    return { folder, files: changes.creates, edit: convert.workspaceEdit({ edits: changes.edits }), snippet };
  });
}

/** Among several, one that cannot be accepted is passed over with a note. So is a success that became a failure. */
function acceptAll(skill: Skill, results: AcceptResultsParams['results']): Proposal & { notes?: string[] } {
  const proposals = results.map(({ exampleId, report, differences }): Proposal => {
    const example = examplesOf(skill).find(({ id }) => id === exampleId);
    if (!example) return { refusal: t('That example is gone.') };
    const proposal =
      results.length > 1 && hasBecomeFailure(example, report)
        ? { refusal: t('The call now fails. If it should, accept this result by itself.') }
        : acceptResult(skill, example, report, process.env, differences);
    return 'refusal' in proposal && results.length > 1 ? { refusal: `${example.name}: ${proposal.refusal}` } : proposal;
  });
  const notes = proposals.flatMap((proposal) => ('refusal' in proposal ? proposal.refusal : []));
  const changes = proposals.flatMap((proposal) => ('changes' in proposal ? proposal.changes : []));
  if (changes.length === 0) return { refusal: notes.join('\n') };
  const [edits, copies] = [changes.flatMap((each) => each.edits ?? []), changes.flatMap((each) => each.copies ?? [])];
  return { changes: { edits, copies }, notes };
}
