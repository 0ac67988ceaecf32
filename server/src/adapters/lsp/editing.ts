import { setTimeout } from 'node:timers/promises';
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
import { offsetIn } from '../../base/source';
import { bundleCompletionsAt } from '../../editing/bundle-completion';
import { completionsAt, hoverAt, type Completion } from '../../editing/completion';
import { metersIn } from '../../editing/meter';
import { definitionAt, mentionsOf, skillsMatching, symbolAt } from '../../editing/navigation';
import { snippetsAt, type SnippetOffer } from '../../editing/scaffold/snippets';
import type { Workspace } from '../../library/workspace';
import { pathOf } from './convert';
import type { EditorSession } from './session';

/** They start a path or a flag, and count only in Markdown: after a dash in YAML, an open list would take the next Enter. */
const PAGE_TRIGGERS = ['/', '-'];

export const EDITING_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: ['$', '"', ...PAGE_TRIGGERS] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  codeLensProvider: {},
  workspaceSymbolProvider: true,
};

const COMPLETION_KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
};
const PATIENCE_MILLISECONDS = 100;

type CursorQuery<Answer> = (workspace: Workspace, path: string, offset: number) => Answer | undefined;

export function registerEditing(session: EditorSession, suggestCommand?: string): void {
  const { connection, convert } = session;
  const askNow = <Answer>(parameters: TextDocumentPositionParams, query: CursorQuery<Answer>): Answer | null => {
    const source = convert.source(parameters.textDocument.uri);
    return (source && query(session.workspace, source.path, offsetIn(source, parameters.position))) ?? null;
  };
  /** Most answers name other skills, so they wait for the index. */
  const ask = async <Answer>(
    parameters: TextDocumentPositionParams,
    query: CursorQuery<Answer>,
  ): Promise<Answer | null> => {
    await session.whenIndexed();
    return askNow(parameters, query);
  };

  const completing =
    (find: typeof completionsAt): CursorQuery<CompletionItem[]> =>
    (workspace, path, offset) => [
      ...find(workspace, path, offset).map((completion, index) => ({
        ...completionItem(session, path, completion, index),
        command: suggestCommand && completion.leadsOn ? { title: '', command: suggestCommand } : undefined,
      })),
      ...snippetsAt(workspace, path, offset).map((offer) => snippetItem(session, path, offer)),
    ];
  connection.onCompletion(async (parameters) => {
    // The answer to a trigger replaces the list that is open, so it must keep the snippets: their prefixes have dashes.
    const isPageTrigger = PAGE_TRIGGERS.includes(parameters.context?.triggerCharacter ?? '');
    const complete = completing(isPageTrigger ? bundleCompletionsAt : completionsAt);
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
    kind: COMPLETION_KINDS[kind],
    detail,
    documentation: about === undefined ? undefined : markdown(about),
    // What is typed so far may begin with a quote.
    filterText: text.replace(/^ +|\r?\n.*/g, ''),
    insertTextMode: InsertTextMode.asIs,
    sortText: String(index).padStart(5, '0'),
    textEdit: { range: convert.range({ ...span, path }), newText: text },
  };
}

function snippetItem({ convert, capabilities }: EditorSession, path: string, offer: SnippetOffer): CompletionItem {
  const { prefix, typedAs, title, snippet, text, span } = offer;
  const hasTabStops = capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  const range = convert.range({ ...span, path });
  // Editors indent the lines of a snippet, but not those of plain text.
  const newText = hasTabStops ? snippet : text.replaceAll('\n', `\n${' '.repeat(range.start.character)}`);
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
  const skill = path === undefined ? undefined : session.workspace.skillAround(path);
  return (path && skill ? metersIn(skill, path) : []).map(({ location, text }) => ({
    range: session.convert.range(location),
    command: { title: text, command: '' },
  }));
}

const markdown = (value: string): MarkupContent => ({ kind: MarkupKind.Markdown, value });
