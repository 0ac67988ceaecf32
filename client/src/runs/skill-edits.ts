import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import type { Disk } from '../disk/disk';
import { pathOf } from '../paths';
import type { Skills } from '../skills';

const DEFINITION = /^\/(skill\.md|(manifest|skill)\.ya?ml)$/i;

export interface Edit {
  skill: SkillSummary;
  /** The folders of that skill and of those that use it. */
  affected: Set<string>;
  /** Whether it is to SKILL.md or the manifest. */
  isDefinition: boolean;
  time: number;
}

/** Changes to skills' files, whether typed, saved or made by another program. */
export class SkillEdits implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<Edit>();
  private readonly saved = new vscode.EventEmitter<Edit>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidEdit = this.edited.event;
  readonly onDidSave = this.saved.event;

  constructor(
    private readonly skills: Skills,
    disk: Disk,
  ) {
    this.subscriptions = vscode.Disposable.from(
      disk.onDidChange((path) => this.noteOnDisk(path)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.emit(this.saved, pathOf(uri), Date.now())),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.isDirty) this.emit(this.edited, pathOf(document.uri), Date.now());
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async noteOnDisk(path: string): Promise<void> {
    if (!this.skills.around(path)) return;
    const stats = await stat(path).catch(() => undefined);
    this.emit(this.edited, path, stats ? Math.floor(stats.ctimeMs) : Date.now());
  }

  private emit(emitter: vscode.EventEmitter<Edit>, path: string, time: number): void {
    const skill = this.skills.around(path);
    if (!skill) return;
    const users = this.skills.known.filter(({ uses }) => uses.includes(skill.folder));
    const affected = new Set([skill, ...users].map(({ folder }) => folder));
    emitter.fire({ skill, affected, isDefinition: DEFINITION.test(path.slice(skill.folder.length)), time });
  }
}
