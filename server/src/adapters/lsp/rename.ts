import { t } from '@vscode/l10n';
import { MessageType, ShowMessageNotification, TextDocumentEdit, type WorkspaceEdit } from 'vscode-languageserver';
import type { TextEdit } from '../../base/changes';
import { offsetIn, type Location } from '../../base/source';
import { renamableAt, renameAt } from '../../editing/rename';
import { editsForMoves, type Move } from '../../editing/rename-file';
import { dirname, isInside, relative } from '../../protocol/paths';
import { pathOf, refuse, type Converter } from './convert';
import type { EditorSession } from './session';

/** Belongs under `workspace`. */
export const FILE_OPERATIONS = { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**' } }] } };

const MOST_PLACES_LISTED = 12;

/** `hasPreview` is for an editor in which the author can leave out single edits. Others confirm all of them or none. */
export function registerRename(session: EditorSession, hasPreview: boolean): void {
  const { connection, convert } = session;
  connection.onPrepareRename(async ({ textDocument, position }) => {
    await session.whenIndexed();
    const source = convert.source(textDocument.uri);
    const use = source && renamableAt(session.workspace, source.path, offsetIn(source, position));
    return use ? convert.range(use.mention.location) : null;
  });

  // An editor announces the moves of a rename like any others, and their paths must not be edited twice.
  let proposed: Move[] = [];
  connection.onRenameRequest(async ({ textDocument, position, newName }) => {
    await session.whenIndexed();
    const source = convert.source(textDocument.uri);
    if (!source) return null;
    const rename = renameAt(session.workspace, source.path, offsetIn(source, position), newName.trim());
    if ('refusal' in rename) return refuse(rename.refusal);
    const { changes, ambiguous, passedWhole = [] } = rename;
    proposed = changes.renames ?? [];
    const root = session.workspace.skillAround(source.path)?.libraryRoot ?? dirname(source.path);
    const list = (places: Location[]): string => listOf(places, root, convert);
    if (passedWhole.length > 0)
      warn(
        session,
        t('Parameters are passed on whole here, so check by hand whether the old name is used: {0}', list(passedWhole)),
      );
    if (ambiguous?.length) {
      const message = hasPreview
        ? t('What is not ticked may mean something else.')
        : t('The old name may mean something else here, so it was left: {0}', list(ambiguous));
      warn(session, message);
    }
    if (ambiguous && hasPreview) return previewed(convert, textDocument.uri, changes.edits ?? [], ambiguous);
    return convert.workspaceEdit(changes);
  });

  connection.workspace.onWillRenameFiles(({ files }) => {
    const moves = files
      .map(({ oldUri, newUri }) => ({ from: pathOf(oldUri) ?? '', to: pathOf(newUri) ?? '' }))
      .filter(({ from, to }) => from && !proposed.some((move) => move.from === from && move.to === to));
    proposed = [];
    const skills = new Set(moves.flatMap(({ from }) => session.workspace.skillAround(dirname(from)) ?? []));
    const movesWithin = (folder: string): Move[] => moves.filter(({ to }) => isInside(to, folder));
    const edits = [...skills].flatMap((skill) => editsForMoves(skill, movesWithin(skill.folder)));
    return edits.length > 0 ? convert.workspaceEdit({ edits }) : null;
  });
}

/** In VS Code's preview, an edit that needs confirmation starts without its tick. */
function previewed(convert: Converter, uri: string, certain: TextEdit[], ambiguous: TextEdit[]): WorkspaceEdit {
  const all = [...certain, ...ambiguous].sort((a, b) => a.start - b.start);
  const paths = [...new Set([...certain, ...ambiguous].map(({ path }) => path))];
  const files = paths.flatMap((path) => {
    const edits = all.filter((edit) => edit.path === path);
    const annotations = edits.map((edit) => (ambiguous.includes(edit) ? 'ambiguous' : 'certain'));
    return (convert.workspaceEdit({ edits }).documentChanges ?? []).filter(TextDocumentEdit.is).map((file) => ({
      ...file,
      edits: file.edits.map((edit, index) => ({ ...edit, annotationId: annotations[index] })),
    }));
  });
  // Only such an edit opens the preview. Creating a file that is there does nothing, and is not listed.
  const opener = { kind: 'create' as const, uri, options: { ignoreIfExists: true }, annotationId: 'ambiguous' };
  return {
    documentChanges: ambiguous.length > 0 ? files : [opener, ...files],
    changeAnnotations: {
      certain: { label: t('Uses of the parameter') },
      ambiguous: {
        label: t('May mean something else'),
        description: t('Tick those to rename'),
        needsConfirmation: true,
      },
    },
  };
}

function listOf(places: Location[], root: string, convert: Converter): string {
  const lines = [
    ...new Set(places.map((place) => `${relative(root, place.path)}:${convert.range(place).start.line + 1}`)),
  ];
  const listed = lines.slice(0, MOST_PLACES_LISTED).join(', ');
  return lines.length > MOST_PLACES_LISTED ? t('{0} and {1} more', listed, lines.length - MOST_PLACES_LISTED) : listed;
}

function warn({ connection }: EditorSession, message: string): void {
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
}
