import * as vscode from 'vscode';
import { placesOf } from '../../server/src/protocol/functions';
import { ancestorsOf, isInside } from '../../server/src/protocol/paths';
import {
  LIST_SKILLS,
  REFRESH,
  SKILL_AT,
  SKILLS_CHANGED,
  type SkillsChanged,
  type SkillSummary,
} from '../../server/src/protocol/skills';
import type { LanguageServer } from './language-server';
import { pathOf, uriOf } from './paths';

/** The skills that the language server has reported, and which of them the author is editing. */
export class Skills {
  private readonly byFolder = new Map<string, SkillSummary>();
  private readonly changed = new vscode.EventEmitter<SkillsChanged>();
  private readonly activeChanged = new vscode.EventEmitter<SkillSummary | undefined>();
  private listed?: Promise<void>;
  private activeFolder?: string;

  readonly onDidChange = this.changed.event;
  /** Another skill is being edited, or the same one has new content. */
  readonly onDidChangeActive = this.activeChanged.event;

  constructor(
    private readonly server: LanguageServer,
    subscriptions: vscode.Disposable[],
  ) {
    subscriptions.push(
      server.onNotification<SkillsChanged>(SKILLS_CHANGED, (change) => this.apply(change)),
      server.onDidStart(() => {
        void this.followEditor();
        this.listed = this.list();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
      vscode.window.onDidChangeTextEditorSelection(({ kind, textEditor }) => {
        // A selection that an edit has moved is not the author's choice of a skill.
        if (kind !== undefined && textEditor.document.uri.path.endsWith('.py')) this.follow(this.underCursor());
      }),
    );
  }

  /** Stays while the focus is on a file that belongs to no skill. */
  get active(): SkillSummary | undefined {
    return this.activeFolder === undefined ? undefined : this.get(this.activeFolder);
  }

  /** Those known so far, without starting or waiting for the server. */
  get known(): SkillSummary[] {
    return [...this.byFolder.values()];
  }

  async all(): Promise<SkillSummary[]> {
    await (this.listed ??= this.list());
    return this.known;
  }

  get(folder: string): SkillSummary | undefined {
    return this.byFolder.get(folder);
  }

  /** Where each of a skill's examples stands now, by its key. */
  exampleIdsOf(folder: string): Map<string, string> {
    return new Map(this.get(folder)?.examples.map(({ key, id }) => [key, id]));
  }

  /** The innermost skill around a path, or else all that a Python file registers. */
  around(path: string): SkillSummary[] {
    const skill = [path, ...ancestorsOf(path)].map((folder) => this.get(folder)).find(Boolean);
    if (skill) return [skill];
    return this.known.filter((each) => each.registration && placesOf(each).some((place) => isInside(path, place)));
  }

  async at(path: string): Promise<SkillSummary | undefined> {
    const skill = (await this.server.request<SkillSummary | null>(SKILL_AT, { path })) ?? undefined;
    if (skill && JSON.stringify(skill) !== JSON.stringify(this.get(skill.folder))) {
      this.apply({ changed: [skill], removed: [] });
    }
    return skill;
  }

  /** The skill that a command is about: the given file's, the one being edited, or the author's pick. */
  async pick(uri?: vscode.Uri): Promise<SkillSummary | undefined> {
    const found = uri && (await this.at(pathOf(uri)));
    const isInActiveFile = found?.registration && uri && this.active?.registration?.path === pathOf(uri);
    const meant = isInActiveFile ? this.active : (found ?? this.active);
    if (meant) return meant;
    const all = await this.all();
    if (all.length === 0) void vscode.window.showInformationMessage(vscode.l10n.t('This workspace has no skills.'));
    return all.length <= 1 ? all[0] : this.askWhich();
  }

  async askWhich(): Promise<SkillSummary | undefined> {
    const items = (await this.all()).map((skill) => ({
      label: skill.name,
      description: vscode.workspace.asRelativePath(uriOf(skill.folder)),
      skill,
    }));
    return (await vscode.window.showQuickPick(items, { placeHolder: vscode.l10n.t('Which skill?') }))?.skill;
  }

  select(skill: SkillSummary): void {
    if (skill.folder === this.activeFolder) return;
    this.activeFolder = skill.folder;
    this.activeChanged.fire(skill);
  }

  async refresh(): Promise<void> {
    await this.server.request(REFRESH);
    await (this.listed = this.list());
  }

  private async list(): Promise<void> {
    const changed = await this.server.request<SkillSummary[]>(LIST_SKILLS);
    const present = new Set(changed.map(({ folder }) => folder));
    // The list may leave out a skill that is open but lies outside the workspace.
    const isGone = (folder: string): boolean =>
      !present.has(folder) && vscode.workspace.getWorkspaceFolder(uriOf(folder)) !== undefined;
    this.apply({ changed, removed: [...this.byFolder.keys()].filter(isGone) });
  }

  private apply(change: SkillsChanged): void {
    const before = this.active;
    for (const folder of change.removed) this.byFolder.delete(folder);
    for (const skill of change.changed) this.byFolder.set(skill.folder, skill);
    this.changed.fire(change);
    if (this.active !== before) this.activeChanged.fire(this.active);
    this.follow(this.underCursor(this.active));
  }

  /** The skill of the file being edited. Where a file registers several, `preferred` wins, and then the cursor's line. */
  private underCursor(preferred?: SkillSummary): SkillSummary | undefined {
    const path = activePath();
    const skills = path === undefined ? [] : this.around(path);
    const line = vscode.window.activeTextEditor?.selection.active.line ?? 0;
    return (
      skills.find((skill) => skill === preferred) ??
      skills.find(({ registration }) => registration && registration.line <= line && line <= registration.lastLine) ??
      skills.find((skill) => skill === this.active) ??
      skills[0]
    );
  }

  private async followEditor(): Promise<void> {
    const path = activePath();
    const skill =
      path === undefined || !this.server.isRunning ? undefined : (this.underCursor() ?? (await this.at(path)));
    if (path === activePath()) this.follow(skill);
  }

  private follow(skill: SkillSummary | undefined): void {
    void vscode.commands.executeCommand(
      'setContext',
      'skillwright.isInSkill',
      Boolean(skill?.examples.length || skill?.suites.length),
    );
    if (skill) this.select(skill);
  }
}

function activePath(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === 'file' ? pathOf(uri) : undefined;
}
