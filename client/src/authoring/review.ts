import * as vscode from 'vscode';
import type { ProposedEdit } from '../../../server/src/protocol/authoring';
import type { LanguageServer } from '../language-server';
import { showWarning } from '../notify';

const SCHEME = 'skillwright-review';

export interface Reviewed {
  edit: ProposedEdit;
  /** In words, what changes in files that are not text. */
  replaced?: Sides;
}

interface Sides {
  before: string;
  after: string;
}

/** Shows a change as a diff, and waits for the buttons in its title bar or in the panel. Closing the diff is a no. */
export class Review {
  private open?: Sides & { title: string; id: string; answer(isAccepted: boolean): void };
  private readonly changed = new vscode.EventEmitter<void>();

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    subscriptions: vscode.Disposable[],
  ) {
    subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: ({ authority }) => this.open?.[authority as keyof Sides],
      }),
      vscode.commands.registerCommand('skillwright.acceptChange', () => this.answer(true)),
      vscode.commands.registerCommand('skillwright.discardChange', () => this.answer(false)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (this.open && closed.length > 0 && diffsOf(this.open.id).length === 0) this.answer(false);
      }),
    );
  }

  /** The title of the change that waits for an answer. */
  get title(): string | undefined {
    return this.open?.title;
  }

  answer(isAccepted: boolean): void {
    this.open?.answer(isAccepted);
  }

  /** Anything can change while the diff is open, so after a yes the edit is planned again and must be the same. */
  async confirm(
    plan: () => Promise<Reviewed | undefined>,
    title: string,
    extension = 'yaml',
  ): Promise<ProposedEdit | undefined> {
    const planned = await plan();
    if (!planned) return undefined;
    const shown = await sidesOf(this.server, planned);
    const current = (await this.ask(shown, title, extension)) ? await plan() : undefined;
    if (!current) return undefined;
    const { before, after } = await sidesOf(this.server, current);
    if (before === shown.before && after === shown.after) return current.edit;
    showWarning(vscode.l10n.t('The file has changed or cannot be edited, so nothing was written. Try again.'));
    return undefined;
  }

  private async ask(sides: Sides, title: string, extension: string): Promise<boolean> {
    this.answer(false);
    const id = String(Date.now());
    const answered = new Promise<boolean>((answer) => (this.open = { ...sides, title, id, answer }));
    const uris = ['before', 'after'].map((authority) =>
      vscode.Uri.from({ scheme: SCHEME, authority, path: `/change.${extension}`, query: id }),
    );
    try {
      await vscode.commands.executeCommand('vscode.diff', ...uris, title, { preview: false });
      this.changed.fire();
      return await answered;
    } finally {
      if (this.open?.id === id) this.open = undefined;
      this.changed.fire();
      await vscode.window.tabGroups.close(diffsOf(id));
    }
  }
}

async function sidesOf(server: LanguageServer, { edit, replaced }: Reviewed): Promise<Sides> {
  const sides = replaced?.after ? [replaced] : [];
  for (const [uri, edits] of (await server.textEditsOf(edit)).entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    const before = document.getText();
    const after = edits
      .toSorted((a, b) => a.range.start.compareTo(b.range.start))
      .reduceRight(
        (text, { range, newText }) =>
          text.slice(0, document.offsetAt(range.start)) + newText + text.slice(document.offsetAt(range.end)),
        before,
      );
    const heading = `# ${vscode.workspace.asRelativePath(uri)}\n`;
    sides.push({ before: heading + before, after: heading + after });
  }
  return { before: sides.map(({ before }) => before).join('\n'), after: sides.map(({ after }) => after).join('\n') };
}

function diffsOf(id: string): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.query === id);
}
