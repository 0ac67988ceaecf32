import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  ProposedFeatures,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type InitializeParams,
  type InitializeResult,
} from 'vscode-languageserver/node';
import { version } from '../../../../package.json';
import { useLocale } from '../../base/locale';
import { isNeverSearched } from '../../library/discovery';
import { registerAuthoringRequests } from './authoring';
import { registerCallForms } from './call-forms';
import { Checker } from './checker';
import { CODE_ACTION_CAPABILITIES, registerCodeActions } from './code-actions';
import { pathOf } from './convert';
import { EDITING_CAPABILITIES, registerEditing } from './editing';
import { embeddingsThroughEditor } from './embeddings';
import { registerMapRequest } from './map';
import { registerPanelRequests } from './panel';
import { FILE_OPERATIONS, registerRename } from './rename';
import { EditorSession } from './session';
import { registerSkillRequests } from './skills';

/** What an editor may ask for in `initializationOptions`. */
interface EditorOptions {
  quickFixesAsCommands?: boolean;
  /** Its own command that opens the list of completions, which LSP has no word for. */
  suggestCommand?: string;
  /** It shows a rename's edits first, and the author can leave out single ones. */
  previewsRenames?: boolean;
}

export function serveLanguage(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = createConnection(ProposedFeatures.all, input, output);
  const session = new EditorSession(connection);
  const checker = new Checker(session);

  connection.onInitialize((parameters): InitializeResult => {
    if (parameters.locale) useLocale(parameters.locale);
    session.capabilities = parameters.capabilities;
    const options: EditorOptions = parameters.initializationOptions ?? {};
    registerCodeActions(session, checker, options.quickFixesAsCommands === true);
    registerEditing(session, options.suggestCommand);
    registerRename(session, options.previewsRenames === true);
    connection.onInitialized(() => {
      session.setRoots(rootsOf(parameters));
      followFolders(session, parameters.capabilities);
    });
    return {
      serverInfo: { name: 'skillwright', version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        ...CODE_ACTION_CAPABILITIES,
        workspace: {
          workspaceFolders: { supported: true, changeNotifications: true },
          fileOperations: FILE_OPERATIONS,
        },
        ...EDITING_CAPABILITIES,
      },
    };
  });

  followDocuments(session);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const relevant = changes.filter(({ uri }) => !isNeverSearched(uri));
    if (relevant.some(({ type }) => type !== FileChangeType.Changed)) checker.forgetResults();
    if (relevant.length > 0) session.filesChanged(pathsOf(relevant));
  });
  registerSkillRequests(session);
  registerAuthoringRequests(session);
  registerCallForms(session);
  const embeddingsFrom = embeddingsThroughEditor(session);
  registerPanelRequests(session, embeddingsFrom);
  registerMapRequest(session, checker, embeddingsFrom);
  connection.listen();
  // A message takes several turns of the event loop to reach its handler, and each would wait for a slice.
  input.on('data', () => session.background.giveWay());
}

function pathsOf(items: readonly { uri: string }[]): string[] {
  return [...new Set(items.flatMap(({ uri }) => pathOf(uri) ?? []))];
}

function rootsOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
}

function followFolders(session: EditorSession, { workspace }: ClientCapabilities): void {
  const { connection } = session;
  if (workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = pathsOf(removed);
      session.setRoots([...session.workspace.roots.filter((root) => !gone.includes(root)), ...pathsOf(added)]);
    });
  }
  if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    // Every file: a deleted folder is reported only as itself, and a link may point at anything.
    void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
  }
}

function followDocuments(session: EditorSession): void {
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    const { uri, version } = document;
    for (const path of pathsOf([document])) session.edit(path, document.getText(), { uri, version });
  });
  // Saving can change the encoding, and not every editor watches files.
  documents.onDidSave(({ document }) => session.filesChanged(pathsOf([document])));
  documents.onDidClose(({ document }) => {
    for (const path of pathsOf([document])) session.close(path);
  });
  documents.listen(session.connection);
}
