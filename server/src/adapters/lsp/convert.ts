import { fileURLToPath, pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import type * as lsp from 'vscode-languageserver';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Changes, TextEdit } from '../../base/changes';
import { getOrCreate } from '../../base/memoize';
import type { Fix } from '../../base/problem';
import { rangeIn, type Location, type SourceFile } from '../../base/source';
import { afterMoves } from '../../editing/rename-file';
import type { FileSystem } from '../../library/files/file-system';
import { stop, toSnippet } from '../../library/templates/template';
import { absolute } from '../../protocol/paths';

const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Undefined for anything but a file, such as an untitled buffer or one side of a diff. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? absolute(fileURLToPath(uri)) : undefined;
}

/** Fails a request, with a message for the author. */
export function refuse(message: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, message);
}

/** Between the model's paths and offsets and the protocol's URIs and positions. */
export class Converter {
  private readonly recent = new Map<string, SourceFile | undefined>();

  constructor(
    private readonly files: FileSystem,
    private readonly documents: ReadonlyMap<string, { uri: string; version: number }>,
    private readonly capabilities: () => lsp.ClientCapabilities,
  ) {}

  /** Editors differ in what they escape, so an open file keeps the URI that the editor sent. */
  uri(path: string): string {
    return this.documents.get(path)?.uri ?? pathToFileURL(path).href;
  }

  source(uri: string): SourceFile | undefined {
    const path = pathOf(uri);
    return path === undefined ? undefined : this.files.read(path);
  }

  range(location: Location): lsp.Range {
    return rangeIn(this.read(location.path), location);
  }

  location(location: Location): lsp.Location {
    return { uri: this.uri(location.path), range: this.range(location) };
  }

  /** Whether the editor has said that it can make such a change. */
  canExpress({ creates = [], renames = [] }: Changes): boolean {
    const operations = this.capabilities().workspace?.workspaceEdit?.resourceOperations ?? [];
    return (
      (creates.length === 0 || operations.includes('create')) && (renames.length === 0 || operations.includes('rename'))
    );
  }

  /** Fails the request where the editor cannot make the change: a part of it would leave the skill broken. */
  workspaceEdit(changes: Changes & Pick<Fix, 'tabStops'>): lsp.WorkspaceEdit {
    if (!this.canExpress(changes))
      refuse(t('This change creates or moves a file or folder, which this editor cannot do for a language server.'));
    const { creates = [], edits = [], renames = [] } = changes;
    const hasVersions = this.capabilities().workspace?.workspaceEdit?.documentChanges;
    // VS Code keeps a file's undo history by its path, so a move can be undone only if the edits come after it.
    const moved = (path: string): string => afterMoves(path, renames);
    const byFile = [...new Set(edits.map(({ path }) => path))].map((path) => ({
      textDocument: {
        uri: this.uri(moved(path)),
        version: (hasVersions ? this.documents.get(moved(path))?.version : null) ?? null,
      },
      edits: this.textEdits(path, edits),
    }));
    // Every editor understands this simpler form.
    if (!hasVersions && creates.length === 0 && renames.length === 0) {
      return { changes: Object.fromEntries(byFile.map((file) => [file.textDocument.uri, file.edits])) };
    }
    const { tabStops } = changes;
    const takesSnippets = this.capabilities().workspace?.workspaceEdit?.snippetEditSupport;
    const withStops = (edit: lsp.TextEdit): lsp.TextEdit | lsp.SnippetTextEdit =>
      tabStops && takesSnippets
        ? { range: edit.range, snippet: { kind: 'snippet', value: snippetOf(edit.newText, tabStops) } }
        : edit;
    return {
      documentChanges: [
        ...creates.flatMap(({ path, text }) => [
          { kind: 'create' as const, uri: this.uri(path) },
          { textDocument: { uri: this.uri(path), version: null }, edits: [{ range: START, newText: text }] },
        ]),
        ...renames.map(({ from, to }) => ({ kind: 'rename' as const, oldUri: this.uri(from), newUri: this.uri(to) })),
        ...byFile.map((file) => ({ ...file, edits: file.edits.map(withStops) })),
      ],
    };
  }

  /** One answer may hold thousands of places in one file, so each file is read once for an answer. */
  private read(path: string): SourceFile | undefined {
    if (this.recent.size === 0) queueMicrotask(() => this.recent.clear());
    return getOrCreate(this.recent, path, () => this.files.read(path));
  }

  private textEdits(path: string, edits: readonly TextEdit[]): lsp.TextEdit[] {
    return edits.filter((edit) => edit.path === path).map((edit) => ({ range: this.range(edit), newText: edit.text }));
  }
}

function snippetOf(text: string, tabStops: string[]): string {
  return toSnippet(tabStops.reduce((marked, words) => marked.replace(words, stop(words)), text));
}
