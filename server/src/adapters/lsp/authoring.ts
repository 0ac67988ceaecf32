import { t } from '@vscode/l10n';
import type { Proposal } from '../../base/changes';
import { fromExactJson, isValues, tryJson } from '../../base/values';
import { acceptResult } from '../../editing/accept-result';
import { bumpVersion } from '../../editing/bump-version';
import { draftExample, saveCall, saveExamples, saveQuestion } from '../../editing/save-example';
import { newSkill } from '../../editing/scaffold/new-skill';
import { TEMPLATES } from '../../editing/scaffold/templates';
import { examplesOf } from '../../library/examples';
import type { Skill } from '../../library/skill';
import {
  ACCEPT_RESULT,
  ADD_EXAMPLE,
  BUMP_VERSION,
  LIST_TEMPLATES,
  PLAN_SKILL,
  SAVE_CALL,
  SAVE_EXAMPLES,
  SAVE_QUESTION,
  type EditRequests,
  type PlanSkillParams,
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
    propose: (skill: Skill, params: EditRequests[Method]) => Proposal,
  ): void => {
    connection.onRequest(method, async (params: EditRequests[Method]) => {
      await session.whenIndexed();
      const skill = session.skillAt(params.folder) ?? refuse(t('There is no skill in {0} any more.', params.folder));
      const proposal = propose(skill, params);
      return 'refusal' in proposal ? refuse(proposal.refusal) : convert.workspaceEdit(proposal.changes);
    });
  };

  onEdit(SAVE_CALL, (skill, { parameters: text, ...call }) => {
    const parameters = text === undefined ? undefined : (tryJson(text, fromExactJson)?.value ?? null);
    if (parameters !== undefined && !isValues(parameters))
      return { refusal: t('The parameters must be a JSON object.') };
    return saveCall(skill, { ...call, parameters }, process.env);
  });
  onEdit(SAVE_QUESTION, (skill, params) => saveQuestion(skill, params, process.env));
  onEdit(SAVE_EXAMPLES, (skill, { examples }) => saveExamples(skill, examples.map(fromExactJson).filter(isValues)));
  onEdit(ACCEPT_RESULT, (skill, { exampleId, report }) => {
    const example = examplesOf(skill).find(({ id }) => id === exampleId);
    return example ? acceptResult(skill, example, report, process.env) : { refusal: t('That example is gone.') };
  });
  onEdit(ADD_EXAMPLE, draftExample);
  onEdit(BUMP_VERSION, (skill, { release }) => bumpVersion(skill, session.libraryOf(skill), release));

  connection.onRequest(LIST_TEMPLATES, (): TemplateSummary[] =>
    TEMPLATES.map((template) => ({ name: template.name, title: template.title(), detail: template.detail() })),
  );
  connection.onRequest(PLAN_SKILL, async (params: PlanSkillParams): Promise<SkillPlan> => {
    await session.whenIndexed();
    const planned = newSkill(params, session.workspace);
    if ('refusal' in planned) return refuse(planned.refusal);
    const { folder, changes, snippet } = planned;
    return { folder, files: changes.creates, edit: convert.workspaceEdit({ edits: changes.edits }), snippet };
  });
}
