import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import {
  CompletionItemKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  SymbolKind,
  type CodeLens,
  type CompletionItem,
  type MarkupContent,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { Proposal } from '../../base/changes';
import { fromExactJson, isValues, tryJson } from '../../base/values';
import { acceptResult } from '../../editing/accept-result';
import { bumpVersion } from '../../editing/bump-version';
import { completionsAt, hoverAt, type Completion } from '../../editing/completion';
import { metersIn } from '../../editing/meter';
import { definitionAt, mentionsOf, skillsMatching, symbolAt } from '../../editing/navigation';
import { renamableAt, renameAt } from '../../editing/rename';
import { draftExample, saveCall, saveQuestion } from '../../editing/save-example';
import { newSkill } from '../../editing/scaffold/new-skill';
import { snippetsAt, type SnippetOffer } from '../../editing/scaffold/snippets';
import { toPlainText, toSnippet } from '../../editing/scaffold/template';
import { TEMPLATES } from '../../editing/scaffold/templates';
import { examplesOf } from '../../library/examples';
import type { Skill } from '../../library/skill';
import type { Workspace } from '../../library/workspace';
import {
  ACCEPT_RESULT,
  ADD_EXAMPLE,
  BUMP_VERSION,
  LIST_TEMPLATES,
  PLAN_SKILL,
  SAVE_CALL,
  SAVE_QUESTION,
  type EditRequests,
  type PlanSkillParams,
  type SkillPlan,
  type TemplateSummary,
} from '../../protocol/authoring';
import { pathOf, refuse } from './convert';
import type { EditorSession } from './session';

export const ASSIST_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: ['$', '"'] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  codeLensProvider: {},
  workspaceSymbolProvider: true,
};

const PATIENCE_MILLISECONDS = 100;

type Aid<Answer> = (workspace: Workspace, path: string, offset: number) => Answer | undefined;

export function registerAssist(session: EditorSession): void {
  const { connection, convert } = session;
  const askNow = <Answer>(parameters: TextDocumentPositionParams, aid: Aid<Answer>): Answer | null => {
    const cursor = convert.cursor(parameters);
    return (cursor && aid(session.workspace, cursor.source.path, cursor.offset)) ?? null;
  };
  /** Most answers name other skills, so they wait for the index. */
  const ask = async <Answer>(parameters: TextDocumentPositionParams, aid: Aid<Answer>): Promise<Answer | null> => {
    await session.whenIndexed();
    return askNow(parameters, aid);
  };

  const complete: Aid<CompletionItem[]> = (workspace, path, offset) => [
    ...completionsAt(workspace, path, offset).map((completion, index) =>
      completionItem(session, path, completion, index),
    ),
    ...snippetsAt(workspace, path, offset).map((offer) => snippetItem(session, path, offer)),
  ];
  connection.onCompletion(async (parameters) => {
    if (!session.isIndexed) await Promise.race([session.whenIndexed(), setTimeout(PATIENCE_MILLISECONDS)]);
    // Typing cannot wait for a large index. An editor asks again for an incomplete list, but not for an empty one.
    const early = session.isIndexed ? null : askNow(parameters, complete);
    if (early?.length) return { isIncomplete: true, items: early };
    const items = await ask(parameters, complete);
    // Left to filter the list itself, an editor keeps a snippet for any word that shares some of its letters.
    return items?.some(({ kind }) => kind === CompletionItemKind.Snippet) ? { isIncomplete: true, items } : items;
  });
  connection.onHover((parameters) =>
    ask(parameters, (workspace, path, offset) => {
      const hover = hoverAt(workspace, path, offset);
      return hover && { contents: markdown(hover.markdown), range: convert.range({ ...hover.span, path }) };
    }),
  );
  connection.onDefinition((parameters) =>
    ask(parameters, (...cursor) => {
      const location = definitionAt(...cursor);
      return location && convert.location(location);
    }),
  );
  connection.onReferences((parameters) =>
    ask(parameters, (workspace, path, offset) => {
      const use = symbolAt(workspace, path, offset);
      return (use ? mentionsOf(workspace, use) : [])
        .filter(({ isDeclaration }) => parameters.context?.includeDeclaration || !isDeclaration)
        .map(({ location }) => convert.location(location));
    }),
  );
  connection.onPrepareRename((parameters) =>
    ask(parameters, (...cursor) => {
      const use = renamableAt(...cursor);
      return use && convert.range(use.mention.location);
    }),
  );
  connection.onRenameRequest((parameters) =>
    ask(parameters, (...cursor) => {
      const proposal = renameAt(...cursor, parameters.newName.trim());
      return 'refusal' in proposal ? refuse(proposal.refusal) : session.convert.workspaceEdit(proposal.changes);
    }),
  );
  connection.onCodeLens(({ textDocument }) => meters(session, pathOf(textDocument.uri)));
  connection.onWorkspaceSymbol(async ({ query }) => {
    await session.whenIndexed();
    return skillsMatching(session.skills, query).map(({ name, version, location }) => ({
      name,
      kind: SymbolKind.Module,
      containerName: version,
      location: convert.location(location),
    }));
  });
  registerAuthoringRequests(session);
}

function completionItem(
  { convert }: EditorSession,
  path: string,
  completion: Completion,
  index: number,
): CompletionItem {
  const { kind, label, text, span, detail, about } = completion;
  return {
    label,
    kind: kind === 'key' ? CompletionItemKind.Property : CompletionItemKind.Value,
    detail,
    documentation: about === undefined ? undefined : markdown(about),
    // What is typed so far may begin with a quote.
    filterText: text,
    sortText: String(index).padStart(5, '0'),
    textEdit: { range: convert.range({ ...span, path }), newText: text },
  };
}

function snippetItem({ convert, capabilities }: EditorSession, path: string, offer: SnippetOffer): CompletionItem {
  const { prefix, typedAs, title, template, span } = offer;
  const hasTabStops = capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  const range = convert.range({ ...span, path });
  // Editors indent the lines of a snippet, but not those of plain text.
  const newText = hasTabStops
    ? toSnippet(template)
    : toPlainText(template).replaceAll('\n', `\n${' '.repeat(range.start.character)}`);
  return {
    label: prefix,
    kind: CompletionItemKind.Snippet,
    detail: title,
    filterText: typedAs,
    insertTextFormat: hasTabStops ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    insertTextMode: hasTabStops ? InsertTextMode.adjustIndentation : InsertTextMode.asIs,
    textEdit: { range, newText },
  };
}

/** A lens with no command is a line of grey text. */
function meters(session: EditorSession, path: string | undefined): CodeLens[] {
  const skill = path === undefined ? undefined : session.skillAt(path);
  return (path && skill ? metersIn(skill, path) : []).map(({ location, text }) => ({
    range: session.convert.range(location),
    command: { title: text, command: '' },
  }));
}

const markdown = (value: string): MarkupContent => ({ kind: MarkupKind.Markdown, value });

function registerAuthoringRequests(session: EditorSession): void {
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
