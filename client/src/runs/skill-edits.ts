import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { isInside } from '../../../server/src/protocol/paths';
import type { Disk } from '../disk/disk';
import { pathOf } from '../paths';
import type { Skills } from '../skills';

const DEFINITION = /^\/(skill\.md|(manifest|skill)\.ya?ml)$/i;

export interface Edit {
  path: string;
  /** The folders of the skill that holds the file, of those that use that skill, and of those whose fixture it is. */
  affected: Set<string>;
  /** For an edit to SKILL.md or the manifest, the root of the skill's library. */
  redefinedLibrary?: string;
  time: number;
}

/** Changes to skills' files, whether typed, saved or made by another program. */
export class SkillEdits {
  private readonly edited = new vscode.EventEmitter<Edit>();
  private readonly saved = new vscode.EventEmitter<Edit>();

  readonly onDidEdit = this.edited.event;
  readonly onDidSave = this.saved.event;

  constructor(
    private readonly skills: Skills,
    disk: Disk,
    subscriptions: vscode.Disposable[],
  ) {
    subscriptions.push(
      disk.onDidChange((path) => this.noteOnDisk(path)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.emit(this.saved, pathOf(uri), Date.now())),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.isDirty) this.emit(this.edited, pathOf(document.uri), Date.now());
      }),
    );
  }

  private async noteOnDisk(path: string): Promise<void> {
    if (this.affectedBy(path).size === 0) return;
    const stats = await stat(path).catch(() => undefined);
    this.emit(this.edited, path, stats ? Math.floor(stats.ctimeMs) : Date.now());
  }

  private emit(emitter: vscode.EventEmitter<Edit>, path: string, time: number): void {
    const [skill] = this.skills.around(path);
    const affected = this.affectedBy(path);
    const isDefinition =
      skill &&
      (skill.registration ? skill.registration.path === path : DEFINITION.test(path.slice(skill.folder.length)));
    if (affected.size > 0)
      emitter.fire({ path, affected, redefinedLibrary: isDefinition ? skill.libraryRoot : undefined, time });
  }

  private affectedBy(path: string): Set<string> {
    const owners = new Set(this.skills.around(path).map(({ folder }) => folder));
    // The watcher may report only the folder that a fixture was deleted with.
    const touches = (fixture: string): boolean => isInside(path, fixture) || isInside(fixture, path);
    const affected = this.skills.known.filter(
      ({ folder, uses, outsideFixtures, registration, libraryRoot }) =>
        [folder, ...uses].some((each) => owners.has(each)) ||
        outsideFixtures.some(touches) ||
        // A registered function may import any module around it.
        (registration && path.endsWith('.py') && isInside(path, libraryRoot)),
    );
    return new Set(affected.map(({ folder }) => folder));
  }
}
